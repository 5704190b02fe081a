/* What the solver's guide learns from: every node of many small searches, with what they found. */
#pragma once

#include "base/random.h"
#include "solver/search.h"
#include "train/samples.h"
#include "train/trainer.h"

enum { LESSONS_KEPT = 1 << 22 };

typedef struct lesson {
    sample board; /* without labels */
    uint16_t move_count;
    lg_pn pn[2]; /* by colour: the size of the whole proof, as the search came to see it */
} lesson;

/* For a trainer whose data is an array of lessons. */
objective guide_objective(void);

typedef struct noted_node {
    lg_state state;
    lg_node *node;
} noted_node;

/* Plays games in which one side tries to prove a win and the other picks among the open defences.
 */
typedef struct teacher {
    lg_search search;
    lg_tables *tables;
    lg_position start;
    uint64_t search_nodes;
    lg_random random;

    lg_state state;
    int searches_left; /* in this game */
    double stubbornness;
    noted_node *noted;
    size_t noted_count;

    lesson *ring; /* the latest LESSONS_KEPT, of which new ones replace the oldest */
    uint64_t taught;
} teacher;

/* The guide is borrowed, and may change between searches. `tables` may be NULL. */
bool teacher_init(teacher *self, const lg_nnue *guide, const lg_position *start, lg_tables *tables,
                  uint64_t search_nodes, uint64_t seed, lg_error *error);
void teacher_destroy(teacher *self);

/* Runs one search and adds its lessons. */
void teacher_teach(teacher *self);

/* Fills the array with lessons picked at random. */
void teacher_draw(teacher *self, lesson drawn[BATCH_SIZE]);
