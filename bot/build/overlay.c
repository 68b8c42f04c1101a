#include "bot/build/overlay.h"

#include <stdlib.h>

#include "bot/git/libgit2.h"
#include "bot/process/folders.h"
#include "report/util/text.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_pathspec, git_pathspec_free)

static void note_overlay(GPtrArray *notes, const GPtrArray *changed)
{
    enum { NAMED = 5 };
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(changed->len, NAMED); i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", (const char *)changed->pdata[i]);
    if (changed->len > NAMED)
        g_string_append_printf(names, " and %u more", changed->len - NAMED);
    if (changed->len > 0)
        texts_add(notes, "The overlay changed the baseline, so that it runs the head's benchmark code: %s.",
                  names->str);
}

bool overlay_apply(char **overlay, const char *head, const char *base, GPtrArray *warnings, GPtrArray *notes,
                   GError **error)
{
    if (!overlay)
        return true;
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    folder_list(base, files);
    folder_list(head, files);
    unsigned count = 0;
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(files, &count);
    qsort(paths, count, sizeof *paths, compare_texts);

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
            texts_add(warnings, "The overlay '%s' matches no file, so each side may run its own benchmark code.",
                      *overlay);
    }
    note_overlay(notes, changed);
    return true;
}
