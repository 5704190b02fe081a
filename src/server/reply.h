/* Sending replies, with the headers that every one has. */
#pragma once

#include "api/api.h"
#include "base/embedded.h"

#include <microhttpd.h>

/* These take the response, or the reply's file, over. */
enum MHD_Result reply_send(struct MHD_Connection *connection, int status,
                           struct MHD_Response *response, const char *type);
enum MHD_Result reply_send_answer(struct MHD_Connection *connection, api_request *answered);

/* One of the page's own files, or NULL. */
const lg_embedded_file *reply_find_asset(const char *path);
enum MHD_Result reply_send_asset(struct MHD_Connection *connection, const lg_embedded_file *file);
