#include "bot/git/working_tree.h"

#include "bot/process/folders.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_status_list, git_status_list_free)

/* A sparse checkout's absent files are not deleted ones. */
static bool is_sparse(git_index *index, const char *path)
{
    const git_index_entry *entry = git_index_get_bypath(index, path, 0);
    return entry && entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE;
}

bool working_tree_copy_changes(git_repository *source, const char *root, unsigned *changed, GError **error)
{
    git_status_options options = {
        .version = GIT_STATUS_OPTIONS_VERSION,
        .flags = GIT_STATUS_OPT_INCLUDE_UNTRACKED | GIT_STATUS_OPT_RECURSE_UNTRACKED_DIRS |
                 GIT_STATUS_OPT_EXCLUDE_SUBMODULES,
    };
    g_autoptr(git_status_list) status = NULL;
    g_autoptr(git_index) index = NULL;
    if (git_repository_index(&index, source) < 0 || git_status_list_new(&status, source, &options) < 0)
        return libgit2_error(error, "cannot read the working tree (--head HEAD measures the last commit instead)");

    for (size_t i = 0; i < git_status_list_entrycount(status); i++) {
        const git_status_entry *entry = git_status_byindex(status, i);
        const char *path = (entry->index_to_workdir ? entry->index_to_workdir : entry->head_to_index)->new_file.path;
        if (!is_sparse(index, path) && !folder_mirror(git_repository_workdir(source), root, path, changed, error))
            return false;
    }
    return true;
}
