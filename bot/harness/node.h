/* What the harnesses for Node.js have in common. */
#pragma once

#include "bot/harness/project.h"

/* The static command that installs the dependencies of the package in `folder`. */
const char *node_install_command(const Project *project, const char *folder);
