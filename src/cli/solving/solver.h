/* What `solve` and `jobs` share: a solver with its tablebases, and a request from the command line.
 */
#pragma once

#include "cli/cli.h"
#include "solver/search.h"

#include <largesse/book.h>
#include <largesse/proof.h>
#include <largesse/solver.h>
#include <largesse/tables.h>

typedef struct cli_solver {
    const cli_args *args;
    lg_position position;
    const char *title; /* for its status, in place of --moves; or NULL */
    lg_tables *tables;
    lg_solver *solver;
    lg_solve_request request;
    lg_steering_list steering;
    int64_t start_ms;
    struct long_search *long_search; /* once a search with a checkpoint has begun */
    struct adviser *adviser;         /* for such a search; or NULL */
    bool is_in_book;
    bool builds_five_men;
    /* The value under the other fifty-move rule, once cli_solver_try_other_rule() knows it. */
    lg_value other_value;
    bool is_unsaved;      /* the checkpoint could not be written */
    lg_solve_stage stage; /* how far the search has come */
} cli_solver;

/* The options that cli_solver_open() reads. */
#define SOLVER_OPTIONS                                                                             \
    {"no-book", CLI_FLAG, .help = "use neither the book, the library nor earlier runs"},           \
        {"no-tables", CLI_FLAG, .help = "use no tablebases"},                                      \
    {                                                                                              \
        "guide", CLI_TEXT, "FILE", "a network that replaces the built-in guide, or",               \
            .choices = "mobility"                                                                  \
    }

/* The options that cli_solver_read_steering() reads. */
#define STEERING_OPTIONS                                                                           \
    {"steer", CLI_TEXT, "MOVES", .help = "a line to try first; may be given several times"},       \
    {                                                                                              \
        "steer-file", CLI_PATH, "PGN", .help = "the same for games with variations"                \
    }

/* The request starts with progress and Ctrl-C. Close it even if this fails. */
bool cli_solver_open(cli_solver *self, const cli_args *args, const lg_position *position,
                     lg_library *library, lg_error *error);
void cli_solver_close(cli_solver *self);

bool cli_solver_read_steering(cli_solver *self, lg_error *error);
bool cli_solver_steer(cli_solver *self, const lg_position *position, lg_move move, lg_error *error);

/* Lets the search lean on five-man tablebases, which are built as it comes to want them. */
void cli_solver_use_five_men(cli_solver *self);

/* Lets the engine choose the attacker's move in each position that has had so many nodes. */
bool cli_solver_use_adviser(cli_solver *self, uint64_t least_work, lg_error *error);

/* Narrows the request to whether `color` wins. */
void cli_solver_ask_about(cli_solver *self, lg_color color);

/* Sets the request's limit from a number of seconds; 0 sets none. */
void cli_solver_limit_time(cli_solver *self, double seconds);

/* Sets a checkpoint of the program's own. It only saves time, so one that is unfit is just
 * reported. */
void cli_solver_resume_from(cli_solver *self, const char *checkpoint);

/* Whether a win from `root` is one from `position`, under its rules and with its clock. */
bool cli_win_serves(const lg_position *root, const lg_position *position);

/* The stored proof, verified, if it is of such a win. */
lg_proof *cli_solver_load_win(cli_solver *self, const char *path, const lg_position *position,
                              lg_error *error);

/* Whether the solution says all that the request asks. */
bool cli_solver_is_answered(const cli_solver *self, const lg_solution *solution);

/* lg_solve(), building the small tablebases first unless a short search does without them. */
bool cli_solver_solve(cli_solver *self, lg_solution *solution, lg_error *error);

/* Finds, by a short search, whether the fifty-move rule decides a solution's value. */
void cli_solver_try_other_rule(cli_solver *self, const lg_solution *solution);

/* For a person, or as JSON. */
void cli_solver_print(const cli_solver *self, const lg_solution *solution);
