/* One server to a data folder: a second would go on from games that the first has since changed. */
#pragma once

#include <largesse/base.h>

/*
 * Returns a file that holds the lock until it is closed or the process ends, however it ends. If
 * another server has the folder, the result is -1 and the error names that server.
 */
int folder_lock_take(const char *folder, lg_error *error);

/* Leaves the address at which a second server will say that this one is. */
bool folder_lock_sign(int lock, const char *url, lg_error *error);
