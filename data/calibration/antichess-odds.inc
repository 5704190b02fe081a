/* An odds_model, fitted to games.json by `largesse calibrate`. */
{
    .burden = {
        0, /* none */
        162, /* no-rooks */
        263, /* no-rooks-or-knights */
        456, /* king-and-pawns */
        805, /* four-pawns */
        903, /* king-and-knights */
        1042, /* king-and-knight */
        1306, /* lone-king */
    },
    .growth = 0.00,
    .first_move = 0,
    .flattening = 8.21,
    .relief = 1.09,
}
