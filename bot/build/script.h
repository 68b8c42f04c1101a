/* A command from the configuration, run by sh in a checkout. */
#pragma once

#include "bot/build/build.h"
#include "bot/config/config.h"
#include "bot/process/child.h"

typedef struct {
    const char *root;
    const char *argv[4];
    char *directory;
    ChildSpec spec;     /* its timeout, pinning and output are the caller's to set; it owns `env` */
    Background *beside; /* see children_run; the first script's counts */
    ChildResult result;
} Script;

typedef enum { SCRIPT_BUILDS, SCRIPT_PREPARES, SCRIPT_LAUNCHES } ScriptKind;

/* With the folder and variables of `suite`. `filter` may be NULL. The script borrows the rest, and must not move. */
void script_init(Script *script, const Build *build, const Suite *suite, const char *filter, ScriptKind kind,
                 const char *command);
void script_clear(Script *script);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Script, script_clear)

/* Runs at most MAX_CHILDREN at once, and sets each one's result. */
void scripts_run(Script *scripts, unsigned count);

/* "the build exited with status 2", where `what` is "build"; NULL when it succeeded. */
char *script_failure(const Script *script, const Suite *suite, const char *what);
