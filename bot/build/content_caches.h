/* Making a clean build fast through caches that go by content, and closing the gaps in what they take for its content.
 */
#pragma once

#include "bot/build/build_inputs.h"
#include "bot/build/cache.h"

/* Takes `env`, and returns it for a command that builds from `inputs`. Compilers on its PATH then go through ccache,
 * where that is installed. */
char **content_caches_for_build(char **env, const Cache *cache, const BuildInputs *inputs);

/* The same for any command, since `go test` builds as it launches. */
char **content_caches_for_go(char **env, const BuildInputs *inputs);
