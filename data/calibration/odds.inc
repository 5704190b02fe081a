/* An odds_model, fitted to games.json by `largesse calibrate`. */
{
    .burden = {
        0, /* none */
        26, /* pawn */
        57, /* pawn-and-two */
        89, /* knight */
        131, /* rook */
        177, /* two-knights */
        234, /* rook-and-knight */
        297, /* queen */
        332, /* queen-and-knight */
        369, /* queen-and-rook */
        495, /* queen-and-rooks */
        1184, /* all-pieces */
    },
    .growth = 0.93,
    .first_move = 0,
    .flattening = 3.79,
}
