#include "cli/review_pool.h"
#include "session/names.h"
#include "json/coach.h"

enum { HABITUAL_GAMES = 2, NAMES_SHOWN = 12 };

typedef struct session {
    const cli_args *args;
    lg_habits habits;
    char *wanted;    /* the key of --player, or NULL */
    json_t *players; /* each name as it was first spelled, by its key */
    bool has_wanted_player;
} session;

static const char *name_in(const lg_pgn *pgn, lg_color color)
{
    const char *name = lg_pgn_get_tag(pgn, lg_side_title(color));
    return name && *name ? name : "?";
}

static bool is_wanted(const session *self, const lg_pgn *pgn, lg_color color)
{
    if (!self->wanted)
        return true;
    char *key = name_key(name_in(pgn, color));
    bool same = key && strcmp(key, self->wanted) == 0;
    free(key);
    return same;
}

static bool review_game(void *context, lg_coach *coach, review_pool_job *job, lg_error *error)
{
    const session *self = context;
    const cli_args *args = self->args;
    if (!is_wanted(self, job->pgn, LG_WHITE) && !is_wanted(self, job->pgn, LG_BLACK))
        return true;
    lg_review_request request = {
        .time_ms = (int64_t)(cli_number(args, "time") * 1000),
        .ratings = {(int)cli_integer(args, "white-rating"), (int)cli_integer(args, "black-rating")},
    };
    lg_review_read_ratings(job->pgn, request.ratings);
    return lg_review_game(coach, &job->game, &request, job->result, error);
}

/* Returns the spelling under which this player's games are counted. */
static const char *note_player(session *self, const char *name)
{
    char *key = name_key(name);
    if (key && !json_object_get(self->players, key))
        json_object_set_new(self->players, key, text_to_json(name));
    const char *spelling = json_string_value(json_object_get(self->players, key));
    free(key);
    return spelling ? spelling : name;
}

static bool print_exercises(const session *self, const review_pool_job *job,
                            const char *const players[2], lg_error *error)
{
    for (int ply = 0; ply < job->game.plies; ply++) {
        lg_exercise exercise;
        if (!players[job->game.positions[ply].turn] || !lg_exercise_of(job->result, ply, &exercise))
            continue;
        if (cli_given(self->args, "json"))
            cli_print_json(exercise_to_json(&exercise, cli_language(self->args)));
        else if (!cli_print_pgn(self->args, lg_exercise_to_pgn(&exercise, job->pgn, error), error))
            return false;
    }
    return true;
}

static bool is_by_player(const cli_args *args)
{
    return cli_given(args, "openings") || cli_given(args, "exercises");
}

static bool take_players_part(session *self, const review_pool_job *job, lg_error *error)
{
    const char *players[2];
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        const char *name = note_player(self, name_in(job->pgn, color));
        players[color] = is_wanted(self, job->pgn, color) ? name : NULL;
    }
    if (!players[LG_WHITE] && !players[LG_BLACK])
        return true;
    self->has_wanted_player = true;
    return cli_given(self->args, "exercises")
               ? print_exercises(self, job, players, error)
               : lg_habits_add(&self->habits, job->result, players, error);
}

static bool print_review(void *context, review_pool_job *job, lg_error *error)
{
    session *self = context;
    const cli_args *args = self->args;
    if (is_by_player(args))
        return take_players_part(self, job, error);
    if (cli_given(args, "json")) {
        cli_print_json(review_to_json(job->result, job->pgn, cli_language(args)));
        return true;
    }
    return cli_print_pgn(args, lg_review_to_pgn(job->result, job->pgn, error), error);
}

static void print_habit(const lg_habit *habit, lg_language language)
{
    char line[LG_HABIT_PLIES * LG_NUMBERED_SAN_SIZE + 1];
    char answer[LG_SAN_SIZE] = "";
    if (habit->refutation != LG_NO_MOVE)
        lg_move_to_san(&habit->lost, habit->refutation, language, answer);
    printf("%5d %8d  %s: %s?? %s\n", habit->games, habit->punished, habit->player,
           lg_line_to_san(&habit->start, habit->line, habit->length, language, line, sizeof line),
           answer);
}

