#include "cli/solving/adviser.h"

#include "solver/keymap.h"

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
    MOVE_BITS = 8 * sizeof(lg_move),
};

struct adviser {
    lg_solver *solver;
    lg_engine *engine;
    float least_work;
    lg_search_hooks hooks;
    /* The engine's move, which outlives one run's steering, and above it the work until then. */
    lg_keymap judged;
};

/* What the walk knows of a branch of the survey. */
typedef struct place {
    lg_position position;
    bool is_hard; /* open, with enough work, and on a line that is not steered away from */
    lg_move steered;
} place;

adviser *adviser_create(lg_solver *solver, uint64_t least_work, lg_cancel cancel, lg_error *error)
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
    *self =
        (adviser){solver, lg_engine_create(&options, error), (float)least_work, {.cancel = cancel}};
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
    lg_keymap_clear(&self->judged);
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

static bool steer(adviser *self, place *at, lg_move move, lg_error *error)
{
    bool is_news = move || at->steered;
    at->steered = move;
    return !is_news ||
           LG_ARRAY_PUSH(&self->solver->new_steering, ((lg_steering){at->position, move}), error);
}

/* Sets the move that is steered to, if any. The user's steering and advice are left alone. */
static bool choose(adviser *self, const lg_survey *survey, int branch, place *at, lg_error *error)
{
    lg_solver *solver = self->solver;
    uint64_t key = at->position.key;
    lg_move_list legal;
    lg_legal_moves(&at->position, &legal);
    if (legal.count < 2 || lg_has_advice(&solver->advice, key))
        return true;
    float work = survey->items[branch].work;
    int64_t judgement = lg_keymap_get(&self->judged, key);
    at->steered = lg_steering_move(&solver->search.steering, key);
    bool is_judged = judgement != LG_KEYMAP_ABSENT;
    if (at->steered && !is_judged)
        return true;
    if (is_judged && work < GROWTH * (float)(judgement >> MOVE_BITS))
        return at->steered || steer(self, at, (lg_move)judgement, error);

    lg_game game;
    if (!lg_game_init(&game, &at->position, error))
        return false;
    lg_move incumbent = at->steered ? at->steered : most_worked_move(survey, branch);
    lg_move move = think(self, &game, work, incumbent);
    lg_game_destroy(&game);
    return lg_keymap_set(&self->judged, key, (int64_t)work << MOVE_BITS | move, error) &&
           steer(self, at, move, error);
}

bool adviser_advise(adviser *self, const lg_survey *survey, const lg_position *root,
                    lg_color attacker, lg_error *error)
{
    place *places = calloc(survey->count, sizeof *places);
    bool ok = places || lg_fail_memory(error);
    for (int i = 0; ok && i < (int)survey->count && !lg_cancelled(&self->hooks.cancel); i++) {
        const lg_branch *branch = &survey->items[i];
        const place *parent = i ? &places[branch->parent] : &(place){*root, .is_hard = true};
        place *at = &places[i];
        at->is_hard = parent->is_hard && (!parent->steered || parent->steered == branch->move) &&
                      branch->standing == LG_STANDING_OPEN && branch->work >= self->least_work;
        if (!at->is_hard)
            continue;
        at->position = parent->position;
        if (i)
            lg_play(&at->position, branch->move);
        if (at->position.turn == attacker)
            ok = choose(self, survey, i, at, error);
    }
    free(places);
    return ok;
}
