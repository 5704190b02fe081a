#include "session/counted.h"

#include <string.h>

/* An even game of antichess is stored without odds, so only its start tells it from any other. */
bool counted_read_odds(const store_row *row, counted_game *game)
{
    if (row->odds && row->giver)
        return lg_odds_find(row->odds, &game->odds, NULL) &&
               lg_color_from_name(row->giver, &game->giver, NULL);
    session terms;
    bool on_ladder = store_read_terms(row, &terms) &&
                     lg_odds_identify(terms.game.positions, &game->odds, &game->giver);
    session_destroy(&terms);
    return on_ladder;
}

bool counted_read(const store_row *row, lg_variant variant, const char *first, counted_game *game)
{
    const char *white = row->keys[LG_WHITE], *black = row->keys[LG_BLACK];
    if (!white[0] || !black[0] || strcmp(white, black) == 0)
        return false;
    game->score = (strcmp(row->result, "1-0") == 0) - (strcmp(row->result, "0-1") == 0);
    game->first = first && strcmp(black, first) == 0 ? LG_BLACK : LG_WHITE;
    game->on_ladder =
        strcmp(row->variant, lg_variant_name(variant)) == 0 && counted_read_odds(row, game);
    return true;
}
