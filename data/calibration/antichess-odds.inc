/* An odds_model, fitted to games.json by `largesse calibrate`. */
{
    .burden = {
        0, /* none */
        138, /* no-rooks */
        253, /* no-rooks-or-knights */
        458, /* king-and-pawns */
        745, /* four-pawns */
        841, /* king-and-knights */
        1015, /* king-and-knight */
        1108, /* lone-king */
    },
    .growth = 0.00,
    .first_move = 1,
    .flattening = 8.19,
    .relief = 0.97,
}
