/* An odds_model, fitted to games.json by `largesse calibrate`. */
{
    .burden = {
        0, /* none */
        28, /* pawn */
        63, /* pawn-and-two */
        95, /* knight */
        119, /* rook */
        175, /* two-knights */
        246, /* rook-and-knight */
        304, /* queen */
        427, /* queen-and-knight */
        488, /* queen-and-rook */
        647, /* queen-and-rooks */
        1508, /* all-pieces */
    },
    .growth = 1.17,
    .first_move = 0,
    .flattening = 2.55,
    .relief = 0.00,
}
