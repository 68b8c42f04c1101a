#include "bot/explain/used_code.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "bot/build/program.h"
#include "bot/process/folders.h"
#include "report/util/text.h"

/* Borrowed and sorted, so that the same one is always named. */
static char **paths_in(GHashTable *set)
{
    unsigned count = 0;
    char **paths = set ? (char **)g_hash_table_get_keys_as_array(set, &count) : g_new0(char *, 1);
    qsort(paths, count, sizeof *paths, compare_texts);
    return paths;
}

static bool matches(const char *pattern, const char *path)
{
    return g_regex_match_simple(pattern, path, G_REGEX_RAW, 0);
}

/* Python opens only the compiled form of a module that has one. */
static char *source_of(const char *path)
{
    const char *cache = strstr(path, "/__pycache__/");
    const char *name = cache ? cache + strlen("/__pycache__/") : NULL;
    return name ? g_strdup_printf("%.*s/%.*s.py", (int)(cache - path), path, (int)strcspn(name, "."), name)
                : g_strdup(path);
}

static bool differs(const UsedCode *code, const char *own, ProgramPart part)
{
    g_autofree char *base = g_build_filename(code->builds[SIDE_BASE]->root, own, NULL);
    g_autofree char *head = g_build_filename(code->builds[SIDE_HEAD]->root, own, NULL);
    return is_program(head) ? !programs_are_equal(base, head, part)
                            : part == PROGRAM_LOADED && !files_are_equal(base, head);
}

/* As after an editable install, where the last build's checkout serves both sides. */
static const char *find_other_sides_file(const UsedCode *code)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        g_autofree char **paths = paths_in(code->used[side]);
        for (char **path = paths; *path; path++)
            if (path_below(*path, code->builds[!side]->root))
                return *path;
    }
    return NULL;
}

/* Whether `outside` stands for the source `own`: in the user's tree, as a copy of it, or installed under its path. */
static bool stands_for(const UsedCode *code, const char *outside, const char *own)
{
    const char *in_package =
        g_str_has_prefix(own, "src/") || g_str_has_prefix(own, "lib/") ? own + strlen("src/") : own;
    g_autofree char *ending = g_strconcat("/", in_package, NULL);
    if ((code->user_root && g_strcmp0(path_below(outside, code->user_root), own) == 0) ||
        (strchr(in_package, '/') && g_str_has_suffix(outside, ending)))
        return true;
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        g_autofree char *version = g_build_filename(code->builds[side]->root, own, NULL);
        struct stat status;
        if (stat(version, &status) == 0 && status.st_size > 0 && files_are_equal(version, outside))
            return true;
    }
    return false;
}

/* A changed source that the head does not use, while both sides use `shared` in its place. */
static bool replaces_changed_source(const UsedCode *code, const char *shared, GHashTable *head_sources)
{
    g_autofree char *outside = source_of(shared);
    const char *name = strrchr(outside, '/') + 1;
    for (unsigned i = 0; i < code->changed->len; i++) {
        const char *own = code->changed->pdata[i], *slash = strrchr(own, '/');
        if (strcmp(slash ? slash + 1 : own, name) == 0 && !g_hash_table_contains(head_sources, own) &&
            stands_for(code, outside, own) && differs(code, own, PROGRAM_LOADED))
            return true;
    }
    return false;
}

/* Build tools read their manifests at every launch, which says nothing of what runs. */
static bool uses_changed_file(const UsedCode *code, GHashTable *head_sources)
{
    g_autofree char **paths = paths_in(head_sources);
    for (char **own = paths; *own; own++)
        if (!path_below(*own, ".git") && !g_str_has_suffix(*own, ".toml") && !g_str_has_suffix(*own, ".lock") &&
            differs(code, *own, PROGRAM_LOADED))
            return true;
    return false;
}

static bool is_document(const char *own)
{
    return matches("\\.(md|rst|adoc)$|^(docs?|\\.github)/|^" CONFIG_FILE_NAME "$", own);
}

static bool changed_since(const char *path, gint64 since_us)
{
    struct stat status;
    return stat(path, &status) == 0 && file_changed_us(&status) >= since_us;
}

