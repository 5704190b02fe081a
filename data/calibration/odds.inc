/* An odds_model, fitted to games.json by `largesse calibrate`. */
{
    .burden = {
        0, /* none */
        56, /* pawn */
        98, /* pawn-and-two */
        149, /* knight */
        204, /* rook */
        245, /* two-knights */
        297, /* rook-and-knight */
        362, /* queen */
        409, /* queen-and-knight */
        472, /* queen-and-rook */
        618, /* queen-and-rooks */
        1148, /* all-pieces */
    },
    .growth = 0.62,
    .first_move = 8,
    .flattening = 3.56,
    .relief = 0.00,
}
