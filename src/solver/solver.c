/* The solver as an object. solve.c puts it to work. */
#include "solver/internal.h"

enum { DEFAULT_HASH_MB = 256, MOST_HASH_MB = 1 << 24 };

lg_solver_options lg_solver_defaults(void)
{
    return (lg_solver_options){.threads = 1, .hash_mb = DEFAULT_HASH_MB, .use_book = true};
}

lg_solver *lg_solver_create(const lg_solver_options *options, lg_error *error)
{
    if (options->threads < 1 || options->hash_mb < 1 || options->hash_mb > MOST_HASH_MB) {
        lg_error_set(error, LG_ERROR_LIMIT, "a solver needs a thread, and from 1 to %d MB",
                     MOST_HASH_MB);
        return NULL;
    }
    const lg_nnue *guide = lg_built_in_guide(error);
    const lg_nnue *policy = guide ? lg_built_in_policy(error) : NULL;
    if (!policy)
        return NULL;
    lg_solver *solver = aligned_alloc(_Alignof(lg_solver), sizeof *solver);
    if (!solver) {
        lg_fail_memory(error);
        return NULL;
    }
    *solver = (lg_solver){.options = *options, .rules = lg_rules_of(LG_ANTICHESS)};
    size_t bytes = lg_megabytes(options->hash_mb);
    if (!lg_search_init(&solver->search, lg_min(options->threads, UINT8_MAX),
                        bytes - bytes / LG_HOLD_MEMORY_SHARE, error) ||
        (options->use_book && options->tables && !(solver->book = lg_book_open(error)))) {
        lg_solver_destroy(solver);
        return NULL;
    }
    if (solver->book)
        lg_book_use_tables(solver->book, options->tables);
    solver->search.game =
        (lg_solver_game){.movegen = lg_movegen_for(LG_ANTICHESS), .tables = options->tables};
    solver->search.guide = guide;
    solver->search.policy = policy;
    return solver;
}

static void drop_lemmas(lg_solver *solver)
{
    while (solver->lemmas.count)
        lg_proof_destroy(solver->lemmas.items[--solver->lemmas.count]);
}

void lg_solver_destroy(lg_solver *solver)
{
    if (!solver)
        return;
    drop_lemmas(solver);
    free((void *)solver->lemmas.items);
    lg_solver_forget_book(solver);
    lg_book_close(solver->book);
    lg_search_destroy(&solver->search);
    free(solver->loaded_guide);
    free(solver->new_steering.items);
    free(solver->advice.items);
    free(solver);
}

void lg_solver_use_library(lg_solver *solver, lg_library *library)
{
    if (solver->book)
        lg_book_use_library(solver->book, library);
}

bool lg_solver_load_guide(lg_solver *solver, const char *path, lg_error *error)
{
    lg_nnue *guide = NULL;
    if (path && !(guide = lg_guide_load(path, error)))
        return false;
    free(solver->loaded_guide);
    solver->search.guide = solver->loaded_guide = guide;
    solver->search.policy = NULL; /* it foresees only the built-in guide */
    return true;
}

void lg_solver_on_warning(lg_solver *solver, void (*hear)(void *context, const char *message),
                          void *context)
{
    solver->on_warning = hear;
    solver->context = context;
}

void lg_solver_save_every(lg_solver *solver, int64_t ms) { solver->save_every_ms = ms; }

/* The graph keeps the two games apart by their keys, and so need not be cleared. */
void lg_solver_set_fifty_moves(lg_solver *solver, bool applies)
{
    lg_basis *basis = &solver->search.game.basis;
    if (basis->fifty_moves_off == applies)
        lg_solver_forget_book(solver);
    basis->fifty_moves_off = !applies;
}

void lg_solver_use_five_men(lg_solver *solver, bool allowed)
{
    solver->search.game.basis.five_men = allowed;
}

bool lg_solver_adopt_rules(lg_solver *solver, lg_rules rules, lg_error *error)
{
    if (rules.variant == LG_CHESS)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "the solver is for the forms of antichess only");
    if (rules.variant == solver->rules.variant && rules.stalemate == solver->rules.stalemate)
        return true;
    solver->rules = rules;
    solver->search.game.movegen = lg_movegen_for(rules.variant);
    lg_search_clear(&solver->search);
    lg_solver_forget_book(solver);
    drop_lemmas(solver);
    return true;
}

bool lg_solver_use_store(lg_solver *solver, lg_rules rules, lg_win_store *store, lg_error *error)
{
    if (!lg_solver_adopt_rules(solver, rules, error))
        return false;
    lg_overflow_attach(&solver->search.graph.overflow, store);
    return true;
}

bool lg_solver_wins(lg_solver *solver, const lg_position *position, lg_color winner, uint64_t nodes,
                    lg_move *move)
{
    if (move)
        *move = LG_NO_MOVE;
    lg_result result = lg_position_outcome(position).result;
    if (!lg_solver_adopt_rules(solver, position->rules, NULL) || result != LG_ONGOING)
        return position->rules.variant != LG_CHESS && result == lg_win_for(winner);

    lg_task task = {lg_state_of(&solver->search.game, position, position->halfmove_clock), winner,
                    nodes, .alone = true};
    lg_edge verdict = lg_search_run(&solver->search, &task);
    if (!lg_edge_wins_for(verdict, winner))
        return false;
    if (!move || position->turn != winner)
        return true;

    lg_ending ending;
    lg_ending_moves moves;
    lg_state next = task.root;
    if (verdict.move == LG_BORROWED_WIN)
        return solver->book && lg_book_probe(solver->book, position, move) == LG_WIN && *move;
    if (verdict.move == LG_NO_MOVE) {
        if (lg_tables_probe(solver->options.tables, position, &ending, &moves, NULL))
            *move = moves.moves[0].move;
        return *move;
    }
    /* In Take Me the promotion is a later choice, made here for the pawn that the move names. */
    if (!lg_state_offers(&solver->search.game, &task.root, verdict.move))
        return false;
    *move = verdict.move;
    if (position->rules.variant == LG_TAKEME && lg_move_promotion(*move) != LG_NO_PIECE &&
        lg_is_capture(position, *move)) {
        lg_state_step(&solver->search.game, &task.root, *move, &next, &(lg_passage){0});
        lg_state_step(&solver->search.game, &next, *move, &task.root, &(lg_passage){0});
        verdict = lg_search_run(&solver->search, &task);
        *move = lg_edge_wins_for(verdict, winner) ? verdict.move : LG_NO_MOVE;
    }
    return *move;
}
