/* The store whose rows are in web/host/worker/rows.js. */
#pragma once

#include "session/store.h"

store script_store(void);
