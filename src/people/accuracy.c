#include "people/accuracy.h"

#include "base/compiler.h"
#include "base/random.h"

#include <math.h>

static void add(accuracy *sum, int rank, double probability)
{
    sum->positions++;
    sum->first += rank == 0;
    sum->among_three += rank < 3;
    sum->surprise -= log(fmax(probability, 1e-9));
}

static void try_position(accuracy_test *test, const rated_game *rated, int ply)
{
    lg_game so_far = rated->game;
    so_far.plies = ply;
    lg_prediction moves[LG_MAX_MOVES];
    int rating = rated->ratings[lg_game_position(&so_far)->turn];
    int count = (test->glances ? lg_people_glance : lg_people_predict)(test->people, &so_far,
                                                                       rating, moves);
    int band = lg_clamp((rating - LG_PEOPLE_MIN_RATING) / BAND_WIDTH, 0, RATING_BANDS - 1);
    for (int rank = 0; rank < count; rank++) {
        if (moves[rank].move != so_far.moves[ply])
            continue;
        add(&test->by_band[band], rank, moves[rank].probability);
        if (rating >= CLUB_LOW && rating <= CLUB_HIGH)
            add(&test->club, rank, moves[rank].probability);
    }
}

bool lg_test_accuracy(accuracy_test *test, const rated_games *games, lg_error *error)
{
    size_t total = 0;
    for (size_t i = 0; i < games->kept.count; i++)
        total += (size_t)lg_max(0, games->kept.items[i].game.plies - OPENING_PLIES);
    if (total == 0)
        return lg_fail(error, LG_ERROR_LIMIT,
                       "no game to test on has both ratings and goes past move 5");
    lg_random random = {0};
    for (size_t i = 0; i < games->kept.count; i++) {
        if (lg_cancelled(&test->cancel))
            return lg_fail(error, LG_ERROR_CANCELLED, "interrupted");
        for (int ply = OPENING_PLIES; ply < games->kept.items[i].game.plies; ply++)
            if (lg_random_unit(&random) * (double)total < (double)test->positions)
                try_position(test, &games->kept.items[i], ply);
        test->on_progress(i + 1, games->kept.count);
    }
    return true;
}
