/* The arguments of UCI commands, read from strings. Nothing here touches an engine. */
#pragma once

#include "protocol/thinker.h"

/* "startpos moves e2e4" or "fen ... moves ...". Only on success is `game` initialised. */
bool uci_parse_position(const char *text, lg_rules rules, lg_game *game, lg_error *error);

typedef struct uci_go {
    search_request request;
    bool infinite;
    int perft_depth; /* count lines instead of searching, or 0 */
} uci_go;

/* A client waits for a move whatever it sent, so `go` is usable even after a failure. */
bool uci_parse_go(const char *text, const lg_position *position, uci_go *go, lg_error *error);

typedef struct uci_option {
    char name[64];
    char value[LG_PATH_SIZE];
} uci_option;

/* "name Move Overhead value 100" */
bool uci_parse_option(const char *text, uci_option *option, lg_error *error);
