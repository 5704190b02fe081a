/* Reading a player's lines: with editing, history and completion at a terminal. */
#pragma once

#include <largesse/san.h>

enum { PROMPT_LINE_SIZE = 4200, MAX_COMPLETIONS = LG_MAX_MOVES + 32 };

typedef struct prompt {
    struct editline *editor; /* NULL when the input is no terminal */
    struct history *history;
    char label[64];
    int completion_count; /* the words that Tab offers */
    char completions[MAX_COMPLETIONS][LG_SAN_SIZE];
    char line[PROMPT_LINE_SIZE];
} prompt;

void prompt_open(prompt *self);
void prompt_close(prompt *self);

void prompt_offer(prompt *self, const char *word);

/* The line without outer spaces, or NULL on Ctrl-C and at the end. It then forgets the offers. */
const char *prompt_read(prompt *self, const char *label);
