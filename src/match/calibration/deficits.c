#include "match/calibration/deficits.h"

#include "eval/chess_geometry.h"

enum { FIRST_PLY = 20, LAST_PLY = 24, FEWEST_GAMES = 30, WIDEST_WORTH = 1200 };

static const struct {
    lg_odds odds;
    int least, most; /* in points of material */
} kinds[DEFICIT_KINDS] = {
    {LG_ODDS_NONE, 0, 0}, {LG_ODDS_PAWN, 1, 1},   {LG_ODDS_KNIGHT, 3, 3},
    {LG_ODDS_ROOK, 5, 5}, {LG_ODDS_QUEEN, 8, 10},
};

lg_odds deficit_kind(int index) { return kinds[index].odds; }

static int points_for_white(const lg_position *position)
{
    return points_of(position, LG_WHITE) - points_of(position, LG_BLACK);
}

/* A lead that changes is only the middle of an exchange. */
static bool find_standing_lead(const lg_pgn *pgn, int *lead)
{
    for (const lg_pgn_node *node = pgn->root; node; node = node->next) {
        if (node->ply <= FIRST_PLY)
            *lead = points_for_white(&node->position);
        else if (points_for_white(&node->position) != *lead)
            return false;
        if (node->ply == LAST_PLY)
            return true;
    }
    return false;
}

static bool read_rating(const lg_pgn *pgn, const char *tag, int *rating)
{
    const char *text = lg_pgn_get_tag(pgn, tag);
    long value = text ? strtol(text, NULL, 10) : 0;
    *rating = (int)value;
    return value > 0 && value <= LG_MAX_RATING;
}

bool deficits_offer(deficit_list *list, const lg_pgn *pgn, lg_error *error)
{
    lg_position usual = lg_position_start(lg_rules_of(LG_CHESS));
    int ratings[2], lead = 0;
    if (pgn->result == LG_ONGOING || pgn->root->position.rules.variant != LG_CHESS ||
        !lg_position_same(&pgn->root->position, &usual) ||
        !read_rating(pgn, "WhiteElo", &ratings[LG_WHITE]) ||
        !read_rating(pgn, "BlackElo", &ratings[LG_BLACK]) || !find_standing_lead(pgn, &lead))
        return true;
    lg_color giver = lead > 0 ? LG_BLACK : LG_WHITE;
    double score = pgn->result == LG_DRAWN ? 0.5 : pgn->result != lg_win_for(giver);
    for (int i = 0; i < DEFICIT_KINDS; i++)
        if (abs(lead) >= kinds[i].least && abs(lead) <= kinds[i].most) {
            deficit found = {kinds[i].odds, giver, ratings[giver], ratings[!giver], score};
            return LG_ARRAY_PUSH(list, found, error);
        }
    return true;
}

static bool is_within(const deficit *game, const deficit_range *range)
{
    int lead = game->giver_rating - game->receiver_rating;
    return game->odds == range->odds && lead >= range->lead[0] && lead < range->lead[1] &&
           game->receiver_rating >= range->receiver[0] &&
           game->receiver_rating < range->receiver[1];
}

odds_tally deficits_tally(const deficit_list *list, deficit_range range, const odds_model *model)
{
    odds_tally tally = {0};
    for (size_t i = 0; i < list->count; i++) {
        const deficit *game = &list->items[i];
        if (is_within(game, &range))
            odds_tally_add(&tally, 1, game->receiver_score,
                           odds_model_expected(model, game->odds, game->giver, game->giver_rating,
                                               game->receiver_rating));
    }
    return tally;
}

static double mean_receiver(const deficit_list *list, const deficit_range *range, int games)
{
    double total = 0;
    for (size_t i = 0; i < list->count; i++)
        total += is_within(&list->items[i], range) ? list->items[i].receiver_rating : 0;
    return total / games;
}

/* The likeliest worth is the one at which Elo's curve expects just the points that were scored. */
deficit_worth deficits_worth(const deficit_list *list, lg_odds odds, int band)
{
    static const int edges[DEFICIT_BANDS + 1] = {0, 1400, 1800, LG_MAX_RATING + 1};
    deficit_range range = {odds, {edges[band], edges[band + 1]}, {-LG_MAX_RATING, LG_MAX_RATING}};
    odds_model plain = {0};
    odds_tally tally = {0};
    for (double step = WIDEST_WORTH / 2.0; step > 0.1; step /= 2) {
        tally = deficits_tally(list, range, &plain);
        plain.burden[odds] += tally.scored > tally.expected ? step : -step;
    }
    if (tally.games < FEWEST_GAMES)
        return (deficit_worth){0};
    return (deficit_worth){tally.games, mean_receiver(list, &range, tally.games),
                           plain.burden[odds], 1.96 * 400 / log(10) / sqrt(tally.variance)};
}
