/* A checked study as JSON; docs/studies.md lists the fields. */
#pragma once

#include "coach/study.h"
#include "json/values.h"

/* `tables` are those of its rules, or NULL. */
json_t *study_to_json(const lg_study_report *report, lg_tables *tables, lg_language language);
