/* An odds_model, fitted to games.json by `largesse calibrate`. */
{
    .burden = {
        0, /* none */
        30, /* pawn */
        65, /* pawn-and-two */
        94, /* knight */
        137, /* rook */
        204, /* two-knights */
        246, /* rook-and-knight */
        332, /* queen */
        421, /* queen-and-knight */
        455, /* queen-and-rook */
        624, /* queen-and-rooks */
        1350, /* all-pieces */
    },
    .growth = 0.79,
    .first_move = 0,
    .flattening = 2.95,
}
