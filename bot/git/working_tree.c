#include "bot/git/working_tree.h"

#include <sys/stat.h>
#include <unistd.h>

#include "bot/git/scratch.h"
#include "bot/git/status.h"
#include "bot/process/folders.h"

/* 0 when there is nothing at `path`. */
static mode_t mode_below(git_repository *repository, const char *path)
{
    g_autofree char *full = g_build_filename(git_repository_workdir(repository), path, NULL);
    struct stat status;
    return lstat(full, &status) == 0 ? status.st_mode : 0;
}

/* Like git, leave no folder behind whose last file has gone. */
static void remove_emptied_folders(git_repository *local, git_repository *scratch, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *full = g_build_filename(git_repository_workdir(scratch), folder, NULL);
    if (mode_below(local, folder) == 0 && rmdir(full) == 0)
        remove_emptied_folders(local, scratch, folder);
}

/* For a change that is staged outside a sparse checkout, and so is in the index alone. */
static bool write_staged(git_repository *local, git_repository *scratch, const StatusEntry *entry, GError **error)
{
    g_autoptr(GitProgram) git = scratch_writer(scratch, local, local);
    g_autofree char *mode = g_strdup_printf("%o", entry->mode), *id = g_strdup(git_oid_tostr_s(&entry->id));
    return git_program_do(git, ARGUMENTS("update-index", "--add", "--replace", "--cacheinfo", mode, id, entry->path),
                          error) &&
           git_program_do(git, ARGUMENTS("checkout-index", "--force", "--", entry->path), error);
}

static bool copy_entry(git_repository *local, git_repository *scratch, const StatusEntry *entry, GHashTable *submodules,
                       unsigned *changed, GError **error)
{
    const char *root = git_repository_workdir(scratch);
    g_autofree char *target = g_build_filename(root, entry->path, NULL);
    if (entry->mode == GIT_FILEMODE_COMMIT) {
        const char *id = git_oid_tostr_s(&entry->id);
        *changed += g_strcmp0(g_hash_table_lookup(submodules, entry->path), id) != 0;
        g_hash_table_insert(submodules, g_strdup(entry->path), g_strdup(id));
        unlink(target);
        return true;
    }
    *changed += g_hash_table_remove(submodules, entry->path) ? 1 : 0;
    mode_t mode = mode_below(local, entry->path);
    if (mode == 0 && entry->is_as_staged && entry->mode != 0) {
        ++*changed;
        return write_staged(local, scratch, entry, error);
    }
    /* A folder has taken its place. Those of its files that are not ignored have entries of their own. */
    if (S_ISDIR(mode) && entry->is_tracked) {
        *changed += unlink(target) == 0;
        return true;
    }
    if (!folder_mirror(git_repository_workdir(local), root, entry->path, changed, error))
        return false;
    if (mode == 0)
        remove_emptied_folders(local, scratch, entry->path);
    return true;
}

bool working_tree_copy_changes(git_repository *local, const GArray *status, git_repository *scratch,
                               GHashTable *submodules, GPtrArray *changed, GError **error)
{
    for (unsigned i = 0; i < status->len; i++) {
        const StatusEntry *entry = &g_array_index(status, StatusEntry, i);
        unsigned count = 0;
        if (!copy_entry(local, scratch, entry, submodules, &count, error))
            return false;
        if (count > 0)
            g_ptr_array_add(changed, g_strdup(entry->path));
    }
    return true;
}
