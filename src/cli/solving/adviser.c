#include "cli/solving/adviser.h"

#include <largesse/engine.h>

#include <math.h>

enum {
    HASH_MB = 256,
    WORK_PER_NODE = 4, /* of the solver's nodes in a position, for each that the engine gets */
    MOST_NODES = 60000000,
    GROWTH = 3, /* of the work, before the engine thinks again */
    /* The work on a move is lost with it, so a rival must lead by this much and this part more. */
    LEAD = 10,
    LEAD_PART = 8,
};

typedef struct choice {
    uint64_t key;
    float work;   /* when it was made */
    lg_move move; /* LG_NO_MOVE leaves the search free */
} choice;

struct adviser {
    lg_engine *engine;
    float least_work;
    lg_search_hooks hooks;
    LG_ARRAY(choice) choices;
};

/* What the walk knows of a branch of the survey. */
typedef struct place {
    lg_position position;
    bool is_hard; /* open, with enough work, and on a line that is not advised against */
    lg_move advised;
} place;

adviser *adviser_create(const lg_solver *solver, uint64_t least_work, lg_cancel cancel,
                        lg_error *error)
{
    adviser *self = calloc(1, sizeof *self);
    if (!self) {
        lg_fail_memory(error);
        return NULL;
    }
    lg_engine_options options = lg_engine_defaults();
    options.threads = 1;
    options.hash_mb = solver->options.hash_mb < HASH_MB ? solver->options.hash_mb : HASH_MB;
    options.use_book = false;
    options.tables = solver->options.tables;
    options.table_men = LG_PROOF_TABLE_MEN;
    *self = (adviser){lg_engine_create(&options, error), (float)least_work, {.cancel = cancel}};
    if (self->engine)
        return self;
    free(self);
    return NULL;
}

void adviser_destroy(adviser *self)
{
    if (!self)
        return;
    lg_engine_destroy(self->engine);
    free(self->choices.items);
    free(self);
}

static lg_move most_worked_move(const lg_survey *survey, int parent)
{
    lg_branch most = {0};
    for (const lg_branch *each = survey->items; each < survey->items + survey->count; each++)
        if (each->parent == parent && each->standing == LG_STANDING_OPEN && each->work > most.work)
            most = *each;
    return most.move;
}

/* Where the engine sees no advantage, the solver is the better judge of what might still win. */
static lg_move think(adviser *self, const lg_game *game, float work, lg_move incumbent)
{
    /* With a depth there is no proof search, which would only repeat the solver's. */
    lg_limits limits = {.depth = LG_MAX_LINE,
                        .nodes = (uint64_t)fminf(work / WORK_PER_NODE, MOST_NODES) + 1};
    lg_line best, kept;
    lg_engine_search(self->engine, game, &limits, &self->hooks, &best);
    int score = best.score.centipawns;
    if (score <= 0)
        return LG_NO_MOVE;
    if (!incumbent || incumbent == best.moves[0] || best.score.decided)
        return best.moves[0];
    limits.depth = best.depth;
    limits.only_moves = &(lg_move_list){1, {incumbent}};
    lg_engine_search(self->engine, game, &limits, &self->hooks, &kept);
    return kept.score.centipawns >= score - LEAD - score / LEAD_PART ? incumbent : best.moves[0];
}

static choice *choice_in(adviser *self, const lg_position *position, lg_error *error)
{
    for (size_t i = 0; i < self->choices.count; i++)
        if (self->choices.items[i].key == position->key)
            return &self->choices.items[i];
    return LG_ARRAY_PUSH(&self->choices, (choice){.key = position->key}, error)
               ? &self->choices.items[self->choices.count - 1]
               : NULL;
}

static bool choose(adviser *self, const lg_survey *survey, int branch, place *at, lg_error *error)
{
    float work = survey->items[branch].work;
    choice *made = choice_in(self, &at->position, error);
    if (!made)
        return false;
    if (work >= GROWTH * made->work && !lg_cancelled(&self->hooks.cancel)) {
        lg_game game;
        if (!lg_game_init(&game, &at->position, error))
            return false;
        made->move =
            think(self, &game, work, made->move ? made->move : most_worked_move(survey, branch));
        made->work = work;
        lg_game_destroy(&game);
    }
    at->advised = made->move;
    return true;
}

/* The first `user_count` of the solver's advice are the user's. */
static bool is_free_choice(const lg_solver *solver, size_t user_count, const lg_position *position)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    return legal.count > 1 && !lg_steering_move(&solver->search, position->key) &&
           !lg_has_advice(&(lg_advice_list){solver->advice.items, user_count}, position->key);
}

bool adviser_advise(adviser *self, lg_solver *solver, const lg_survey *survey,
                    const lg_position *root, lg_color attacker, lg_error *error)
{
    size_t user_count = solver->advice.count;
    place *places = calloc(survey->count, sizeof *places);
    bool ok = places || lg_fail_memory(error);
    for (int i = 0; ok && i < (int)survey->count; i++) {
        const lg_branch *branch = &survey->items[i];
        const place *parent = i ? &places[branch->parent] : &(place){*root, .is_hard = true};
        place *at = &places[i];
        at->is_hard = parent->is_hard && (!parent->advised || parent->advised == branch->move) &&
                      branch->standing == LG_STANDING_OPEN && branch->work >= self->least_work;
        if (!at->is_hard)
            continue;
        at->position = parent->position;
        if (i)
            lg_play(&at->position, branch->move);
        if (at->position.turn != attacker || !is_free_choice(solver, user_count, &at->position))
            continue;
        ok = choose(self, survey, i, at, error);
        if (ok && at->advised && !lg_has_advice(&solver->advice, at->position.key))
            ok = LG_ARRAY_PUSH(&solver->advice, ((lg_advice){at->position.key, at->advised, false}),
                               error);
    }
    free(places);
    return ok;
}
