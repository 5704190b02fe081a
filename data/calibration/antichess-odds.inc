/* An odds_model, fitted to games.json by `largesse calibrate`. */
{
    .burden = {
        0, /* none */
        148, /* no-rooks */
        258, /* no-rooks-or-knights */
        438, /* king-and-pawns */
        713, /* four-pawns */
        809, /* king-and-knights */
        997, /* king-and-knight */
        1160, /* lone-king */
    },
    .growth = 0.00,
    .first_move = 0,
    .flattening = 7.26,
    .relief = 0.97,
}
