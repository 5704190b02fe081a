#include "json/study.h"
#include "cli/help.h"
#include "cli/review_pool.h"
#include "cli/tablebases.h"
#include "notation/piece_list.h"
#include "tablebase/estimate.h"

enum {
    MAX_TWINS = 25, /* b) to z) */
    INDENT = 2,
    /* Five-man tablebases are built unasked if they take at most so many times --time. */
    BUILDING_FACTOR = 10,
};

/* The diagram's position, or a twin of it. */
typedef struct phase {
    lg_position start;
    char twin[LG_MAX_PIECE_LIST + sizeof "b) "]; /* empty for the diagram */
    lg_study_report report;
} phase;

typedef LG_ARRAY(phase) phases;

static void show_stage(void *context, const char *stage)
{
    (void)context;
    cli_progress("%s", stage);
}

static bool may_build(void *context, lg_tables *tables, lg_class key)
{
    const cli_args *args = context;
    double seconds = lg_family_estimate_of(tables, key).core_seconds;
    bool allowed = cli_given(args, "tables")
                       ? cli_integer(args, "tables") == LG_TABLES_MAX_MEN
                       : seconds <= BUILDING_FACTOR * cli_number(args, "time");
    cli_announce_table(tables, key);
    if (!allowed)
        cli_fail("it goes on without; --tables 5 builds them");
    return allowed;
}

static bool read_options(const cli_args *args, lg_game *intended, lg_error *error)
{
    const char *solution = cli_text(args, "solution");
    lg_position position;
    return cli_position(args, &position, error) && lg_game_init(intended, &position, error) &&
           (!solution || lg_game_play_text(intended, solution, cli_language(args), error));
}

static bool read_stipulation(const cli_args *args, const lg_pgn *pgn, lg_stipulation *stipulation,
                             lg_error *error)
{
    *stipulation = (lg_stipulation){.aim = LG_WIN};
    if (pgn && !lg_stipulation_of(pgn, stipulation, error) && !cli_given(args, "aim"))
        return false;
    if (cli_given(args, "fifty-moves"))
        stipulation->fifty_moves_off = cli_fifty_moves_off(args);
    return !cli_given(args, "aim") ||
           lg_stipulation_read_aim(stipulation, cli_text(args, "aim"), error);
}

/* Semicolons part the twins of one text. */
static bool add_twins(const cli_args *args, const char *text, phases *all, lg_error *error)
{
    for (size_t length; *(text += strspn(text, "; ")); text += length) {
        length = strcspn(text, ";");
        size_t letter = text[1] == ')' ? 2 + strspn(text + 2, " ") : 0;
        phase twin = {.start = all->items[0].start};
        lg_setup setup = lg_position_setup(&twin.start);
        if (all->count > MAX_TWINS || length > LG_MAX_PIECE_LIST)
            return lg_fail(error, LG_ERROR_LIMIT, "a study has at most %d twins, of %d bytes each",
                           MAX_TWINS, LG_MAX_PIECE_LIST);
        snprintf(twin.twin, sizeof twin.twin, "%c) %.*s", 'a' + (int)all->count,
                 (int)(length - letter), text + letter);
        if (!lg_setup_apply_twin(&setup, twin.twin + sizeof "b)", cli_language(args), error) ||
            lg_position_from_setup(&twin.start, twin.start.rules, &setup, error) != LG_SETUP_OK)
            return lg_fail_within(error, "the twin %.60s", twin.twin);
        if (!LG_ARRAY_PUSH(all, twin, error))
            return false;
    }
    return true;
}

static bool list_phases(const cli_args *args, const review_pool_job *job, phases *all,
                        lg_error *error)
{
    const char *twins = job->pgn ? lg_pgn_get_tag(job->pgn, "Twins") : NULL;
    bool ok = LG_ARRAY_PUSH(all, (phase){.start = job->game.positions[0]}, error) &&
              (!twins || add_twins(args, twins, all, error));
    for (int i = 0; ok && (twins = cli_repeated(args, "twin", i)); i++)
        ok = add_twins(args, twins, all, error);
    return ok;
}

static bool check(void *context, lg_coach *coach, review_pool_job *job, lg_error *error)
{
    const cli_args *args = context;
    phases *all = job->result;
    lg_study_order order = {.request = {.time_ms = (int64_t)(cli_number(args, "time") * 1000),
                                        .on_progress = show_stage,
                                        .context = context},
                            .may_build = may_build};
    bool ok = (job->pgn || read_options(args, &job->game, error)) &&
              read_stipulation(args, job->pgn, &order.stipulation, error) &&
              list_phases(args, job, all, error);
    for (size_t i = 0; ok && i < all->count; i++) {
        phase *each = &all->items[i];
        order.request.intended = i ? &(lg_game){.positions = &each->start} : &job->game;
        ok = lg_study_report_on(coach, &order, &each->report, error) ||
             (i && lg_fail_within(error, "the twin %.60s", each->twin));
    }
    return ok;
}

