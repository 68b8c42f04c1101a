/* Turning the linker's names of C++ and Rust functions into the source's. */
#pragma once

#include <glib.h>

/* Adds to `names`, which owns its strings, the name of each of `symbols`: without parameters, and without the endings
 * that tell a compiler's copies apart. That takes c++filt; without it, only the endings go. */
void demangle_all(const GPtrArray *symbols, GHashTable *names);
