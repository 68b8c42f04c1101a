/* A pair of shell commands, of which the second undoes the first. What the first starts lives until the second has run.
 * A process of its own sees to that, so the second runs even when benchbot is killed. */
#pragma once

#include "bot/process/child.h"

typedef struct Keeper Keeper;

/* Runs `first` with the folder, variables and timeout of `spec`, and sets the failure and the tail of `result`. */
Keeper *keeper_start(const ChildSpec *spec, const char *first, const char *second, ChildResult *result);

/* Runs the second command, heeding no interrupt, and frees the keeper. */
void keeper_stop(Keeper *keeper, ChildResult *result);
