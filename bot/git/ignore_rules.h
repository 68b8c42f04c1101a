/* Which paths git ignores. libgit2 drops a rule such as "!keep.csv" when the rule that it undoes is in another file. */
#pragma once

#include "bot/git/libgit2.h"

typedef struct IgnoreRules IgnoreRules;

/* Of a repository that has a working tree. Each .gitignore is read when it is first needed. */
IgnoreRules *ignore_rules_new(git_repository *repository);
void ignore_rules_free(IgnoreRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IgnoreRules, ignore_rules_free)

/* Whether they exclude `path`, which is relative to the working tree, or a folder above it. It may still be tracked. */
bool ignore_rules_exclude(IgnoreRules *rules, const char *path, bool is_folder);
