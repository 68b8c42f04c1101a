#include "bot/process/folders.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "bot/error.h"
#include "report/util/text.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FTS, fts_close)

static FTS *walk_open(const char *path)
{
    return fts_open((char *[]){ (char *)path, NULL }, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV | FTS_NOSTAT, NULL);
}

char **folder_names(const char *path)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_texts);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, false);
}

static void visit_below(const char *folder, size_t root_length, FolderVisitor visit, void *data)
{
    g_auto(GStrv) names = folder_names(folder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strconcat(folder, "/", *name, NULL);
        FolderEntry entry = { path, path + root_length + 1, .name = *name };
        if (lstat(path, &entry.status) == 0 && visit(&entry, data) && S_ISDIR(entry.status.st_mode))
            visit_below(path, root_length, visit, data);
    }
}

void folder_visit(const char *root, FolderVisitor visit, void *data)
{
    visit_below(root, strlen(root), visit, data);
}

gint64 file_clock_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

gint64 file_changed_us(const struct stat *status)
{
    return status->st_ctim.tv_sec * G_USEC_PER_SEC + status->st_ctim.tv_nsec / 1000;
}

bool folder_remove(const char *path)
{
    g_autoptr(FTS) walk = walk_open(path);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D)
            chmod(entry->fts_path, S_IRWXU);
        else if (entry->fts_info == FTS_DP)
            rmdir(entry->fts_path);
        else
            unlink(entry->fts_path);
    }
    return lstat(path, &(struct stat){ 0 }) != 0;
}

bool folder_relieve_full_disk(const char *root, gint64 since_us)
{
    enum { LEAST_FREE_BYTES = 1024 * 1024 };
    struct statvfs disk;
    if (statvfs(root, &disk) != 0 || disk.f_blocks == 0 ||
        (disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES && (disk.f_favail > 0 || disk.f_files == 0)))
        return false;
    bool removed = false;
    g_autoptr(FTS) walk = walk_open(root);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        struct stat status;
        if (lstat(entry->fts_path, &status) == 0 && S_ISREG(status.st_mode) && file_changed_us(&status) > since_us)
            removed |= unlink(entry->fts_path) == 0;
    }
    return removed;
}

void folder_list(const char *root, GHashTable *paths)
{
    g_autoptr(FTS) walk = walk_open(root);
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (strcmp(entry->fts_name, ".git") == 0) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_level > 0 && entry->fts_info != FTS_D && entry->fts_info != FTS_DP) {
            const char *relative = entry->fts_path + strlen(root);
            g_hash_table_add(paths, g_strdup(relative + (*relative == '/')));
        }
    }
}

/* 0 when there is nothing at `path`. */
static mode_t mode_of(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? status.st_mode : 0;
}

typedef enum { PARENTS_AS_THEY_ARE, PARENTS_ADDED, PARENTS_FORCED } Parents;

/* Whether every folder on the way to `path` is a real one, once those that are missing, or all, have been made so. */
static bool has_real_parents(const char *root, const char *path, Parents parents)
{
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        g_autofree char *parent = g_strdup_printf("%s/%.*s", root, (int)(slash - path), path);
        if (S_ISDIR(mode_of(parent)))
            continue;
        if (parents == PARENTS_FORCED)
            unlink(parent);
        if (parents == PARENTS_AS_THEY_ARE || mkdir(parent, 0777) != 0)
            return false;
    }
    return true;
}

bool folder_move(const char *from, const char *to, const char *path)
{
    g_autofree char *source = g_build_filename(from, path, NULL), *target = g_build_filename(to, path, NULL);
    return has_real_parents(from, path, PARENTS_AS_THEY_ARE) && S_ISDIR(mode_of(source)) && mode_of(target) == 0 &&
           has_real_parents(to, path, PARENTS_ADDED) && rename(source, target) == 0;
}

bool folder_replace(const char *from, const char *to, const char *path)
{
    g_autofree char *target = g_build_filename(to, path, NULL);
    return has_real_parents(to, path, PARENTS_AS_THEY_ARE) && folder_remove(target) && folder_move(from, to, path);
}

GBytes *file_content(const char *path, mode_t mode, GError **error)
{
    if (S_ISLNK(mode)) {
        char *target = g_file_read_link(path, error);
        return target ? g_bytes_new_take(target, strlen(target) + 1) : NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static bool is_same(const char *path, mode_t mode, GBytes *content)
{
    if (((mode_of(path) ^ mode) & (S_IFMT | S_IXUSR)) != 0)
        return false;
    g_autoptr(GBytes) present = file_content(path, mode, NULL);
    return present && g_bytes_equal(present, content);
}

static bool write_content(const char *path, mode_t mode, GBytes *content, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    folder_remove(path);
    if (S_ISLNK(mode))
        return symlink(data, path) == 0 || job_error(error, "cannot create '%s': %s", path, g_strerror(errno));
    return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, mode & S_IXUSR ? 0777 : 0666,
                                    error);
}

static bool mirror_folder(const char *from, const char *to, const char *path, unsigned *changed, GError **error)
{
    g_autofree char *source = g_build_filename(from, path, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    folder_list(source, files);
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(files, NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *file = g_build_filename(path, *name, NULL);
        if (!folder_mirror(from, to, file, changed, error))
            return false;
    }
    return true;
}

bool folder_mirror(const char *from, const char *to, const char *path, unsigned *changed, GError **error)
{
    g_autofree char *source = g_build_filename(from, path, NULL);
    g_autofree char *target = g_build_filename(to, path, NULL);
    mode_t mode = has_real_parents(from, path, PARENTS_AS_THEY_ARE) ? mode_of(source) : 0;
    if (S_ISDIR(mode))
        return mirror_folder(from, to, path, changed, error);
    if (!S_ISREG(mode) && !S_ISLNK(mode)) {
        if (has_real_parents(to, path, PARENTS_AS_THEY_ARE) && mode_of(target) != 0) {
            folder_remove(target);
            ++*changed;
        }
        return true;
    }

    g_autoptr(GBytes) content = file_content(source, mode, error);
    if (!content)
        return false;
    if (!has_real_parents(to, path, PARENTS_FORCED))
        return job_error(error, "cannot create the folder of '%s': %s", target, g_strerror(errno));
    if (is_same(target, mode, content))
        return true;
    ++*changed;
    return write_content(target, mode, content, error);
}

guint64 folder_bytes(const char *path)
{
    enum { BLOCK_BYTES = 512 };
    guint64 bytes = 0;
    g_autoptr(FTS) walk = walk_open(path);
    struct stat status;
    for (const FTSENT *entry; walk && (entry = fts_read(walk));)
        if (entry->fts_info != FTS_DP && lstat(entry->fts_path, &status) == 0)
            bytes += (guint64)status.st_blocks * BLOCK_BYTES;
    return bytes;
}

const char *path_below(const char *path, const char *root)
{
    size_t length = strlen(root) - (g_str_has_suffix(root, "/") ? 1 : 0);
    return strncmp(path, root, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

bool files_are_equal(const char *a, const char *b)
{
    mode_t mode = mode_of(a);
    g_autoptr(GBytes) content = S_ISREG(mode) || S_ISLNK(mode) ? file_content(a, mode, NULL) : NULL;
    return content && is_same(b, (mode & S_IFMT) | (mode_of(b) & S_IXUSR), content);
}
