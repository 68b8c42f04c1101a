/* Giving the baseline the head's benchmark code. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Makes the files below `base` that match `overlay`, a NULL-terminated list of pathspecs or NULL, the same as those
 * below `head`. Adds sentences on what that changed to `notes`, and on what matched nothing to `warnings`. */
bool overlay_apply(char **overlay, const char *head, const char *base, GPtrArray *warnings, GPtrArray *notes,
                   GError **error);
