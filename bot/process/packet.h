/* Messages that carry open descriptors, over a SOCK_SEQPACKET socket. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { PACKET_MAX_FDS = 3 };

/* Sets errno when it fails. */
bool packet_send(int socket, const void *payload, size_t size, const int *fds, size_t fd_count);

/* False once the other end has closed. The caller closes the descriptors that came; the rest of `fds` are -1. */
bool packet_receive(int socket, void *payload, size_t size, int fds[PACKET_MAX_FDS]);
