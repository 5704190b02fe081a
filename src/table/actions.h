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
    bool wants_hint;
    bool has_rematch;
    sitting rematch;
} deed;

typedef bool action(deed *self, refusal *why);

action action_move;        /* {move, lang} */
action action_resign;      /* {} */
action action_offer;       /* {offer}; a rematch may add a start and `swap` */
action action_answer;      /* {accept}; the one who offered may withdraw */
action action_hint;        /* {} */
action action_start_clock; /* {} */
