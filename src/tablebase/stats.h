/* What a whole class comes to: its results, longest wins, zugzwangs and only moves. */
#pragma once

#include "base/array.h"
#include "tablebase/layout.h"

/* A position of the class, with White having the army that was asked about. */
typedef struct lg_tb_example {
    lg_position position;
    int plies;
    lg_move move; /* an only winning move, or LG_NO_MOVE */
} lg_tb_example;

/* With one army to move. Like men that change places make one position. */
typedef struct lg_tb_results {
    uint64_t wins, draws, losses;
    uint64_t spoiled,
        saved;             /* the wins and losses that the fifty-move rule makes draws, or would */
    lg_tb_example longest; /* if there are wins */
} lg_tb_results;

typedef struct lg_zugzwang {
    uint32_t index;
    bool is_full_point; /* whoever moves loses */
    bool is_quiet;      /* neither side has a capture */
    uint16_t plies;     /* of the longer loss */
} lg_zugzwang;

typedef struct lg_tb_stats_request {
    lg_material material;
    bool fifty_moves_off;
    size_t most_only_moves;
    lg_tables_hooks hooks;
} lg_tb_stats_request;

typedef struct lg_tb_stats {
    char name[LG_CLASS_NAME_SIZE];
    bool is_dtm;              /* lengths are to the end of the game; with five men they are DTZ */
    lg_tb_results results[2]; /* by the colour to move */
    /* One of each set of mirror images: quiet ones first, then full-point ones, then the longest.
     */
    LG_ARRAY(lg_zugzwang) zugzwangs;
    /* White wins by one move alone among several. The longest come first. */
    LG_ARRAY(lg_tb_example) only_moves;

    lg_layout layout;
    lg_stalemate stalemate;
    bool reversed; /* the layout has White's army as Black */
} lg_tb_stats;

/* It builds what it lacks. Destroy the statistics even after a failure. */
bool lg_tb_stats_gather(lg_tables *tables, const lg_tb_stats_request *request, lg_tb_stats *stats,
                        lg_error *error);
void lg_tb_stats_destroy(lg_tb_stats *stats);

/* With White to move. */
lg_position lg_zugzwang_position(const lg_tb_stats *stats, const lg_zugzwang *zugzwang);
