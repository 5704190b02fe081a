/* What `solve` and `jobs` share: a solver with its tablebases, and a request from the command line.
 */
#pragma once

#include "base/array.h"
#include "cli/cli.h"

#include <largesse/book.h>
#include <largesse/proof.h>
#include <largesse/solver.h>
#include <largesse/tables.h>

typedef struct desk {
    const cli_args *args;
    lg_position position;
    lg_tables *tables;
    lg_solver *solver;
    lg_solve_request request;
    LG_ARRAY(lg_steering) steering;
    int64_t start_ms;
    bool is_in_book;
    bool is_unsaved;      /* the checkpoint could not be written */
    lg_solve_stage stage; /* how far the search has come */
} desk;

/* The options that desk_open() reads. */
#define DESK_OPTIONS                                                                               \
    {"no-book", CLI_FLAG, .help = "use neither the book nor the results of earlier runs"},         \
        {"no-tables", CLI_FLAG, .help = "use no endgame tables"},                                  \
    {                                                                                              \
        "guide", CLI_TEXT, "FILE", "a network that replaces the built-in guide, or mobility",      \
            .choices = "mobility"                                                                  \
    }

/* The options that desk_read_steering() reads. */
#define STEERING_OPTIONS                                                                           \
    {"steer", CLI_TEXT, "MOVES", .help = "a line to try first; may be given several times"},       \
    {                                                                                              \
        "steer-file", CLI_PATH, "PGN", .help = "the same for games with variations"                \
    }

/* The request starts with progress and Ctrl-C. Close the desk even if this fails. */
bool desk_open(desk *self, const cli_args *args, const lg_position *position, lg_error *error);
void desk_close(desk *self);

bool desk_read_steering(desk *self, lg_error *error);
bool desk_steer(desk *self, const lg_position *position, lg_move move, lg_error *error);

/* Narrows the request to whether `color` wins. */
void desk_ask_about(desk *self, lg_color color);

/* Sets the request's limit from a number of seconds; 0 sets none. */
void desk_limit_time(desk *self, double seconds);

/* Sets a checkpoint of the program's own. It only saves time, so one that is unfit is just
 * reported. */
void desk_resume_from(desk *self, const char *checkpoint);

/* Lets the solver build on a stored win, if it is one and holds. `winner` may be NULL. */
bool desk_add_lemma(desk *self, const char *path, const lg_position *root, lg_color *winner,
                    lg_error *error);

/* Whether the solution says all that the request asks. */
bool desk_is_answered(const desk *self, const lg_solution *solution);

/* lg_solve(), building the small tablebases first unless a short search does without them. */
bool desk_solve(desk *self, lg_solution *solution, lg_error *error);

/* For a person, or as JSON. */
void desk_print(const desk *self, const lg_solution *solution);
