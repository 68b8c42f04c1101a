/* What the checkouts of `benchbot run` hold. `arguments` follow that command. */
#pragma once

#include "tests/support/project.h"

/* Runs `script` as the build of both sides, and expects the lines that it printed, the head's first. */
void assert_sides_print(Sandbox *sandbox, const char *arguments, const char *script, const char *expected);

/* Expects the files of each side to be those that `git worktree add` and `git submodule update` write for main and for
 * HEAD, without a warning and without a change to the repository. */
void assert_sides_equal_git(Sandbox *sandbox, const char *arguments);

/* Expects the head to hold just what the working tree does, which must have no ignored files. */
void assert_head_equals_working_tree(Sandbox *sandbox);

/* Moves the repository to ../origin, and puts a clone of it in its place that has the branch main too. */
void project_clone(Sandbox *sandbox, const char *options);
