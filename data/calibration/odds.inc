/* An odds_model, fitted to games.json by `largesse calibrate`. */
{
    .burden = {
        0, /* none */
        19, /* pawn */
        42, /* pawn-and-two */
        78, /* knight */
        128, /* rook */
        175, /* two-knights */
        219, /* rook-and-knight */
        262, /* queen */
        307, /* queen-and-knight */
        365, /* queen-and-rook */
        495, /* queen-and-rooks */
        1194, /* all-pieces */
    },
    .growth = 0.96,
    .first_move = 3,
    .flattening = 3.66,
}
