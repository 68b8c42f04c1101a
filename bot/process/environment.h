/* The variables that other people's code gets. */
#pragma once

#include <stdbool.h>

/* Ours, without tokens, the runner's command files, or anything that would point both sides at one place; then PWD as
 * `directory`; then `extra`, a list of "KEY=VALUE" that may be NULL. */
char **environment_new(const char *directory, char **extra);

/* Takes `env`, and returns it with each "KEY=VALUE" of `extra`, which may be NULL. */
char **environment_add(char **env, char **extra);

/* Whether a later entry of the list that `variable` points into sets the same key. */
bool environment_sets_again(char *const *variable);
