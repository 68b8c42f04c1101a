/* The variables that other people's code gets. */
#pragma once

/* Ours, without tokens, the runner's command files, or anything that would point both sides at one place; then PWD as
 * `directory`; then `extra`, a list of "KEY=VALUE" that may be NULL. */
char **environment_new(const char *directory, char **extra);
