/* The pupils' own devices. Each has a secret ticket, which opens its player's seats once admitted.
 */
#pragma once

#include "base/array.h"
#include "session/club/documents.h"

enum { MAX_WAITING_PHONES = 200, FIRST_PHONE_CODE = 1000, LAST_PHONE_CODE = 9999 };

typedef struct phone {
    char name[NAME_SIZE];
    char ticket[SECRET_SIZE];
    int code; /* shown on the phone and to the host, who can thus tell two of one name apart */
    bool admitted;
} phone;

typedef LG_ARRAY(phone) phones;

/* The caller frees `items`, even after a failure. */
bool phones_load(phones *self, store *from, refusal *why);
bool phones_read(phones *self, const json_t *document, refusal *why);
bool phones_save(const phones *self, store *into, refusal *why);

/* Each may be NULL. A name has at most one phone that is admitted. */
phone *phones_admitted(const phones *self, const char *name);
phone *phones_with_ticket(const phones *self, const char *ticket);
phone *phones_with_code(const phones *self, int code);

/* Adds one that waits to be admitted. */
phone *phones_add(phones *self, const char *name, const session_host *host, refusal *why);
void phones_remove(phones *self, phone *leaver);