static json_t *phase_to_json(const cli_args *args, const phase *each)
{
    lg_tables *tables = cli_tables(args, each->start.rules.stalemate, NULL);
    return study_to_json(&each->report, tables, cli_language(args));
}

static void print_json(const cli_args *args, const phases *all)
{
    json_t *twins = json_array();
    for (const phase *each = all->items + 1; each < all->items + all->count; each++)
        json_array_append_new(twins,
                              json_joined(json_pack("{so}", "twin", text_to_json(each->twin)),
                                          phase_to_json(args, each)));
    json_t *study = phase_to_json(args, all->items);
    if (all->count > 1)
        json_object_set(study, "twins", twins);
    json_decref(twins);
    cli_print_json(study);
}

static bool print_magazine(const cli_args *args, const lg_pgn *original, const phases *all,
                           lg_error *error)
{
    lg_buffer text = {0};
    lg_study_print_diagram(&text, &all->items[0].report, original, cli_language(args));
    fputs(lg_buffer_text(&text), stdout);
    for (size_t i = 1; i < all->count; i++)
        puts(all->items[i].twin);
    for (size_t i = 0; i < all->count && !text.failed; i++) {
        printf(all->count > 1 ? "\n%c)\n" : "\n", 'a' + (int)i);
        lg_buffer_clear(&text);
        lg_study_print_solution(&text, &all->items[i].report, cli_language(args));
        char *rest = (char *)lg_buffer_text(&text);
        for (const char *paragraph; *rest && (paragraph = strsep(&rest, "\n")) && rest;)
            cli_print_wrapped(paragraph, 0, INDENT);
    }
    putchar('\n');
    bool ok = !text.failed || lg_fail_memory(error);
    lg_buffer_destroy(&text);
    return ok;
}

static bool print_study(void *context, review_pool_job *job, lg_error *error)
{
    const cli_args *args = context;
    const phases *all = job->result;
    if (cli_given(args, "json")) {
        print_json(args, all);
        return true;
    }
    if (cli_given(args, "magazine"))
        return print_magazine(args, job->pgn, all, error);
    bool ok = true;
    for (size_t i = 0; ok && i < all->count; i++)
        ok = cli_print_pgn(args,
                           lg_study_report_to_pgn(&all->items[i].report, job->pgn,
                                                  i ? all->items[i].twin : NULL, cli_language(args),
                                                  error),
                           error);
    return ok;
}

static void release(void *result)
{
    phases *all = result;
    for (size_t i = 0; i < all->count; i++)
        lg_study_report_destroy(&all->items[i].report);
    free(all->items);
}

static int run(const cli_args *args)
{
    bool from_files = args->operand_count > 0;
    lg_error error;
    if (from_files == cli_position_given(args) || (from_files && cli_given(args, "solution")))
        return cli_misuse(args, "give either a PGN file or a position, such as --fen FEN");
    if (!read_stipulation(args, NULL, &(lg_stipulation){0}, &error))
        return cli_misuse(args, "--aim: %s", error.message);
    review_pool_task task = {
        .doing = "checking studies",
        .reading = cli_pgn_options(args),
        .game_count = !from_files,
        .one_at_a_time = true,
        .result_size = sizeof(phases),
        .work = check,
        .deliver = print_study,
        .release = release,
        .context = (void *)args,
    };
    task.reading.rules = cli_rules(args);
    return review_pool_run(args, &task);
}

static const cli_option options[] = {
    {"solution", CLI_TEXT, "MOVES", "the solution that the composer intends"},
    {"aim", CLI_TEXT, "AIM", "in place of the PGN's Aim or result: \"win in N\",",
     .choices = "win draw"},
    {"twin", CLI_TEXT, "CHANGE",
     .help = "also check a twin, such as Kb1-c2; may be given several times"},
    {"magazine", CLI_FLAG, .help = "print the diagram and its solution, in place of PGN"},
    {"time", CLI_NUMBER, "SECONDS", "the most to search each study", "60", 0.001, 1e7},
    {"tables", CLI_INTEGER, "MEN", "5 builds five-man tables whatever they cost, and 4 never",
     .min = 4, .max = 5},
    REVIEW_POOL_SKIP_OPTION,
    {0},
};

const cli_command study_command = {
    .name = "study",
    .operands = "[FILE...]",
    .summary = "check whether a composed study is sound",
    .description =
        "It finds the key, cooks, duals along the main line, the tries with their "
        "refutations and the set play, tries the other rules, and writes annotated PGN. A "
        "file's main line is the intended solution; a game that names no variant is "
        "antichess.",
    .example = "--fen '8/8/p7/8/8/8/7P/8 w - - 0 1'\nmy-studies.pgn > checked.pgn\n"
               "--pieces 'White: Kb1, Bf6, Se5; Black: Ka4' --fifty-moves off --magazine",
    .shared =
        CLI_POSITION | CLI_FIFTY | CLI_ENCODING | CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
