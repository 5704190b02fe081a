#include "cli/engine/own_engine.h"

#include "cli/library.h"
#include "cli/shared_options.h"
#include "cli/tablebases.h"
#include "protocol/findings.h"

#include <stdlib.h>

bool own_engine_open(own_engine *self, const cli_args *args, lg_rules rules, lg_error *error)
{
    const lg_tb_set *tablebases = cli_tablebases(args, error);
    if (!tablebases)
        return false;
    lg_engine_options *options = &self->options;
    options->threads = cli_threads(args, options->threads);
    options->hash_mb = cli_hash_mb(args, options->hash_mb);
    options->tables = lg_tb_set_ready(tablebases, rules);
    self->engine = lg_engine_create(options, error);
    if (self->engine)
        lg_engine_use_library(self->engine, cli_library(args));
    return self->engine != NULL;
}

void own_engine_close(own_engine *self) { lg_engine_destroy(self->engine); }

char *score_in_words(const lg_score *score, char text[SCORE_TEXT_SIZE])
{
    const char *verb = score->centipawns > 0 ? "wins" : "loses";
    int moves = abs(moves_to_mate(score));
    if (!score->decided || score->centipawns == 0)
        snprintf(text, SCORE_TEXT_SIZE, "%+.2f", score->centipawns / 100.0);
    else if (moves)
        snprintf(text, SCORE_TEXT_SIZE, "%s in %d", verb, moves);
    else
        snprintf(text, SCORE_TEXT_SIZE, "%s", verb);
    return text;
}

char *outcome_in_words(lg_outcome outcome, char *text, size_t size)
{
    static const char *const results[] = {
        [LG_ONGOING] = "The game goes on",
        [LG_WHITE_WINS] = "White wins",
        [LG_BLACK_WINS] = "Black wins",
        [LG_DRAWN] = "The game is drawn",
    };
    static const char *const reasons[] = {
        [LG_REASON_NONE] = "",
        [LG_REASON_NO_PIECES] = ", with no men left",
        [LG_REASON_KING_CAPTURED] = ", having lost the king",
        [LG_REASON_CHECKMATE] = " by checkmate",
        [LG_REASON_STALEMATE] = " by stalemate",
        [LG_REASON_DEAD] = ": neither side can win",
        [LG_REASON_FIFTY_MOVES] = ": fifty moves have passed with no capture or pawn move",
        [LG_REASON_REPETITION] = " by threefold repetition",
    };
    snprintf(text, size, "%s%s.", results[outcome.result], reasons[outcome.reason]);
    return text;
}
