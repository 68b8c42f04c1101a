#include "bot/git/changes.h"

#include <stdlib.h>
#include <string.h>

#include "bot/process/folders.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_status_list, git_status_list_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_pathspec, git_pathspec_free)

/* A sparse checkout's absent files are not deleted ones. */
static bool is_sparse(git_index *index, const char *path)
{
    const git_index_entry *entry = git_index_get_bypath(index, path, 0);
    return entry && entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE;
}

bool changes_copy_working_tree(git_repository *source, const char *root, unsigned *changed, GError **error)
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

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void note_overlay(Report *report, const GPtrArray *changed)
{
    enum { NAMED = 5 };
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(changed->len, NAMED); i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", (const char *)changed->pdata[i]);
    if (changed->len > NAMED)
        g_string_append_printf(names, " and %u more", changed->len - NAMED);
    if (changed->len > 0)
        report_note(report, "The overlay changed the baseline, so that it runs the head's benchmark code: %s.",
                    names->str);
}

bool changes_apply_overlay(const Checkouts *checkouts, char **overlay, Report *report, GError **error)
{
    const char *base = checkouts->roots[SIDE_BASE], *head = checkouts->roots[SIDE_HEAD];
    if (!overlay || !base)
        return true;
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    folder_list(base, files);
    folder_list(head, files);
    unsigned count = 0;
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(files, &count);
    qsort(paths, count, sizeof *paths, compare_paths);

    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (; *overlay; overlay++) {
        g_autofree char *rooted = g_canonicalize_filename(*overlay, "/");
        g_autoptr(git_pathspec) pathspec = NULL;
        if (git_pathspec_new(&pathspec, &(git_strarray){ (char *[]){ rooted + 1 }, 1 }) < 0)
            return libgit2_error(error, "cannot use the overlay '%s'", *overlay);
        bool matched = false;
        for (char **path = paths; *path; path++) {
            unsigned differs = 0;
            if (git_pathspec_matches_path(pathspec, GIT_PATHSPEC_USE_CASE, *path) != 1)
                continue;
            matched = true;
            if (!folder_mirror(head, base, *path, &differs, error))
                return false;
            if (differs > 0)
                g_ptr_array_add(changed, *path);
        }
        if (!matched)
            report_warn(report, "The overlay '%s' matches no file, so each side may run its own benchmark code.",
                        *overlay);
    }
    note_overlay(report, changed);
    return true;
}
