/* The server of one launch. Each launch gets a new one, so that no server's luck counts twice, and the other side's is
 * not there to disturb it. */
#pragma once

#include "bot/build/script.h"
#include "bot/process/procfs.h"

typedef struct {
    Script script;
    Background *server; /* NULL once it has stopped */
    unsigned port;
    Usage before, after; /* the load */
} Service;

/* Starts `command` on a free port, and waits until it is ready. Returns why it did not get so, or NULL. The service
 * must not move, and is to be stopped and cleared either way. */
char *service_start(Service *service, const Build *build, const Suite *suite, const char *command, WatchLevel watch);

/* Has `script` run beside it, with its port and processes in variables. Its usage counts from the last such call. */
void service_attach(Service *service, Script *script);

/* Returns what became of it if it ended by itself, or NULL. Its script then has its last lines and its trace. */
char *service_stop(Service *service, const Suite *suite);

void service_clear(Service *service);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Service, service_clear)

/* Takes its port out of the addresses in `text`, since that differs from launch to launch. */
void service_hide_port(const Service *service, GString *text);

/* Adds its CPU time and peak memory to the load's benchmark, or under the name `whole` when that is not NULL. */
bool service_add_usage(const Service *service, const char *whole, ResultSet *results, GError **error);
