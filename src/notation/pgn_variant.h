/* How records name their variants. */
#pragma once

#include <largesse/rules.h>

/* The value of a Variant tag, as other programs spell it. */
const char *lg_variant_tag(lg_variant variant);

/*
 * Reads the Variant tag, however loosely it is spelled, or else the Event; either may be NULL.
 * `*named` says whether one of them names a variant. A game that Largesse does not play is refused.
 */
bool lg_variant_from_tags(const char *tag, const char *event, lg_variant *variant, bool *named,
                          lg_error *error);

/* How surely an Event that names a variant means it. */
typedef enum lg_event_claim {
    LG_EVENT_HINTS,     /* "Prize Giveaway Simul": the word has an everyday sense too */
    LG_EVENT_STATES,    /* "Antichess night", "Giveaway chess" */
    LG_EVENT_BY_SERVER, /* "FICS rated suicide game" */
} lg_event_claim;

lg_event_claim lg_event_claim_of(const char *event);
