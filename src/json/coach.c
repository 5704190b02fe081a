#include "json/coach.h"

#include <math.h>

json_t *value_to_json(lg_value value) { return json_string(lg_value_name(value)); }

json_t *variation_to_json(const lg_variation *line)
{
    return line_to_json(line->moves, line->length);
}

json_t *san_to_json(const lg_position *start, const lg_move *moves, int count, lg_language language)
{
    char text[LG_MAX_SOLUTION_LINE * LG_NUMBERED_SAN_SIZE + 1];
    return json_string(lg_line_to_san(start, moves, count, language, text, sizeof text));
}

json_t *ply_to_json(int ply) { return ply < 0 ? json_null() : json_integer(ply); }

/* Finely enough that a page which rounds again shows the percentage that the advice did. */
static double rounded(double share) { return round(share * 1e6) / 1e6; }

/* For White, as a graph has it. `centipawns` is null just where the value is proved. */
static json_t *standing_to_json(const lg_review_step *step)
{
    return json_pack("{s:b, s:f, s:o?}", "proved", !step->evaluated, "expected",
                     rounded(step->expected), "centipawns",
                     step->evaluated ? json_integer(step->centipawns) : NULL);
}

static json_t *better_move_to_json(const lg_position *position, const lg_better_move *better,
                                   lg_language language)
{
    return json_joined(
        named_move_to_json(position, better->line.moves[0], language),
        json_pack("{s:o, s:f, s:f, s:s, s:i}", "line", variation_to_json(&better->line),
                  "probability", rounded(better->probability), "found", rounded(better->found),
                  "difficulty", lg_difficulty_name(better->difficulty), "rating", better->rating));
}

static json_t *reviewed_move_to_json(const lg_review *review, int ply, lg_language language)
{
    const lg_review_step *step = &review->steps[ply];
    const lg_variation *best = lg_review_best(step);
    lg_value after = lg_value_flipped(lg_verdict_value(&step[1].verdict));
    json_t *object = json_joined(
        named_move_to_json(&review->game->positions[ply], review->game->moves[ply], language),
        json_pack("{s:o, s:o, s:o, s:s?, s:o}", "before",
                  value_to_json(lg_verdict_value(&step->verdict)), "after", value_to_json(after),
                  "best", move_to_json(lg_variation_move(best, 0)), "mark",
                  lg_mark_name(step->mark), "white", standing_to_json(&step[1])));
    lg_exercise exercise;
    if (lg_exercise_of(review, ply, &exercise))
        json_object_set_new(object, "exercise", exercise_to_json(&exercise, language));
    bool swings = lg_review_swings(review, ply);
    json_object_set_new(object, "swing", json_boolean(swings));
    if (step->mark || swings) {
        json_object_set_new(object, "line", variation_to_json(best));
        json_object_set_new(object, "refutation", variation_to_json(lg_review_best(&step[1])));
    }
    const lg_better_move *better = lg_review_better_move(review, ply);
    if (better)
        json_object_set_new(object, "better",
                            better_move_to_json(&review->game->positions[ply], better, language));
    return object;
}

json_t *review_to_json(const lg_review *review, const lg_pgn *original, lg_language language)
{
    const lg_position *start = review->game->positions;
    json_t *plies = json_array();
    json_t *tags = json_object();
    for (int ply = 0; ply < review->game->plies; ply++)
        json_array_append_new(plies, reviewed_move_to_json(review, ply, language));
    for (int i = 0; original && i < original->tag_count; i++)
        json_object_set_new(tags, original->tags[i].name, text_to_json(original->tags[i].value));
    json_t *ratings =
        review->ratings[LG_WHITE] == 0
            ? NULL
            : json_pack("{s:i, s:i, s:b, s:f}", "white", review->ratings[LG_WHITE], "black",
                        review->ratings[LG_BLACK], "assumed", review->ratings_assumed, "expected",
                        rounded(lg_review_start_score(review)));
    return json_pack("{s:s, s:s, s:o, s:o, s:o, s:o, s:o?, s:o}", "variant",
                     lg_variant_name(start->rules.variant), "stalemate",
                     lg_stalemate_name(start->rules.stalemate), "start", fen_to_json(start), "tags",
                     tags, "white", standing_to_json(review->steps), "losing_ply",
                     ply_to_json(review->losing_ply), "ratings", ratings, "plies", plies);
}

json_t *habit_to_json(const lg_habit *habit, lg_language language)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:i, s:i}", "player",
                     text_to_json(habit->player), "start", fen_to_json(&habit->start), "line",
                     line_to_json(habit->line, habit->length), "san",
                     san_to_json(&habit->start, habit->line, habit->length, language), "fen",
                     fen_to_json(&habit->lost), "refutation", move_to_json(habit->refutation),
                     "games", habit->games, "punished", habit->punished);
}

json_t *puzzle_to_json(const lg_puzzle *puzzle, lg_language language)
{
    const lg_position *position = &puzzle->position;
    json_t *themes = json_array();
    for (int theme = 0; theme < LG_THEME_COUNT; theme++)
        if (puzzle->themes >> theme & 1)
            json_array_append_new(themes, json_string(lg_theme_name((lg_theme)theme)));
    return json_pack("{s:o, s:s, s:s, s:o, s:o, s:o, s:i, s:o, s:b}", "fen", fen_to_json(position),
                     "variant", lg_variant_name(position->rules.variant), "stalemate",
                     lg_stalemate_name(position->rules.stalemate), "solutions",
                     line_to_json(puzzle->solutions, puzzle->solution_count), "line",
                     variation_to_json(&puzzle->line), "san",
                     san_to_json(position, puzzle->line.moves, puzzle->line.length, language),
                     "grade", puzzle->grade, "themes", themes, "missed", puzzle->missed);
}

json_t *exercise_to_json(const lg_exercise *exercise, lg_language language)
{
    return json_joined(puzzle_to_json(&exercise->puzzle, language),
                       json_pack("{ss}", "aim", exercise->is_hold ? "hold" : "win"));
}

json_t *attempt_to_json(const lg_position *position, const lg_verdict *verdict, lg_value aim,
                        lg_language language)
{
    const char *word = verdict->least >= aim ? "right" : verdict->most < aim ? "wrong" : "unknown";
    return json_pack("{s:s, s:o, s:o, s:o, s:o}", "verdict", word, "value",
                     value_to_json(lg_verdict_value(verdict)), "reply",
                     move_to_json(lg_variation_move(&verdict->line, 1)), "line",
                     variation_to_json(&verdict->line), "san",
                     san_to_json(position, verdict->line.moves, verdict->line.length, language));
}