static void print_habits(const cli_args *args, lg_habits *habits)
{
    bool as_json = cli_given(args, "json");
    lg_habits_rank(habits, HABITUAL_GAMES);
    cli_progress_end();
    if (!as_json)
        puts(habits->count ? "games punished  player: line proved to lose, and its refutation"
                           : "No opening line was proved to lose in more than one game.");
    for (size_t i = 0; i < habits->count; i++) {
        if (as_json)
            cli_print_json(habit_to_json(&habits->items[i], cli_language(args)));
        else
            print_habit(&habits->items[i], cli_language(args));
    }
}

static int refuse_player(const session *self)
{
    lg_error error;
    lg_error_set(&error, LG_ERROR_ILLEGAL, "no game has a player named \"%.60s\"",
                 cli_text(self->args, "player"));
    cli_progress_end();
    int status = cli_report_item(&error, cli_given(self->args, "json"));
    size_t shown = 0, count = json_object_size(self->players);
    for (void *at = json_object_iter(self->players); at && shown < NAMES_SHOWN;
         at = json_object_iter_next(self->players, at))
        fprintf(stderr, "%s%s", shown++ ? ", " : "The players are: ",
                json_string_value(json_object_iter_value(at)));
    if (count > 0)
        fprintf(stderr, count > shown ? " and %zu more\n" : "\n", count - shown);
    return status;
}

static void release(void *review) { lg_review_destroy(review); }

static int run(const cli_args *args)
{
    const char *player = cli_text(args, "player");
    if (player && !is_by_player(args))
        return cli_misuse(args, "--player goes with --openings or --exercises");
    if (cli_given(args, "openings") && cli_given(args, "exercises"))
        return cli_misuse(args, "choose only one of --openings and --exercises");
    session self = {.args = args, .wanted = player ? name_key(player) : NULL};
    if (player && !self.wanted)
        return cli_misuse(args, "--player must be text in UTF-8");
    self.players = json_object();
    review_pool_task task = {
        .doing = "reviewing",
        .reading = cli_pgn_options(args),
        .result_size = sizeof(lg_review),
        .work = review_game,
        .deliver = print_review,
        .release = release,
        .context = &self,
    };
    int status = review_pool_run(args, &task);
    if (player && !self.has_wanted_player)
        status = cli_interrupted() ? status : refuse_player(&self);
    else if (cli_given(args, "openings"))
        print_habits(args, &self.habits);
    json_decref(self.players);
    free(self.wanted);
    free(self.habits.items);
    return status;
}

static const cli_option options[] = {
    {"time", CLI_NUMBER, "SECONDS", "the time for each game", "1", 0.001, 1e6},
    {"openings", CLI_FLAG, NULL, "show only the opening lines that players keep losing by force"},
    {"exercises", CLI_FLAG, NULL, "write each missed win and losing move as an exercise"},
    {"player", CLI_TEXT, "NAME", "with either of those, only this player's"},
    {"white-rating", CLI_INTEGER, "N", "replaces the WhiteElo tag", .min = 1, .max = 4000},
    {"black-rating", CLI_INTEGER, "N", "replaces the BlackElo tag", .min = 1, .max = 4000},
    REVIEW_POOL_SKIP_OPTION,
    {0},
};

const cli_command review_command = {
    .name = "review",
    .operands = "FILE...",
    .summary = "find where games were won and lost, and write annotated PGN",
    .description = "In antichess it proves what it can, and marks the move that lost and each win "
                   "that was missed or thrown back. In chess, at odds or not, it judges moves by "
                   "an estimate of these two players' expected score, says how hard a good move "
                   "was to find at their rating, and shows the one that they could have found. A "
                   "game that names no variant "
                   "is chess, unless --variant is given. Each thread reviews one game at a time.",
    .example = "lichess.pgn > reviewed.pgn\nlichess.pgn --openings --player anna\n"
               "lichess.pgn --exercises --player anna > mine.pgn",
    .shared = CLI_RULES | CLI_LANG | CLI_ENCODING | CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
