/* Calling the git program. It gets no token unless it is handed one, and runs no hook: a hook's relative path would
 * name a file of the commit under test. */
#pragma once

#include "bot/process/child.h"

typedef struct GitProgram GitProgram;

/* Runs in `directory`. With a `git_dir`, that is its repository and `directory` its working tree; with NULL, git looks
 * for the repository itself. */
GitProgram *git_program_new(const char *git_dir, const char *directory);
void git_program_free(GitProgram *git);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GitProgram, git_program_free)

/* Overrides a key of git's configuration. Other processes can see it, so it must be no secret. */
void git_program_set(GitProgram *git, const char *key, const char *value);

void git_program_setenv(GitProgram *git, const char *name, const char *value);

/* Adds each "KEY=VALUE" of `variables`, which may be NULL. */
void git_program_add_variables(GitProgram *git, char **variables);

/* A NULL-terminated list of arguments. */
#define ARGUMENTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* For a quick question. Returns the answer without its last line end; a JOB_ERROR holds git's complaint. */
char *git_program_ask(const GitProgram *git, const char *const *arguments, GError **error);

/* For work that may take long or start other programs: it is supervised, like a build. Returns the standard output,
 * cleaned. */
GString *git_program_run(const GitProgram *git, const char *const *arguments, GError **error);

/* The same, when only its success matters. */
bool git_program_do(const GitProgram *git, const char *const *arguments, GError **error);

/* For arguments that hold -z. Returns the records as they are. */
char **git_program_list(const GitProgram *git, const char *const *arguments, GError **error);

/* Runs at most MAX_CHILDREN at once, each with its own arguments. */
void git_programs_run(GitProgram *const *gits, const char *const *const *arguments, ChildResult *results,
                      unsigned count);

/* Sets a JOB_ERROR with git's complaint unless it succeeded. */
bool git_program_succeeded(const ChildResult *result, GError **error);

/* What git printed, as one line without its advice. */
char *git_program_complaint(const char *output);
