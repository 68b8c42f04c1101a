/* How a Node.js package is installed and built. */
#pragma once

#include "bot/discover/project.h"

/* Lines of shell for that folder. `runs_build` adds the package's own build script, if it has one. */
char *node_build(const Project *project, const char *folder, bool runs_build);
