/* A forged checkpoint may mislead the search, but it is safe, and makes no false win. */
#include "fuzz/stored.h"

#include <largesse/solver.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[LG_PATH_SIZE], *bytes = text_of(data, size);
    const char *folder = scratch_folder();
    mend_checksum(bytes, size);
    require(lg_path_format(path, NULL, "%s/search", folder) &&
            lg_file_write_unsynced(path, bytes, size, NULL));
    free(bytes);

    /* The seeds are searches of this position, which Black wins. */
    lg_position position =
        position_of(LG_ANTICHESS, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - -");
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, 1, NULL, false}, NULL);
    lg_solve_request request = {.nodes = 3000, .time_ms = 1000, .checkpoint = path};
    lg_solution solution;
    require(solver);
    if (lg_solve(solver, &position, &request, &solution, NULL)) {
        require(solution.value != LG_LOSS);
        require(solution.move == LG_NO_MOVE || lg_is_legal(&position, solution.move));
    }
    lg_solver_destroy(solver);
    return 0;
}
