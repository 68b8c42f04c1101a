/* Copying and removing inside scratch folders. Symbolic links are never followed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Removes a file or a whole folder, read-only parts included, as far as it can. */
void folder_remove(const char *path);

/* If the disk that holds `root` is full, removes the files below it that were written after `since_us`, a time from
 * g_get_real_time. True if there were any. */
bool folder_relieve_full_disk(const char *root, gint64 since_us);

/* Adds to the set `paths` those of all files and links below `root`, relative to it, leaving out each .git. */
void folder_list(const char *root, GHashTable *paths);

/* Makes `path` below `to` what it is below `from`: a file, a link, a folder of them, or absent.
 * Adds the number of files that this changed to *changed. */
bool folder_mirror(const char *from, const char *to, const char *path, unsigned *changed, GError **error);

/* Makes `to` hold all that `from` does, each .git and empty folder included, and writes only the files that differ. It
 * first removes what `from` lacks of the set `paths`, which then becomes the set of what `from` holds. */
bool folder_update(const char *from, const char *to, GHashTable *paths, GError **error);

/* The bytes that it takes up on disk. */
guint64 folder_bytes(const char *path);

/* What follows `root` and a slash in `path`, borrowed; NULL when `path` is not below `root`. */
const char *path_below(const char *path, const char *root);

/* Whether both are there, with the same content. */
bool files_are_equal(const char *a, const char *b);