static bool changes_more_than_documents(const UsedCode *code)
{
    for (unsigned i = 0; i < code->changed->len; i++)
        if (!is_document(code->changed->pdata[i]))
            return true;
    return false;
}

/* One that this run's builds wrote, one in the user's tree, or an installed one of which each side has built its own.
 */
static bool is_projects_program(const UsedCode *code, const char *shared, char **built)
{
    if (!is_program(shared) || matches("/(site-packages|node_modules)/", shared))
        return false;
    if (changed_since(shared, code->builds[SIDE_HEAD]->start_us) ||
        (code->user_root && path_below(shared, code->user_root)))
        return true;
    const char *name = strrchr(shared, '/');
    for (char **own = built; *own; own++)
        if ((g_str_has_suffix(*own, name) || g_str_equal(*own, name + 1)) && differs(code, *own, PROGRAM_CODE))
            return true;
    return false;
}

const char *used_code_find_shared(const UsedCode *code)
{
    const char *crossed = find_other_sides_file(code);
    if (crossed || !code->used[SIDE_BASE] || !code->used[SIDE_HEAD])
        return crossed;

    const char *root = code->builds[SIDE_HEAD]->root;
    g_autoptr(GHashTable) head_sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    g_autofree char **paths = paths_in(code->used[SIDE_HEAD]);
    for (char **path = paths; *path; path++) {
        g_autofree char *source = source_of(*path);
        if (path_below(source, root))
            g_hash_table_add(head_sources, g_strdup(path_below(source, root)));
        else if (g_hash_table_contains(code->used[SIDE_BASE], *path) || strstr(*path, "/__pycache__/"))
            g_ptr_array_add(shared, *path);
    }
    for (unsigned i = 0; i < shared->len; i++)
        if (replaces_changed_source(code, shared->pdata[i], head_sources))
            return shared->pdata[i];

    /* A shared program is only a tool as long as the suite also uses something that differs. */
    if (!changes_more_than_documents(code) || uses_changed_file(code, head_sources))
        return NULL;
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    folder_list(root, files);
    g_autofree char **built = (char **)g_hash_table_get_keys_as_array(files, NULL);
    for (unsigned i = 0; i < shared->len; i++)
        if (is_projects_program(code, shared->pdata[i], built))
            return shared->pdata[i];
    return NULL;
}

/* `go test` links its program anew for each launch, and removes it, so only its linker and sources can be seen. */
static bool links_changed_go(const UsedCode *code, char **paths)
{
    bool can_align = false, changed = false;
    for (char **path = paths; *path; path++) {
        const char *own = path_below(*path, code->builds[SIDE_HEAD]->root);
        changed |= own && g_str_has_suffix(own, ".go") && differs(code, own, PROGRAM_LOADED);
        can_align |= g_str_has_suffix(*path, "/link") && program_holds(*path, ".rodata", "funcalign");
    }
    return can_align && changed;
}

MovedCode used_code_find_moved(const UsedCode *code)
{
    g_autofree char **paths = paths_in(code->used[SIDE_HEAD]);
    for (char **path = paths; *path; path++) {
        const char *own = path_below(*path, code->builds[SIDE_HEAD]->root);
        if (own && differs(code, own, PROGRAM_CODE))
            return (MovedCode){ program_holds(*path, ".comment", "rustc")     ? COMPILER_RUST
                                : program_holds(*path, ".go.buildinfo", "Go") ? COMPILER_GO
                                                                              : COMPILER_C,
                                program_alignment(*path) };
    }
    return (MovedCode){ links_changed_go(code, paths) ? COMPILER_GO : COMPILER_NONE, ALIGNED_NOT };
}

bool used_code_is_same_in(const UsedCode *code, const Build *other)
{
    UsedCode both = *code;
    both.builds[SIDE_BASE] = other;
    g_autofree char **paths = paths_in(code->used[SIDE_HEAD]);
    return used_code_find_moved(&both).compiler == COMPILER_NONE && !links_changed_go(code, paths);
}
