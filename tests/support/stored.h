/* For tests of the store. */
#pragma once

#include "tests/support/project.h"

#define SAVE "benchbot run --save main"

/* Starts `command` 16 times at once, with $job from 1, and fails if any does. */
#define SIXTEEN(command)                                                                                               \
    "for job in $(seq 16); do (" command ") >/dev/null & pids=\"$pids $!\"; done; "                                    \
    "for pid in $pids; do wait $pid || exit; done"
#define IMPORT_JOB "echo \"[{\\\"name\\\": \\\"a\\\", \\\"value\\\": $job}]\" | benchbot baseline import main -"

/* A project_new on its branch main, whose origin is the bare repository $ROOT/origin.git. In its scripts, `$ORIGIN` is
 * that as a URL. */
Sandbox *stored_project_new(const char *config);

/* Commits this cost of the benchmark "work". */
void commit_cost(Sandbox *sandbox, unsigned milliseconds);

/* How many runs `benchbot baseline list ARGUMENTS` finds from the folder `where`. */
int count_runs(Sandbox *sandbox, const char *where, const char *arguments);

/* How many files the branch has on origin. */
int count_pushed(Sandbox *sandbox);

/* Writes a history of github-action-benchmark, as JSON, with a run a day of the benchmark `name`, in ms. The commit of
 * each is its index, as 40 digits. */
void write_action_history(Sandbox *sandbox, const char *path, const char *name, const double *values, size_t count);
