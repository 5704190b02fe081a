/* QR codes, for a phone's camera. */
#pragma once

#include "session/refusal.h"

#include <jansson.h>

/* {rows: ["1101...", ...]}, in which 1 is dark. */
json_t *qr_to_json(const char *text, refusal *why);
