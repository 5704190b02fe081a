/* What the holder of a seat can do. An action that refuses leaves the sitting as it was. */
#pragma once

#include "table/sitting.h"

#include <jansson.h>

typedef struct deed {
    sitting *game;
    lg_color by;
    const json_t *request;
    int64_t now;

    /* What the table must see to afterwards. */
    bool changed_nothing;
    bool wants_hint;
    bool has_rematch;
    sitting rematch;
} deed;

typedef bool action(deed *self, refusal *why);

/* All but a hint and presence may name the one `version` of the game that they are meant for. */
action action_move;        /* {move, lang} */
action action_resign;      /* {} */
action action_offer;       /* {offer}; a rematch may add a start and `swap` */
action action_answer;      /* {accept}; the one who offered may withdraw */
action action_hint;        /* {} */
action action_start_clock; /* {}; it ends a pause too */
action action_presence;    /* {here} */
