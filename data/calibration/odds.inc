/* An odds_model, fitted to games.json by `largesse calibrate`. */
{
    .burden = {
        0, /* none */
        64, /* pawn */
        85, /* pawn-and-two */
        114, /* knight */
        161, /* rook */
        216, /* two-knights */
        300, /* rook-and-knight */
        338, /* queen */
        485, /* queen-and-knight */
        644, /* queen-and-rook */
        701, /* queen-and-rooks */
        1347, /* all-pieces */
    },
    .growth = 1.03,
    .first_move = 4,
    .flattening = 3.61,
    .relief = 0.00,
}
