/* Telling the dashboard's own files from others of the same names, which must not be replaced. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `text` and a last line that holds its digest, in a comment that suits the file `name`. */
char *dashboard_seal(const char *name, const char *text);

/* Whether some version of benchbot wrote these contents for the file `name`, and nobody has edited them since. Of
 * DASHBOARD_DATA_FILE, only the start counts. */
bool dashboard_is_own(const char *name, const char *contents, size_t length);
