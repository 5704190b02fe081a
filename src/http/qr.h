/* QR codes, for a phone's camera. */
#pragma once

#include "table/refusal.h"

#include <jansson.h>
#include <stdio.h>

/* {rows: ["1101...", ...]}, in which 1 is dark. */
json_t *qr_to_json(const char *text, refusal *why);

/* Draws it for a terminal, black on white whatever the terminal's own colours. */
void qr_print(const char *text, FILE *stream);
