/* A review as annotated PGN. Only estimates are written as [%eval]; proofs are put in words. */
#include "coach/review.h"

#include "coach/annotate.h"
#include "notation/pgn_tree.h"

#include <math.h>
#include <stdlib.h>

enum { DECIDED_CENTIPAWNS = 9900 };

/* Anyone's evaluation, and each sentence that this file writes on the main line. */
#define SIDE "(White|Black)"
static const char stale[] =
    "\\[%eval [^][]*]"
    "|Proved: " SIDE " is now lost by force\\. "
    "(Whether another move holds is unknown|The position was drawn)\\."
    "|Proved: " SIDE " had a forced win"
    "(, and is now lost|, and now a draw|\\. Whether this wins is unknown)\\."
    "|(An opinion, not proved: )?" SIDE "'s expected score falls from [0-9]+% to [0-9]+%\\."
    "|A good move was [a-z ]+ to find: (about|under) [0-9]+% of players rated [0-9]+ play one\\."
    "|(Moves are judged by the estimated score of|Chances are for) "
    "players rated -?[0-9]+ and -?[0-9]+"
    "( \\(assumed, to make the start fair\\))?\\. White starts at [0-9]+%\\."
    "|" SIDE " was lost by force from move [0-9]+\\.";

static int glyph_of(lg_mark mark)
{
    switch (mark) {
    case LG_MARK_PLAIN: /* a swing */
    case LG_MARK_DOUBTFUL:
    case LG_MARK_INACCURACY: return LG_GLYPH_DUBIOUS;
    case LG_MARK_MISSED_WIN:
    case LG_MARK_MISTAKE: return LG_GLYPH_MISTAKE;
    default: return LG_GLYPH_BLUNDER;
    }
}

static bool explain(const lg_review_step *step, lg_pgn_node *node, lg_error *error)
{
    lg_color mover = node->parent->position.turn;
    const char *name = lg_side_title(mover);
    double flip = mover == LG_WHITE ? 0 : 1;
    switch (step->mark) {
    case LG_MARK_LOSING:
        return lg_annotate(node, error, "Proved: %s is now lost by force. %s", name,
                           step->evaluated ? "Whether another move holds is unknown."
                                           : "The position was drawn.");
    case LG_MARK_RETURNED_WIN:
        return lg_annotate(node, error, "Proved: %s had a forced win, and is now lost.", name);
    case LG_MARK_MISSED_WIN:
        return lg_annotate(node, error, "Proved: %s had a forced win, and now a draw.", name);
    case LG_MARK_DOUBTFUL:
        return lg_annotate(node, error,
                           "Proved: %s had a forced win. Whether this wins is unknown.", name);
    default:
        return lg_annotate(node, error, "%s%s's expected score falls from %.0f%% to %.0f%%.",
                           step->mark ? "" : "An opinion, not proved: ", name,
                           100 * fabs(flip - step[0].expected),
                           100 * fabs(flip - step[1].expected));
    }
}

/* Adds a line as a variation from where it leaves the game. */
static bool add_variation(lg_pgn *pgn, lg_pgn_node *node, const lg_variation *line,
                          const char *words, lg_error *error)
{
    int ply = 0;
    for (; node->next && node->next->move == lg_variation_move(line, ply); ply++)
        node = node->next;
    if (ply == line->length)
        return true;
    /* Where the game stopped short, as by resignation, the variation repeats its last move. */
    bool repeats = !node->next;
    lg_pgn_node *fork = repeats ? node->parent : node;
    lg_move move = repeats ? node->move : line->moves[ply];
    for (const lg_pgn_node *other = fork->next->alternative; other; other = other->alternative)
        if (other->move == move)
            return true;
    int rest = ply + !repeats;
    lg_pgn_node *first = lg_pgn_add_move(pgn, fork, move, error);
    return first && lg_pgn_add_comment(first, words, error) &&
           lg_pgn_add_line(pgn, first, line->moves + rest, line->length - rest, error);
}

