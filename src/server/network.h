/* This machine's IPv4 sockets and addresses. */
#pragma once

#include <largesse/base.h>

#include <netinet/in.h>

/* Returns the socket, or -1. A port of 0 is replaced by a free one. */
int network_listen(struct in_addr address, int *port, lg_error *error);

/* The address by which others on the local network most likely reach this machine. */
bool network_own_address(struct in_addr *address);

/* Asks the system for this many open files, and returns how many there may be. */
int network_raise_file_limit(int wanted);
