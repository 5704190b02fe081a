#include "engine/opponent.h"

#include <largesse/odds.h>
#include <math.h>

enum { CLEARLY_AHEAD = 300, MOST_CONTEMPT = 800, MOST_DEFICIT = 2000, DEFICIT_STEP = 25 };
enum { STRONGEST_TO_TRAP = 2000 };

/* About how far behind it can be and still expect half the point against the next best engine. */
enum { ANTICHESS_CONTEMPT = 120 };

/* Whoever takes odds is about as weak as makes them fair. Returns 0 if none were given. */
static int rating_from_odds(const lg_game *game, lg_color engine)
{
    const lg_position *start = &game->positions[0];
    bool is_start = start->fullmove_number <= 2 && lg_count(lg_men(start, !engine, LG_PAWN)) >= 7;
    return is_start && material_lead(start, engine) < 0
               ? lg_max(LG_MIN_ELO, lg_odds_fair_receiver(start, engine, LG_MAX_ELO))
               : 0;
}

/* How far behind the engine can be and still expect half the point. */
static int fair_deficit(lg_color engine, int rating)
{
    int deficit = 0;
    while (deficit < MOST_DEFICIT &&
           lg_odds_expected_behind(deficit, engine, LG_MAX_ELO, rating) > 0.5)
        deficit += DEFICIT_STEP;
    return deficit;
}

static opponent_model model_in_chess(const lg_game *game, const lg_engine_options *options)
{
    const lg_position *position = lg_game_position(game);
    lg_color engine = position->turn;
    if (material_lead(position, engine) >= CLEARLY_AHEAD)
        return (opponent_model){0};
    int rating = options->opponent_elo;
    if (rating == 0 && options->guesses_opponent)
        rating = rating_from_odds(game, engine);
    if (rating <= 0 || rating >= LG_MAX_ELO)
        return (opponent_model){0};
    /* Too much contempt makes it refuse good trades, and a strong opponent punishes any. */
    int deficit = fair_deficit(engine, rating);
    return (opponent_model){engine, rating, deficit / 2, lg_min(deficit * 2 / 3, MOST_CONTEMPT)};
}

opponent_model lg_model_opponent(const lg_game *game, const lg_engine_options *options,
                                 const lg_limits *limits)
{
    const lg_position *position = lg_game_position(game);
    if (options->lines > 1)
        return (opponent_model){0};
    if (position->rules.variant == LG_CHESS)
        return model_in_chess(game, options);
    /* A clock tells a game from analysis. In Take Me it also searches for the other side. */
    bool applies =
        options->guesses_opponent && limits->has_clock && position->rules.variant != LG_TAKEME;
    return applies ? (opponent_model){.engine = position->turn, .contempt = ANTICHESS_CONTEMPT}
                   : (opponent_model){0};
}

bool lg_sets_traps(const opponent_model *model, const lg_position *position)
{
    return model->rating && model->rating <= STRONGEST_TO_TRAP &&
           material_lead(position, model->engine) < 0;
}

/* In nats. It is capped, since anyone may play one odd move. */
static double surprise_at(lg_people *people, const lg_game *game, int ply, int rating)
{
    const double most = 4;
    lg_prediction likely[LG_MAX_MOVES];
    lg_game before = {game->positions, game->moves, ply, ply};
    for (int i = 0, count = lg_people_glance(people, &before, rating, likely); i < count; i++)
        if (likely[i].move == game->moves[ply])
            return fmin(-log(likely[i].probability), most);
    return 0;
}

bool lg_plays_like_a_person(track_record *record, lg_people *people, const lg_game *game,
                            int rating)
{
    enum { RECALLED_PLIES = 20 };
    /* People cause about 1.5 a move, and weak engines from 2 to 3. */
    const double usual = 1.75, fading = 0.95, tolerated = 2;
    if (record->plies > game->plies || record->plies < game->plies - RECALLED_PLIES ||
        game->positions[record->plies].key != record->key)
        *record = (track_record){.plies = lg_max(game->plies - RECALLED_PLIES, 0)};
    const lg_position *position = lg_game_position(game);
    for (; record->plies < game->plies; record->plies++)
        if (game->positions[record->plies].turn != position->turn)
            record->excess_surprise = fading * record->excess_surprise - usual +
                                      surprise_at(people, game, record->plies, rating);
    record->key = position->key;
    return record->excess_surprise <= tolerated;
}