/* Its line comes first, and so takes the engine's place if they begin alike. */
static bool add_better(lg_pgn *pgn, const lg_better_move *better, lg_pgn_node *node,
                       lg_error *error)
{
    static const char *const difficulties[] = {"easy", "not so easy", "hard", "very hard"};
    bool is_rare = better->found < 0.01;
    return lg_annotate(node, error,
                       "A good move was %s to find: %s %.0f%% of players rated %d play one.",
                       difficulties[better->difficulty], is_rare ? "under" : "about",
                       is_rare ? 1 : 100 * better->found, better->rating) &&
           add_variation(pgn, node->parent, &better->line,
                         "The good move that such players choose most.", error);
}

static bool mark_move(lg_pgn *pgn, const lg_review *review, lg_pgn_node *node, lg_error *error)
{
    const lg_review_step *step = &review->steps[node->ply - 1];
    const lg_better_move *better = lg_review_better_move(review, node->ply - 1);
    const char *words = step->evaluated                 ? "The engine's choice, not proved."
                        : step->verdict.least == LG_WIN ? "The proved win."
                                                        : "The proved draw.";
    return lg_pgn_add_glyph(node, glyph_of(step->mark), error) && explain(step, node, error) &&
           (!better || add_better(pgn, better, node, error)) &&
           add_variation(pgn, node->parent, lg_review_best(step), words, error);
}

static bool introduce(const lg_review *review, lg_pgn_node *root, lg_error *error)
{
    const lg_game *game = review->game;
    bool is_chess = root->position.rules.variant == LG_CHESS;
    if (review->ratings[LG_WHITE] &&
        !lg_annotate(root, error, "%s players rated %d and %d%s. White starts at %.0f%%.",
                     is_chess ? "Moves are judged by the estimated score of" : "Chances are for",
                     review->ratings[LG_WHITE], review->ratings[LG_BLACK],
                     review->ratings_assumed ? " (assumed, to make the start fair)" : "",
                     100 * lg_review_start_score(review)))
        return false;
    if (review->losing_ply < 0)
        return true;
    const lg_position *position = &game->positions[review->losing_ply];
    return lg_annotate(root, error, "%s was lost by force from move %d.",
                       lg_side_title(position->turn), position->fullmove_number);
}

/* `after` is the position that a marked move led to. */
static bool add_refutation(lg_pgn *pgn, const lg_review_step *after, lg_pgn_node *node,
                           lg_error *error)
{
    if (node->position.rules.variant == LG_CHESS)
        return add_variation(pgn, node, &after->advice, "The engine's line, not proved.", error);
    return after->evaluated ||
           add_variation(pgn, node, &after->verdict.line, "The proof's main line.", error);
}

static bool annotate_moves(const lg_review *review, lg_pgn *pgn, lg_error *error)
{
    for (lg_pgn_node *node = pgn->root->next; node; node = node->next) {
        const lg_review_step *step = &review->steps[node->ply - 1];
        double pawns =
            fmin(DECIDED_CENTIPAWNS, fmax(-DECIDED_CENTIPAWNS, step[1].centipawns)) / 100;
        if ((step[1].evaluated && !lg_annotate(node, error, "[%%eval %.2f]", pawns)) ||
            ((step->mark || lg_review_swings(review, node->ply - 1)) &&
             !mark_move(pgn, review, node, error)))
            return false;
    }
    for (lg_pgn_node *node = pgn->root->next; node; node = node->next) {
        const lg_review_step *step = &review->steps[node->ply - 1];
        if (step->mark && !add_refutation(pgn, &step[1], node, error))
            return false;
    }
    return true;
}

lg_pgn *lg_review_to_pgn(const lg_review *review, const lg_pgn *original, lg_error *error)
{
    lg_pgn *pgn = lg_pgn_from_game(review->game, error);
    if (pgn && original)
        pgn->result = original->result;
    if (pgn && lg_annotate_tags(pgn, original, NULL, error) &&
        lg_annotate_inherit(pgn, original, stale, error) && introduce(review, pgn->root, error) &&
        annotate_moves(review, pgn, error))
        return pgn;
    lg_pgn_destroy(pgn);
    return NULL;
}
