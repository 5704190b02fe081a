/* A game's rules and first position, from its tags and the reader's options. */
#pragma once

#include "notation/pgn_chunk.h"

#include <largesse/pgn.h>

/* The rules that a game may be under, the likelier first. Its moves choose between two. */
typedef struct lg_rules_choice {
    lg_rules rules[2];
    int count;
} lg_rules_choice;

/* In both, `*line` follows the tag in hand, so that it is the one at fault after a refusal. */
bool lg_pgn_possible_rules(const lg_chunk *chunk, const lg_pgn_options *options,
                           bool prefers_options, lg_rules_choice *choice, long *line,
                           lg_error *error);

bool lg_pgn_read_start(const lg_chunk *chunk, const lg_pgn_options *options, lg_rules rules,
                       lg_position *start, long *line, lg_error *error);
