/* Getting the machine ready for a run's launches, and back to how it was: `setup`, `machine` and `teardown`. */
#pragma once

#include "bot/build/build.h"

typedef struct {
    GArray *held;         /* private: the teardowns that are yet to run */
    GHashTable *machines; /* for Experiment.machines */
} Setup;

/* Runs the commands in the checkout of `head`. One that fails keeps its suites from running there. */
Setup setup_start(const Config *config, Build *head);

/* Runs each teardown whose setup was begun, the last first. Failures are logged, and added to `warnings`, which may be
 * NULL. The head must still be checked out. A second call does nothing. */
void setup_finish(Setup *setup, GPtrArray *warnings);

/* Finishes it too. */
void setup_clear(Setup *setup);
