#include "bot/build/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/build/kept_build.h"
#include "bot/error.h"
#include "bot/log.h"
#include "bot/process/folders.h"

enum { NAME_LENGTH = 12 };

/* The lock file lies beside the folder and is never removed, so that all runs agree on it. */
static int lock_folder(const char *folder)
{
    g_autofree char *path = g_strconcat(folder, ".lock", NULL);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    close(lock);
    errno = EWOULDBLOCK;
    return -1;
}

static const char *const least_useful_first[] = { CACHE_HEAD, CACHE_BASE };

static void remove_build(const char *folder, const char *name)
{
    g_autofree char *root = g_build_filename(folder, name, NULL);
    kept_build_remove(root);
}

/* The builds go first, so that one that is half removed is not taken for whole. */
static void remove_whole(const char *folder)
{
    for (size_t i = 0; i < G_N_ELEMENTS(least_useful_first); i++)
        remove_build(folder, least_useful_first[i]);
    folder_remove(folder);
}

Cache *cache_open(const char *project, const char *purpose, bool clean, GError **error)
{
    const char *limit = g_getenv("BENCHBOT_CACHE_MIB");
    guint64 limit_mib = CACHE_DEFAULT_MIB;
    if (limit && !g_ascii_string_to_unsigned(limit, 10, 0, G_MAXUINT, &limit_mib, NULL)) {
        input_error(error, "BENCHBOT_CACHE_MIB takes a whole number, not '%s'", limit);
        return NULL;
    }
    g_autofree char *home = g_build_filename(g_get_user_cache_dir(), "benchbot", NULL);
    g_autofree char *identity = g_strconcat(project, "\n", purpose, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    char real[PATH_MAX];
    bool has_home = g_mkdir_with_parents(home, 0700) == 0 && realpath(home, real);
    g_autofree char *folder = has_home ? g_strdup_printf("%s/%.*s", real, NAME_LENGTH, digest) : NULL;
    int lock = folder ? lock_folder(folder) : -1;
    if (lock < 0) {
        job_error(error, "%s: %s", home, errno == EWOULDBLOCK ? "another run is using it" : g_strerror(errno));
        return NULL;
    }
    char *tools = g_build_filename(folder, "tools", NULL);
    if (clean)
        remove_whole(folder);
    folder_remove(tools);
    g_mkdir_with_parents(tools, 0700);
    return g_memdup2(&(Cache){ g_steal_pointer(&folder), tools, lock, limit_mib << 20 }, sizeof(Cache));
}

typedef struct {
    char *folder;
    struct timespec used;
} Entry;

static int compare_newest_first(const void *a, const void *b)
{
    const struct timespec *x = &((const Entry *)a)->used, *y = &((const Entry *)b)->used;
    return x->tv_sec != y->tv_sec ? (x->tv_sec < y->tv_sec) - (x->tv_sec > y->tv_sec)
                                  : (x->tv_nsec < y->tv_nsec) - (x->tv_nsec > y->tv_nsec);
}

/* Only folders that have a lock file are ours. */
static GArray *list_entries(const char *home)
{
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    g_autoptr(GDir) listing = g_dir_open(home, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *lock = g_strconcat(home, "/", name, ".lock", NULL);
        struct stat status;
        if (stat(lock, &status) == 0)
            g_array_append_vals(entries, &(Entry){ g_build_filename(home, name, NULL), status.st_mtim }, 1);
    }
    g_array_sort(entries, compare_newest_first);
    return entries;
}

static void remove_unless_used(const char *folder)
{
    int lock = lock_folder(folder);
    if (lock < 0)
        return;
    remove_whole(folder);
    close(lock);
}

/* Returns the bytes that stay. */
static guint64 shrink_to_limit(const Cache *cache)
{
    guint64 bytes = folder_bytes(cache->folder);
    if (bytes > cache->limit_bytes)
        log_warning(
            "the builds take %u MiB, which is over the cache's limit, so not all are kept; raise BENCHBOT_CACHE_MIB",
            (unsigned)(bytes >> 20) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(least_useful_first) && bytes > cache->limit_bytes; i++) {
        remove_build(cache->folder, least_useful_first[i]);
        bytes = folder_bytes(cache->folder);
    }
    return bytes;
}

void cache_close(Cache *cache)
{
    guint64 own_bytes = shrink_to_limit(cache);
    futimens(cache->lock, NULL);
    close(cache->lock);
    g_autofree char *home = g_path_get_dirname(cache->folder);
    g_autoptr(GArray) entries = list_entries(home);
    guint64 kept_bytes = 0;
    for (unsigned i = 0; i < entries->len; i++) {
        g_autofree char *folder = g_array_index(entries, Entry, i).folder;
        guint64 bytes = g_str_equal(folder, cache->folder) ? own_bytes : folder_bytes(folder);
        if (kept_bytes + bytes <= cache->limit_bytes)
            kept_bytes += bytes;
        else
            remove_unless_used(folder);
    }
    g_free(cache->tools);
    g_free(cache->folder);
    g_free(cache);
}
