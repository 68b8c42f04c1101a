#include "bot/process/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bot/process/capture.h"
#include "bot/process/interrupt.h"
#include "bot/process/keeper_process.h"
#include "bot/process/packet.h"

struct Keeper {
    int socket; /* -1 when it could not be started */
    int log;    /* a file, since a server that it leaves running may go on writing */
    double timeout_s;
};

static char *describe(const KeptOutcome *outcome, double timeout_s)
{
    if (outcome->start_error != 0)
        return child_describe_no_start(outcome->start_error);
    return outcome->timed_out ? child_describe_timeout(timeout_s) : child_describe_status(outcome->status);
}

Keeper *keeper_start(const ChildSpec *spec, const char *first, const char *second, ChildResult *result)
{
    g_autofree char *path = temp_path("log-XXXXXX");
    Keeper *keeper = g_new(Keeper, 1);
    *keeper = (Keeper){ -1, g_mkstemp_full(path, O_RDWR | O_APPEND | O_CLOEXEC, 0600), spec->timeout_s };
    ChildSpec pair = *spec;
    pair.argv = (const char *[]){ first, second, NULL };
    int sockets[2] = { -1, -1 }, fds[PACKET_MAX_FDS];
    KeptOutcome outcome = { .start_error = EPIPE };
    if (keeper->log < 0 || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0) {
        result->failure = child_describe_no_start(errno);
        return keeper;
    }
    keeper->socket = sockets[0];
    supervisor_request(REQUEST_KEEPER, 0, &pair, sockets[1], keeper->log);
    close(sockets[1]);

    struct pollfd watched[] = { { keeper->socket, POLLIN, 0 }, { interrupt_fd(), POLLIN, 0 } };
    while (!watched[0].revents && !interrupt_pending())
        poll(watched, G_N_ELEMENTS(watched), -1);
    if (watched[0].revents)
        packet_receive(keeper->socket, &outcome, sizeof outcome, fds);
    result->failure = watched[0].revents ? describe(&outcome, keeper->timeout_s) : g_strdup("was interrupted");
    result->tail = capture_file_tail(keeper->log);
    return keeper;
}

void keeper_stop(Keeper *keeper, ChildResult *result)
{
    if (keeper->socket >= 0) {
        KeptOutcome outcome = { .start_error = EPIPE };
        shutdown(keeper->socket, SHUT_WR);
        for (int fds[PACKET_MAX_FDS]; packet_receive(keeper->socket, &outcome, sizeof outcome, fds);)
            continue;
        result->failure = describe(&outcome, keeper->timeout_s);
        result->tail = capture_file_tail(keeper->log);
        close(keeper->socket);
    }
    if (keeper->log >= 0)
        close(keeper->log);
    g_free(keeper);
}
