/* The web app on a port. It runs on threads of its own until it is stopped. */
#pragma once

#include "tablebase/set.h"

typedef struct server server;

enum { URL_SIZE = 32 };

typedef struct server_options {
    const char *data_folder;
    const lg_tb_set *tablebases;
    struct lg_library *library;
    const struct searches *searches;
    int port;            /* 0 for any that is free */
    int spare_ports;     /* how many of those after it to try, if it is taken */
    bool lan;            /* lets guests in */
    const char *address; /* the one IPv4 address that guests reach; NULL for all */
    int searchers;
    size_t hash_mb;
} server_options;

server *server_start(const server_options *options, lg_error *error);
void server_stop(server *self);

/* "http://127.0.0.1:PORT" */
const char *server_url(const server *self);

/* The same for guests. False without `lan`, and while this machine is on no network. */
bool server_guest_url(const server *self, char url[URL_SIZE]);

/* Call it every second. It keeps the event streams open, and the games' file fit to be copied. */
void server_beat(server *self);
