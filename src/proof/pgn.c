#include "proof/pgn.h"

#include "base/error.h"
#include "proof/strategy.h"
#include "rules/names.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct author {
    const lg_proof *proof;
    lg_tables *tables;
    lg_pgn *pgn;
} author;

typedef struct defence {
    lg_move move;
    int plies;
} defence;

static int longest_first(const void *first, const void *second)
{
    const defence *a = first;
    const defence *b = second;
    return a->plies != b->plies ? b->plies - a->plies : a->move - b->move;
}

/* The other moves that the loser can bring about, as far as the proof has them. */
static int other_defences(const lg_proof *proof, const lg_pgn_node *node, defence *defences)
{
    const lg_position *position = &node->position;
    lg_move own = position->turn == proof->prover ? node->next->move : LG_NO_MOVE;
    lg_move_list moves;
    lg_proof_moves(position, &moves);
    if (!lg_proof_branches(proof, position, own, &moves, NULL))
        return 0;
    int count = 0;
    for (int i = 0; i < moves.count; i++) {
        lg_position after = *position;
        lg_proof_play(&after, moves.moves[i]);
        defences[count] = (defence){moves.moves[i], lg_proof_plies(proof, &after)};
        count += moves.moves[i] != node->next->move && defences[count].plies >= 0;
    }
    qsort(defences, (size_t)count, sizeof *defences, longest_first);
    return count;
}

static bool add_main_line(const author *a, lg_pgn_node *node, lg_error *error)
{
    lg_game game = {0};
    bool ok = lg_game_init(&game, &node->position, error) &&
              lg_proof_play_out(a->proof, &game, a->tables, error);
    for (int ply = 0; ok && ply <= game.plies; ply++) {
        const lg_proof_entry *entry = lg_proof_find(a->proof, &node->position, LG_CHOICE_MOVE);
        if (entry && entry->move == LG_TABLE_MOVE)
            ok = lg_pgn_add_comment(node, "The endgame tables finish the proof.", error);
        if (ok && ply < game.plies)
            ok = (node = lg_pgn_add_move(a->pgn, node, game.moves[ply], error)) != NULL;
    }
    lg_game_destroy(&game);
    return ok;
}

static bool add_lines(const author *a, lg_pgn_node *node, int nesting, lg_error *error)
{
    if (!add_main_line(a, node, error))
        return false;
    for (; nesting > 0 && node->next; node = node->next) {
        defence defences[LG_MAX_MOVES + 1];
        int count = other_defences(a->proof, node, defences);
        for (int i = 0; i < count; i++) {
            lg_pgn_node *variation = lg_pgn_add_move(a->pgn, node, defences[i].move, error);
            if (!variation || !add_lines(a, variation, nesting - 1, error))
                return false;
        }
    }
    return true;
}

static bool introduce(const lg_proof *proof, lg_pgn *pgn, lg_error *error)
{
    const char *side = lg_side_title(proof->prover);
    char words[100];
    snprintf(words, sizeof words, "%s %s: a verified proof of %" PRIu64 " positions.",
             proof->claim == LG_CLAIM_DRAW ? "Neither side" : side,
             proof->claim == LG_CLAIM_HOLD ? "does not lose" : "wins", proof->size);
    if (proof->claim != LG_CLAIM_HOLD)
        pgn->result = proof->claim == LG_CLAIM_WIN ? lg_win_for(proof->prover) : LG_DRAWN;
    return lg_pgn_set_tag(pgn, "Event", "Proof", error) &&
           lg_pgn_set_tag(pgn, "Annotator", "Largesse", error) &&
           lg_pgn_add_comment(pgn->root, words, error);
}

lg_pgn *lg_proof_to_pgn(const lg_proof *proof, lg_tables *tables, int nesting, lg_error *error)
{
    if (!lg_proof_require_verified(proof, error))
        return NULL;
    author a = {proof, tables, lg_pgn_create(&proof->root, error)};
    if (a.pgn && introduce(proof, a.pgn, error) && add_lines(&a, a.pgn->root, nesting, error))
        return a.pgn;
    lg_pgn_destroy(a.pgn);
    return NULL;
}
