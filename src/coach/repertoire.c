#include "coach/repertoire.h"

void lg_repertoire_destroy(lg_repertoire *repertoire)
{
    free(repertoire->positions.items);
    lg_keymap_clear(&repertoire->words);
}

static bool add_position(lg_repertoire *repertoire, const lg_position *position, lg_error *error)
{
    uint64_t word = lg_explorer_word(position, LG_NO_MOVE);
    return lg_keymap_get(&repertoire->words, word) != LG_KEYMAP_ABSENT ||
           (lg_keymap_set(&repertoire->words, word, (int64_t)repertoire->positions.count, error) &&
            LG_ARRAY_PUSH(&repertoire->positions, *position, error));
}

bool lg_repertoire_add(lg_repertoire *repertoire, const lg_position *position, lg_move move,
                       lg_error *error)
{
    lg_position next = *position;
    lg_play(&next, move);
    return add_position(repertoire, position, error) && add_position(repertoire, &next, error) &&
           lg_keymap_set(&repertoire->words, lg_explorer_word(position, move), 0, error);
}

/* The position of a ply that departs from the repertoire, or else NULL. */
static const lg_position *departs_from(const lg_repertoire *repertoire, uint64_t word)
{
    int64_t index = lg_keymap_get(&repertoire->words, lg_word_position(word));
    if (index == LG_KEYMAP_ABSENT || lg_keymap_get(&repertoire->words, word) != LG_KEYMAP_ABSENT)
        return NULL;
    const lg_position *position = &repertoire->positions.items[index];
    return lg_is_legal(position, (lg_move)word) ? position : NULL;
}

typedef struct gathering {
    const lg_explorer *explorer;
    lg_departures *found;
    lg_keymap places; /* in `found`, by word */
    lg_error *error;
} gathering;

static bool note(gathering *self, const lg_explored_game *game, const lg_position *position,
                 uint64_t word)
{
    int64_t place = lg_keymap_get(&self->places, word);
    if (place == LG_KEYMAP_ABSENT) {
        place = (int64_t)self->found->count;
        lg_departure first = {.position = position, .move = (lg_move)word};
        if (!lg_keymap_set(&self->places, word, place, self->error) ||
            !LG_ARRAY_PUSH(self->found, first, self->error))
            return false;
    }
    lg_tally_add(&self->found->items[place].tally, self->explorer, game);
    return true;
}

static int commonest_first(const void *first, const void *second)
{
    const lg_departure *a = first, *b = second;
    if (a->tally.games != b->tally.games)
        return a->tally.games < b->tally.games ? 1 : -1;
    return a->position != b->position ? (a->position > b->position ? 1 : -1) : a->move - b->move;
}

static bool finish(gathering *self, bool ok)
{
    lg_keymap_clear(&self->places);
    if (self->found->count)
        qsort(self->found->items, self->found->count, sizeof(lg_departure), commonest_first);
    return ok;
}

bool lg_repertoire_gaps(const lg_repertoire *repertoire, const lg_explorer *explorer,
                        lg_departures *gaps, lg_error *error)
{
    gathering self = {explorer, gaps, .error = error};
    bool ok = true;
    for (size_t i = 0; i < explorer->games.count; i++) {
        const lg_explored_game *game = &explorer->games.items[i];
        for (uint32_t ply = 0; ok && ply < game->plies; ply++) {
            uint64_t word = explorer->plies.items[game->first_ply + ply];
            const lg_position *position = departs_from(repertoire, word);
            ok = !position || position->turn == repertoire->color ||
                 note(&self, game, position, word);
        }
    }
    return finish(&self, ok);
}

bool lg_repertoire_exits(const lg_repertoire *repertoire, const lg_explorer *explorer,
                         const char *player, lg_departures *exits, lg_error *error)
{
    gathering self = {explorer, exits, .error = error};
    bool ok = true;
    for (size_t i = 0; ok && i < explorer->games.count; i++) {
        const lg_explored_game *game = &explorer->games.items[i];
        if (!lg_explorer_passes(explorer, game, (lg_game_filter){player, (int)repertoire->color}))
            continue;
        const lg_position *position = NULL;
        uint64_t word = 0;
        for (uint32_t ply = game->plies; !position && ply-- > 0;)
            position =
                departs_from(repertoire, word = explorer->plies.items[game->first_ply + ply]);
        ok = !position || note(&self, game, position, word);
    }
    return finish(&self, ok);
}
