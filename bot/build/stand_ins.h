/* Scripts that take the compilers' places on PATH, and so reach a build that we know nothing of. */
#pragma once

/* Takes `env`, and returns it with `folder` first on its PATH. Unless that folder exists, it is made, with `script`
 * under the name of each C, C++ and Fortran compiler on that PATH, and of any other program that matches the regular
 * expression `others`, which may be NULL. */
char **stand_ins_add(char **env, const char *folder, const char *script, const char *others);

/* One more, for a tool that is told its path. */
void stand_in_write(const char *path, const char *script);
