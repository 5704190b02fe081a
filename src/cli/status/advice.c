#include "cli/status/advice.h"

#include "cli/status/annex.h"
#include "rules/names.h"
#include "json/values.h"

#include <largesse/fen.h>

/* The search looks through them all at each node. */
enum { MOST_ADVICE = 200 };

const char *const advice_names[] = {"none", "steer", "aside", NULL};

static bool advice_from_json(json_t *item, lg_rules rules, lg_advice *advice, lg_error *error)
{
    const char *fen, *uci, *name;
    lg_position position;
    if (json_unpack(item, "{ss ss ss}", "fen", &fen, "uci", &uci, "advice", &name) != 0)
        return lg_fail(error, LG_ERROR_DAMAGED, "it needs a fen, a uci and an advice");
    int kind = lg_find_name("advice", name, &advice_names[ADVICE_STEER], 2, error);
    if (kind < 0 || !lg_position_from_fen(&position, rules, fen, error))
        return false;
    *advice = (lg_advice){position.key, .is_set_aside = ADVICE_STEER + kind == ADVICE_ASIDE};
    return lg_move_from_uci(&position, uci, &advice->move, error);
}

/* The file's list of moves, which `list` gets too, in the same order. */
static json_t *read_moves(const char *checkpoint, lg_rules rules, lg_advice_list *list,
                          lg_error *error)
{
    list->count = 0;
    if (!annex_has(checkpoint, "advice"))
        return json_array();
    json_t *file = annex_read(checkpoint, "advice", error);
    if (!file)
        return NULL;
    json_t *moves = json_incref(json_object_get(file, "moves"));
    json_decref(file);
    bool ok = (json_is_array(moves) && json_array_size(moves) <= MOST_ADVICE) ||
              lg_fail(error, LG_ERROR_DAMAGED, "it needs a list of up to %d moves", MOST_ADVICE);
    for (size_t i = 0; ok && i < json_array_size(moves); i++) {
        lg_advice next;
        ok = (advice_from_json(json_array_get(moves, i), rules, &next, error) ||
              lg_fail_within(error, "move %zu", i + 1)) &&
             LG_ARRAY_PUSH(list, next, error);
    }
    if (ok)
        return moves;
    list->count = 0;
    json_decref(moves);
    lg_error_prefix(error, "%s" ANNEX_ENDING "/advice.json", checkpoint);
    return NULL;
}

bool advice_read(const char *checkpoint, lg_rules rules, lg_advice_list *list, lg_error *error)
{
    json_t *moves = read_moves(checkpoint, rules, list, error);
    json_decref(moves);
    return moves != NULL;
}

advice_kind advice_on(const lg_advice_list *list, const lg_position *position, lg_move move)
{
    const lg_advice *advice = lg_advice_on(list, position, move);
    return !advice ? ADVICE_NONE : advice->is_set_aside ? ADVICE_ASIDE : ADVICE_STEER;
}

bool advice_give(const char *checkpoint, const lg_position *position, lg_move move,
                 advice_kind kind, lg_error *error)
{
    lg_advice_list list = {0};
    json_t *moves = read_moves(checkpoint, position->rules, &list, error);
    const lg_advice *earlier = lg_advice_on(&list, position, move);
    for (size_t i = list.count; i-- > 0;) {
        const lg_advice *old = &list.items[i];
        if (old == earlier ||
            (old->key == position->key && kind == ADVICE_STEER && !old->is_set_aside))
            json_array_remove(moves, i);
    }
    free(list.items);
    if (!moves)
        return false;
    if (kind != ADVICE_NONE)
        json_array_append_new(moves, json_pack("{so so ss}", "fen", fen_to_json(position), "uci",
                                               move_to_json(move), "advice", advice_names[kind]));
    if (json_array_size(moves) <= MOST_ADVICE)
        return annex_write(checkpoint, "advice", json_pack("{so}", "moves", moves), error);
    json_decref(moves);
    return lg_fail(error, LG_ERROR_LIMIT, "a search takes advice on at most %d moves", MOST_ADVICE);
}
