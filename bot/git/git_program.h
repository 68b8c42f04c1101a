/* The one place that runs the git program. It runs no hook: a hook's relative path would name a file of the commit
 * under test. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct GitProgram GitProgram;

/* Runs in `directory`. With a `git_dir`, that is its repository and `directory` its working tree; with NULL, git looks
 * for the repository itself. It may start filters, so it is held like a build: it has no terminal, no token unless it
 * is handed one, and a time limit, and what it starts ends with it, however benchbot ends. */
GitProgram *git_program_new(const char *git_dir, const char *directory);

/* For reaching origin as the user would, with all our variables and our terminal, on which ssh may ask for a
 * passphrase. `directory` may be NULL. */
GitProgram *git_program_new_as_user(const char *git_dir, const char *directory);

void git_program_free(GitProgram *git);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GitProgram, git_program_free)

/* Overrides a key of git's configuration. Other processes can see it, so it must be no secret. */
void git_program_set(GitProgram *git, const char *key, const char *value);

void git_program_setenv(GitProgram *git, const char *name, const char *value);

/* Adds each "KEY=VALUE" of `variables`, which may be NULL. */
void git_program_add_variables(GitProgram *git, char **variables);

/* A NULL-terminated list of arguments. */
#define ARGUMENTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Returns the standard output as it is. Sets *complaints, unless that is NULL, to the end of the standard error. A
 * JOB_ERROR says in one line why git failed. Any thread may call it. */
GString *git_program_run(const GitProgram *git, const char *const *arguments, char **complaints, GError **error);

/* The same, when only its success matters. */
bool git_program_do(const GitProgram *git, const char *const *arguments, GError **error);

/* Returns the output without its last line end. */
char *git_program_ask(const GitProgram *git, const char *const *arguments, GError **error);

/* For arguments that hold -z. Returns the records. */
char **git_program_list(const GitProgram *git, const char *const *arguments, GError **error);
