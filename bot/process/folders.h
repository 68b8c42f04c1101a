/* Reading, copying and removing inside scratch folders. Symbolic links are never followed. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/stat.h>

/* The names in it, sorted. None when it cannot be read. */
char **folder_names(const char *path);

typedef struct {
    const char *path;
    const char *relative; /* from the root of the visit */
    const char *name;
    struct stat status;
} FolderEntry;

/* Returns whether to go into it, if it is a folder. */
typedef bool (*FolderVisitor)(const FolderEntry *entry, void *data);

/* Visits all that lies below `root`, which has no slash at its end, in the order of the names. */
void folder_visit(const char *root, FolderVisitor visit, void *data);

/* Removes a file or a whole folder, read-only parts included, as far as it can. True when nothing is left. */
bool folder_remove(const char *path);

/* If the disk that holds `root` is full, removes the files below it that were written after `since_us`, a time from
 * g_get_real_time. True if there were any. */
bool folder_relieve_full_disk(const char *root, gint64 since_us);

/* Adds to the set `paths` those of all files and links below `root`, relative to it, leaving out each .git. */
void folder_list(const char *root, GHashTable *paths);

/* Makes `path` below `to` what it is below `from`: a file, a link, a folder of them, or absent.
 * Adds the number of files that this changed to *changed. */
bool folder_mirror(const char *from, const char *to, const char *path, unsigned *changed, GError **error);

/* Moves the folder `path` from below `from` to below `to`, on one disk. False when there is none, or anything stands in
 * its way. */
bool folder_move(const char *from, const char *to, const char *path);

/* The same, but what stands at `path` below `to` is removed. */
bool folder_replace(const char *from, const char *to, const char *path);

/* The bytes that it takes up on disk. */
guint64 folder_bytes(const char *path);

/* What follows `root` and a slash in `path`, borrowed; NULL when `path` is not below `root`. */
const char *path_below(const char *path, const char *root);

/* The bytes of a regular file, or the target of a link, as `mode` says. */
GBytes *file_content(const char *path, mode_t mode, GError **error);

/* No file that changes from now on gets an earlier time. It lags g_get_real_time by up to a tick. */
gint64 file_clock_us(void);

/* When its content, name or mode last changed, which no program can set. */
gint64 file_changed_us(const struct stat *status);

/* Whether both are there, with the same content. */
bool files_are_equal(const char *a, const char *b);
