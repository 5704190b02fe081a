#include "solver/stubs.h"

#include "base/error.h"
#include "proof/book.h"

#include <largesse/fen.h>
#include <largesse/solver.h>

enum { HASH_MB = 32 };

/* A new solver each time, so that a stub costs the same whatever was asked before. */
lg_proof *lg_solve_stub(const lg_position *position, lg_tables *tables, uint64_t nodes,
                        const lg_cancel *cancel, lg_error *error)
{
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, HASH_MB, tables, false}, error);
    lg_solve_request request = {.question = LG_ASK_WIN,
                                .nodes = nodes,
                                .keep_proof = true,
                                .cancel = cancel ? *cancel : (lg_cancel){0}};
    lg_solution solution;
    bool ok = solver && lg_solve(solver, position, &request, &solution, error);
    lg_solver_destroy(solver);
    if (!ok)
        return NULL;
    if (solution.value == LG_WIN)
        return solution.proof;
    lg_proof_destroy(solution.proof);
    if (lg_cancelled(cancel))
        lg_fail_cancelled(error);
    else
        lg_error_set(error, LG_ERROR_LIMIT, "%s: the solver finds no win to finish the line",
                     lg_position_to_short_fen(position, (char[LG_FEN_SIZE]){0}));
    return NULL;
}

lg_book *lg_book_open(lg_error *error)
{
    return lg_book_open_files(lg_built_in_book, lg_solve_stub, error);
}
