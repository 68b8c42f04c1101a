#include "bot/git/working_tree.h"

#include <sys/stat.h>
#include <unistd.h>

#include "bot/git/commit_files.h"
#include "bot/git/scratch.h"
#include "bot/process/folders.h"

#define SUBMODULE_MODE "160000"
#define NO_MODE "000000"

/* A record of `git status --porcelain=v2`. All but the path are NULL for an untracked file. */
typedef struct {
    char **fields;
    const char *path;
    const char *mode; /* in the working tree; for a file that a sparse checkout leaves out, in the index */
    const char *id;   /* in the index; for a conflict, our side's */
    bool is_as_staged;
} Entry;

static void entry_clear(Entry *entry)
{
    g_strfreev(entry->fields);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entry, entry_clear)

/* Headers leave it without a path. */
static Entry entry_parse(const char *record)
{
    if (*record == '1') {
        char **fields = g_strsplit(record, " ", 9);
        bool is_as_staged = fields[1][1] == '.';
        return (Entry){ fields, fields[8], fields[is_as_staged ? 4 : 5], fields[7], is_as_staged };
    }
    if (*record == 'u') {
        char **fields = g_strsplit(record, " ", 11);
        return (Entry){ fields, fields[10], fields[6], .id = fields[8] };
    }
    return (Entry){ .path = *record == '?' ? record + 2 : NULL };
}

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
static bool write_staged(git_repository *local, git_repository *scratch, const Entry *entry, GError **error)
{
    g_autoptr(GitProgram) git = scratch_writer(scratch, local, local);
    return git_program_do(
               git, ARGUMENTS("update-index", "--add", "--replace", "--cacheinfo", entry->mode, entry->id, entry->path),
               error) &&
           git_program_do(git, ARGUMENTS("checkout-index", "--force", "--", entry->path), error);
}

static bool copy_entry(git_repository *local, git_repository *scratch, const Entry *entry, GHashTable *submodules,
                       unsigned *changed, GError **error)
{
    const char *root = git_repository_workdir(scratch);
    g_autofree char *target = g_build_filename(root, entry->path, NULL);
    if (g_strcmp0(entry->mode, SUBMODULE_MODE) == 0) {
        *changed += g_strcmp0(g_hash_table_lookup(submodules, entry->path), entry->id) != 0;
        g_hash_table_insert(submodules, g_strdup(entry->path), g_strdup(entry->id));
        unlink(target);
        return true;
    }
    *changed += g_hash_table_remove(submodules, entry->path) ? 1 : 0;
    mode_t mode = mode_below(local, entry->path);
    if (mode == 0 && entry->is_as_staged && !g_str_equal(entry->mode, NO_MODE)) {
        ++*changed;
        return write_staged(local, scratch, entry, error);
    }
    /* A folder has taken its place. Those of its files that are not ignored have entries of their own. */
    if (S_ISDIR(mode) && entry->mode) {
        *changed += unlink(target) == 0;
        return true;
    }
    if (!folder_mirror(git_repository_workdir(local), root, entry->path, changed, error))
        return false;
    if (mode == 0)
        remove_emptied_folders(local, scratch, entry->path);
    return true;
}

bool working_tree_copy_changes(git_repository *local, git_repository *scratch, GHashTable *submodules,
                               GPtrArray *changed, GError **error)
{
    g_autoptr(GitProgram) git = repository_program(local);
    commit_files_use_objects(git, local);
    g_auto(GStrv) records = git_program_list(git,
                                             ARGUMENTS("status", "--porcelain=v2", "-z", "--no-renames",
                                                       "--untracked-files=all", "--ignore-submodules=dirty"),
                                             error);
    if (!records) {
        g_prefix_error(error, "cannot read the working tree (--head HEAD measures the last commit instead): ");
        return false;
    }
    for (char **record = records; *record; record++) {
        g_auto(Entry) entry = entry_parse(*record);
        unsigned count = 0;
        if (entry.path && !copy_entry(local, scratch, &entry, submodules, &count, error))
            return false;
        if (count > 0)
            g_ptr_array_add(changed, g_strdup(entry.path));
    }
    return true;
}
