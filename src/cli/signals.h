/* Ctrl-C, a closed terminal and a closed pipe. */
#pragma once

#include <largesse/base.h>

/* A closed pipe or an overlarge file becomes a failed write, and Ctrl-C ends with a message. */
void cli_signals_init(void);

/*
 * From now on Ctrl-C (or SIGTERM) only asks the work to stop, and a second one ends the program.
 * A closed terminal (SIGHUP) asks too. Each interrupts a read or a sleep that is waiting.
 */
lg_cancel cli_catch_interrupt(void);

/* The same, but a waiting write is finished whole, and standard input comes to its end. */
void cli_catch_interrupt_as_filter(void);

bool cli_interrupted(void);

/* For an interactive command, in which Ctrl-C stops only the step in hand. */
void cli_clear_interrupt(void);
