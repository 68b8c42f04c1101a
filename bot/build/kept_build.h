/* A place in the cache where one side is built, at the same path in every run.
 *
 * The tree that an earlier run built there serves again only when all its inputs are the same. Any other gives way to a
 * clean checkout. A record beside the tree names its inputs. That is taken away while the tree is in use, and put back
 * only after a build that succeeded, so nothing that a failed or killed run left ever counts. */
#pragma once

#include "bot/build/build_inputs.h"

typedef struct KeptBuild KeptBuild;

/* Fills the folder `root`, of a cache that is open, for the fresh checkout at `fresh`, which lies on the same disk and
 * is used up. `keep` is the configuration's. The last two must outlive the result. NULL, with `fresh` as it was, when
 * the old tree cannot be removed. */
KeptBuild *kept_build_open(const char *root, const char *fresh, const BuildInputs *inputs, char **keep);

/* Why it has to be built, as static text such as "its sources differ"; NULL when it is built already. */
const char *kept_build_lack(const KeptBuild *kept);

/* Says that it is now built, and has not been launched. */
void kept_build_seal(KeptBuild *kept);

/* Says that the tree is not all that the build made, so that the next run has to build again. */
void kept_build_disown(KeptBuild *kept);

/* Removes what was added since it was sealed. If anything else has changed, the tree is disowned. */
void kept_build_close(KeptBuild *kept);

/* Removes the tree at `root` with its record. */
void kept_build_remove(const char *root);
