/*
 * The npm package's side of WebAssembly. JavaScript's thread never waits: work runs on threads of
 * its own, and reports through host.js.
 */
#pragma once

#include "tablebase/set.h"

#define EXPORTED __attribute__((used, visibility("default")))

/* Hands text to the package's `hear`. `sender` is a call, or NULL for the protocol. */
void host_tell(const void *sender, const char *text, size_t size);

/* The sender's last word. `failure` is NULL if all went well. */
void host_finish(const void *sender, const char *failure);

void host_warn(void *context, const char *message);

/* Once, before all else. */
EXPORTED bool host_open(const char *data_folder, int threads);

extern lg_tb_set host_tablebases;

/* Runs it on a thread that nobody joins, or reports to the sender that there is none. */
void host_spawn(void *(*run)(void *), void *sender);

/* UCI and XBoard. A size of 0 ends the input. */
EXPORTED void talk_start(int threads, int hash_mb, bool offers_take_me);
EXPORTED bool talk_hear(const char *bytes, size_t size);

/* The functions of index.js. A request is JSON, and so is all that its call tells. */
typedef struct call call;
EXPORTED call *call_create(const char *request);
EXPORTED void call_start(call *self);
EXPORTED void call_cancel(call *self);
EXPORTED void call_destroy(call *self);
