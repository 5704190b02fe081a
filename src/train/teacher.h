/* The source of lessons: every node of many small searches, with what they found. */
#pragma once

#include "base/random.h"
#include "solver/search.h"
#include "train/lessons.h"

enum { LESSONS_KEPT = 1 << 22 };

typedef struct teacher_options {
    const lg_nnue *guide; /* borrowed, and may change between searches */
    lg_position start;
    lg_tables *tables; /* may be NULL */
    uint64_t search_nodes, seed;
    bool of_moves; /* it makes move lessons */
    /* The keys of positions that no game passes through, and that no lesson's search expanded. */
    const uint64_t *held_out;
    size_t held_out_count;
} teacher_options;

typedef struct noted_node {
    lg_state state;
    lg_node *node;
} noted_node;

/* Plays games in which one side tries to prove a win, and the other picks among open defences. */
typedef struct teacher {
    lg_search search;
    teacher_options options;
    lg_random random;

    lg_state state;
    int searches_left; /* in this game */
    double stubbornness;
    noted_node *noted;
    size_t noted_count;

    char *ring; /* the latest LESSONS_KEPT, of which new ones replace the oldest */
    size_t lesson_size;
    uint64_t taught;
} teacher;

bool teacher_init(teacher *self, const teacher_options *options, lg_error *error);
void teacher_destroy(teacher *self);

/* Runs one search and adds its lessons. */
void teacher_teach(teacher *self);

/* Fills an array of BATCH_SIZE lessons, picked at random. */
void teacher_draw(teacher *self, void *drawn);
