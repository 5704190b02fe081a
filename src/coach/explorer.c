#include "coach/explorer.h"

#include "base/compiler.h"
#include "base/file.h"
#include "base/random.h"
#include "rules/move_list.h"

void lg_explorer_destroy(lg_explorer *explorer)
{
    if (explorer->mapped) {
        lg_file_unmap(explorer->mapped, explorer->mapped_size);
    } else {
        free(explorer->plies.items);
        free(explorer->games.items);
        lg_buffer_destroy(&explorer->text);
    }
    *explorer = (lg_explorer){0};
}

uint64_t lg_explorer_word(const lg_position *position, lg_move move)
{
    return lg_word_position(position->key ^ lg_mix(position->rules.variant)) | move;
}

bool lg_explorer_add(lg_explorer *explorer, const lg_game *game, const lg_game_heading *heading,
                     lg_error *error)
{
    const char *texts[] = {heading->keys[0], heading->keys[1], heading->names[0], heading->names[1],
                           heading->link};
    lg_explored_game added = {heading->date,
                              (uint32_t)explorer->plies.count,
                              (uint32_t)explorer->text.length,
                              (uint32_t)game->plies,
                              (uint8_t)heading->result,
                              game->positions->rules.variant,
                              {0}};
    if (explorer->plies.count > INT32_MAX || explorer->text.length > INT32_MAX)
        return lg_fail(error, LG_ERROR_LIMIT, "the explorer holds at most 2,000 million moves");
    for (int i = 0; i < LG_COUNT_OF(texts); i++)
        lg_buffer_add(&explorer->text, texts[i], strlen(texts[i]) + 1);
    if (explorer->text.failed)
        return lg_fail_memory(error);
    if (!LG_ARRAY_ROOM(&explorer->plies, (size_t)game->plies, error) ||
        !LG_ARRAY_PUSH(&explorer->games, added, error))
        return false;
    for (int ply = 0; ply < game->plies; ply++)
        explorer->plies.items[explorer->plies.count++] =
            lg_explorer_word(&game->positions[ply], game->moves[ply]);
    return true;
}

/* The last text stands in for any that a damaged file lacks. */
static const char *text_after(const lg_explorer *explorer, const char *text)
{
    const char *next = text + strlen(text) + 1;
    return next < explorer->text.bytes + explorer->text.length ? next : text;
}

lg_game_heading lg_explorer_heading(const lg_explorer *explorer, const lg_explored_game *game)
{
    lg_game_heading heading = {
        .keys = {explorer->text.bytes + game->text}, .date = game->date, .result = game->result};
    heading.keys[1] = text_after(explorer, heading.keys[0]);
    heading.names[0] = text_after(explorer, heading.keys[1]);
    heading.names[1] = text_after(explorer, heading.names[0]);
    heading.link = text_after(explorer, heading.names[1]);
    return heading;
}

bool lg_explorer_passes(const lg_explorer *explorer, const lg_explored_game *game,
                        lg_game_filter filter)
{
    const char *white = explorer->text.bytes + game->text;
    return !filter.player || (filter.color != LG_BLACK && strcmp(white, filter.player) == 0) ||
           (filter.color != LG_WHITE && strcmp(text_after(explorer, white), filter.player) == 0);
}

void lg_tally_add(lg_move_tally *tally, const lg_explorer *explorer, const lg_explored_game *game)
{
    int place = lg_min((int)tally->games++, LG_LINKED_GAMES);
    tally->results[game->result]++;
    for (; place > 0 && tally->latest[place - 1].date < game->date; place--)
        if (place < LG_LINKED_GAMES)
            tally->latest[place] = tally->latest[place - 1];
    if (place < LG_LINKED_GAMES)
        tally->latest[place] = lg_explorer_heading(explorer, game);
}

static bool came_before(const uint64_t *words, const uint64_t *word)
{
    while (*words != *word)
        words++;
    return words < word;
}

void lg_explore(const lg_explorer *explorer, const lg_position *position, lg_game_filter filter,
                lg_exploration *found)
{
    uint64_t wanted = lg_explorer_word(position, LG_NO_MOVE);
    lg_legal_moves(position, &found->legal);
    for (size_t i = 0; i < explorer->games.count; i++) {
        const lg_explored_game *game = &explorer->games.items[i];
        if (!game->plies || !lg_explorer_passes(explorer, game, filter))
            continue;
        const uint64_t *words = explorer->plies.items + game->first_ply;
        bool counts = false;
        for (const uint64_t *word = words; word < words + game->plies; word++) {
            if (LG_LIKELY(lg_word_position(*word) != wanted))
                continue;
            int index = lg_move_list_index(&found->legal, (lg_move)*word);
            if (index >= 0 && !came_before(words, word))
                lg_tally_add(&found->tallies[index], explorer, game);
            counts |= index >= 0;
        }
        found->games += counts;
    }
}

int lg_exploration_order(const lg_exploration *found, int order[LG_MAX_MOVES])
{
    int count = 0;
    for (int i = 0; i < found->legal.count; i++) {
        if (!found->tallies[i].games)
            continue;
        int place = count++;
        for (; place > 0 && found->tallies[order[place - 1]].games < found->tallies[i].games;
             place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    return count;
}
