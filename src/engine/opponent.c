#include "engine/opponent.h"

enum { CLEARLY_AHEAD = 300, MOST_CONTEMPT = 800 };

/* Whoever takes odds is about as weak as makes them fair. Returns 0 if none were given. */
static int rating_from_odds(const lg_game *game, lg_color engine)
{
    const lg_position *start = &game->positions[0];
    int given = -material_lead(start, engine);
    bool is_start = start->fullmove_number <= 2 && lg_count(lg_men(start, !engine, LG_PAWN)) >= 7;
    return is_start && given > 0 ? lg_max(LG_MIN_ELO, 2400 - given * 6 / 5) : 0;
}

opponent_model lg_model_opponent(const lg_game *game, const lg_engine_options *options)
{
    const lg_position *position = lg_game_position(game);
    lg_color engine = position->turn;
    if (position->rules.variant != LG_CHESS || options->lines > 1 ||
        material_lead(position, engine) >= CLEARLY_AHEAD)
        return (opponent_model){0};
    int rating = options->opponent_elo;
    if (rating == 0 && options->guesses_opponent)
        rating = rating_from_odds(game, engine);
    if (rating <= 0 || rating >= LG_MAX_ELO)
        return (opponent_model){0};
    /* Too much contempt makes it refuse good trades, and a strong opponent punishes any. */
    int gap = LG_MAX_ELO - rating;
    return (opponent_model){engine, lg_min(gap * gap / 4000, MOST_CONTEMPT)};
}
