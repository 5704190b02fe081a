#include "protocol/best_lines.h"

#include "base/compiler.h"
#include "protocol/findings.h"

#include <string.h>

/* A search that is cut short reports only its best line, which may have had another rank. */
void best_lines_place(best_lines *self, const lg_line *line)
{
    int place = lg_min(line->rank - 1, self->count), old = place;
    while (old < self->count && self->lines[old].moves[0] != line->moves[0])
        old++;
    if (old == self->count && self->count < self->wanted)
        self->count++;
    old = lg_min(old, self->count - 1);
    memmove(&self->lines[place + 1], &self->lines[place], (size_t)(old - place) * sizeof *line);
    self->lines[place] = *line;
}

static json_t *scored_line_to_json(const lg_line *line)
{
    const lg_score *score = &line->score;
    int mate = moves_to_mate(score);
    return json_pack("{s:o, s:o, s:i, s:o, s:b, s:[iii], s:i}", "move",
                     move_to_json(line->length ? line->moves[0] : LG_NO_MOVE), "line",
                     line_to_json(line->moves, line->length), "score", score->centipawns, "mate",
                     mate ? json_integer(mate) : json_null(), "decided", score->decided, "wdl",
                     score->win, score->draw, score->loss, "depth", line->depth);
}

json_t *best_lines_to_json(const best_lines *self, const lg_game *game)
{
    const lg_line *best = &self->lines[0];
    json_t *lines = json_array(), *answer = scored_line_to_json(best);
    for (int i = 0; i < self->count; i++)
        json_array_append_new(lines, scored_line_to_json(&self->lines[i]));
    json_object_update_new(answer,
                           json_pack("{s:I, s:f, s:o, s:s}", "nodes", (json_int_t)best->nodes,
                                     "time", (double)best->time_ms / 1000, "lines", lines, "result",
                                     lg_result_name(lg_game_outcome(game).result)));
    return answer;
}
