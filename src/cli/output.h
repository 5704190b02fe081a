/* Results on stdout; errors and progress on stderr. */
#pragma once

#include "json/values.h"

/* Prints the error and returns the exit status: CLI_INTERRUPTED if cancelled, else CLI_FAILED. */
int cli_report(const lg_error *error);

/* Prints "largesse: <your words>" and returns CLI_FAILED. */
__attribute__((format(printf, 1, 2))) int cli_fail(const char *format, ...);

/* The same, as a listener for warnings. */
void cli_warn(void *context, const char *message);

/* The same for one bad item among many, which with `as_json` leaves {error} in its place. */
int cli_report_item(const lg_error *error, bool as_json);

/* Prints one line, flushes it and takes the reference. Returns as cli_flush() does. */
bool cli_print_json(json_t *value);

/* False once stdout is closed or full: stop working then. The program reports it as it ends. */
bool cli_flush(void);

/* The exit status of a command that returned `status`, once its output has been delivered. */
int cli_finish_output(int status);

/*
 * Shows how far long work has come. Call it as often as you like, from any thread: a terminal gets
 * one line that is redrawn, a log gets a line every few seconds, and quick work shows nothing.
 */
__attribute__((format(printf, 1, 2))) void cli_progress(const char *format, ...);

/* Progress as "3 of 10", in the form of a callback. */
void cli_show_count(uint64_t done, uint64_t total);

/* Wipes that line, before you print to a terminal yourself. The functions above do it for you. */
void cli_progress_end(void);
