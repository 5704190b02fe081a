/*
 * Makes a true proof of almost any size, and measures verifying, writing and shrinking it.
 *
 *   cc -O2 -Iinclude -Isrc bench/large_proof.c build/liblargesse.a -lzstd -lxxhash -lm -pthread
 *   ./a.out BISHOPS MOVES FILE
 *
 * Black has up to 13 bishops on dark squares, which can never meet a white man. White's bishop
 * dawdles for MOVES moves and then goes to c6, where bxc6, bxc6 and Bxc6 end the game. So the proof
 * has a position for every way in which Black's bishops can move meanwhile.
 */
#include "proof/walk.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#define SQUARE(name) ((name)[0] - 'a' + 8 * ((name)[1] - '1'))

static const char *const route[] = {"c6", "d7", "e8", "f7", "e6", "c4", "b3", "c2", "b1"};
static const char *const bishops[] = {"a1", "h2", "f8", "c1", "h6", "e3", "a5",
                                      "g3", "b8", "d4", "g7", "e1", "d6"};

enum {
    MOST_MOVES = sizeof route / sizeof *route - 1,
    MOST_BISHOPS = sizeof bishops / sizeof *bishops
};

static lg_bitboard bit(const char *name) { return UINT64_C(1) << SQUARE(name); }

static lg_position root_of(int bishop_count, int moves)
{
    lg_setup setup = {.turn = LG_BLACK, .en_passant = LG_NO_SQUARE};
    setup.men[LG_WHITE][LG_PAWN] = bit("b5");
    setup.men[LG_WHITE][LG_BISHOP] = bit(route[moves]);
    setup.men[LG_BLACK][LG_PAWN] = bit("b6") | bit("b7");
    setup.men[LG_BLACK][LG_BISHOP] = bit("a8");
    for (int i = 0; i < bishop_count; i++)
        setup.men[LG_BLACK][LG_BISHOP] |= bit(bishops[i]);
    lg_position root;
    lg_position_from_setup(&root, lg_rules_of(LG_ANTICHESS), &setup, NULL);
    return root;
}

static lg_move onward(const lg_move_list *moves)
{
    for (int i = 0; i < moves->count; i++)
        for (int step = 1; step <= MOST_MOVES; step++)
            if (lg_move_from(moves->moves[i]) == SQUARE(route[step]) &&
                lg_move_to(moves->moves[i]) == SQUARE(route[step - 1]))
                return moves->moves[i];
    return moves->moves[0];
}

static bool enter(void *proof, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    const lg_position *position = &visit->position;
    if (position->turn == LG_WHITE && lg_proof_has(proof, position))
        return true;
    if (lg_proof_moves(position, moves) != LG_ONGOING || position->turn == LG_BLACK)
        return true;
    *moves->moves = onward(moves);
    moves->count = 1;
    return lg_proof_set_move(proof, position, *moves->moves, error);
}

static bool report(const char *stage, const lg_proof *proof)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%-8s %10u positions, by %5.0f s and within %5ld MB\n", stage, proof->count,
           (double)clock() / CLOCKS_PER_SEC, usage.ru_maxrss * 1024 / 1000000);
    return fflush(stdout) == 0;
}

int main(int argc, char **argv)
{
    long count = argc == 4 ? strtol(argv[1], NULL, 10) : 0;
    long moves = argc == 4 ? strtol(argv[2], NULL, 10) : 0;
    if (count < 1 || count > MOST_BISHOPS || moves < 1 || moves > MOST_MOVES) {
        (void)fprintf(stderr, "usage: %s BISHOPS (1-%d) MOVES (1-%d) FILE\n", argv[0], MOST_BISHOPS,
                      MOST_MOVES);
        return 2;
    }
    lg_error error;
    lg_position root = root_of((int)count, (int)moves);
    lg_proof *proof = lg_proof_create(&root, LG_CLAIM_WIN, LG_WHITE, &error);
    bool ok = proof && lg_walk(&root, &(lg_walker){.enter = enter, .context = proof}, &error) &&
              report("made", proof) && lg_proof_verify(proof, NULL, NULL, &error) &&
              report("verified", proof) && lg_proof_save_indexed(proof, argv[3], &error) &&
              report("written", proof) && lg_proof_shrink(proof, NULL, &error) &&
              report("shrunk", proof);
    if (!ok)
        (void)fprintf(stderr, "%s\n", error.message);
    lg_proof_destroy(proof);
    return !ok;
}
