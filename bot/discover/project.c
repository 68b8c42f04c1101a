#include "bot/discover/project.h"

#include <string.h>

#include "bot/git/ignore_rules.h"
#include "bot/git/refs.h"
#include "report/util/text.h"

enum { MAX_FILES = 200 * 1000 };

static char *default_branch_of(git_repository *repository)
{
    static const char *const usual[] = { "refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master", "HEAD" };
    g_autofree char *name = NULL;
    for (size_t i = 0; repository && !name && i < G_N_ELEMENTS(usual); i++) {
        name = ref_symbolic_target(repository, usual[i]);
        if (!name && repository_resolve(repository, usual[i], &(git_oid){ 0 }))
            name = g_strdup(usual[i]);
    }
    g_auto(GStrv) parts = g_regex_split_simple("^refs/(?:heads|remotes/origin)/", name ? name : "", G_REGEX_RAW, 0);
    return g_strdup(parts[0] && parts[1] ? parts[1] : "main");
}

/* What is committed counts, whatever the `rules` say. They and `head` may be NULL. */
static bool is_ignored(IgnoreRules *rules, const git_commit *head, const char *path, bool is_folder)
{
    g_autoptr(git_tree) tree = NULL;
    g_autoptr(git_tree_entry) entry = NULL;
    return rules && ignore_rules_exclude(rules, path, is_folder) &&
           (!head || git_commit_tree(&tree, head) < 0 || git_tree_entry_bypath(&entry, tree, path) < 0);
}

static GPtrArray *list_folder(const Project *project, const char *folder, const GRegex *wanted)
{
    g_autofree char *absolute = g_build_filename(project->root, folder, NULL);
    g_autoptr(GDir) entries = g_dir_open(absolute, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_regex_match(wanted, name, 0, NULL))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_texts);
    return paths;
}

static void list_files(Project *project, git_repository *repository)
{
    g_autoptr(GRegex) wanted = g_regex_new(
        "^(?!(node_modules|vendor|third[_-]?party|external|extern|_?deps|venv|target)\\z)[A-Za-z0-9_][A-Za-z0-9_.+-]*\\z",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(IgnoreRules) rules =
        repository && git_repository_workdir(repository) ? ignore_rules_new(repository) : NULL;
    g_autoptr(git_commit) head = rules ? repository_commit(repository, "HEAD", NULL) : NULL;
    g_autoptr(GPtrArray) queue = list_folder(project, "", wanted);
    for (unsigned i = 0; i < MIN(queue->len, MAX_FILES); i++) {
        const char *path = queue->pdata[i];
        g_autofree char *absolute = g_build_filename(project->root, path, NULL);
        bool is_file = g_file_test(absolute, G_FILE_TEST_IS_REGULAR);
        if (g_file_test(absolute, G_FILE_TEST_IS_SYMLINK) || is_ignored(rules, head, path, !is_file))
            continue;
        if (is_file)
            g_ptr_array_add(project->files, g_strdup(path));
        else if (!project_has(project, path, ".git"))
            g_ptr_array_extend_and_steal(queue, list_folder(project, path, wanted));
    }
}

void project_init(Project *project)
{
    g_autoptr(git_repository) repository = repository_open(".", NULL);
    const char *root = repository ? git_repository_workdir(repository) : NULL;
    *project = (Project){ .root = g_canonicalize_filename(root ? root : ".", NULL),
                          .default_branch = default_branch_of(repository),
                          .files = g_ptr_array_new_with_free_func(g_free) };
    list_files(project, repository);
}

void project_clear(Project *project)
{
    g_free(project->root);
    g_free(project->default_branch);
    g_clear_pointer(&project->files, g_ptr_array_unref);
}

char *project_read(const Project *project, const char *path)
{
    g_autofree char *absolute = g_build_filename(project->root, path, NULL);
    GString *text = text_read_file(absolute, NULL);
    return text ? g_string_free(text, false) : g_strdup("");
}

bool project_has(const Project *project, const char *folder, const char *name)
{
    g_autofree char *absolute = g_build_filename(project->root, folder, name, NULL);
    return g_file_test(absolute, G_FILE_TEST_EXISTS);
}

bool project_file_matches(const Project *project, const char *path, const char *pattern)
{
    g_autofree char *text = project_read(project, path);
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

GPtrArray *project_find(const Project *project, const char *path_pattern, const char *text_pattern)
{
    g_autoptr(GRegex) path_regex = g_regex_new(path_pattern, 0, 0, NULL);
    GPtrArray *found = g_ptr_array_new();
    for (unsigned i = 0; i < project->files->len; i++) {
        char *path = project->files->pdata[i];
        if (g_regex_match(path_regex, path, 0, NULL) &&
            (!*text_pattern || project_file_matches(project, path, text_pattern)))
            g_ptr_array_add(found, path);
    }
    return found;
}

GPtrArray *project_sources_of(const Project *project, const char *program, const char *before)
{
    g_autofree char *name = g_path_get_basename(program), *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf("%s%s\\.(c|cc|cpp|cxx)$", before, escaped);
    return project_find(project, pattern, "\\bmain\\s*\\(|\\bBENCHMARK");
}

bool project_owns(const Project *project, const char *path)
{
    return path && g_ptr_array_find_with_equal_func(project->files, path, g_str_equal, NULL);
}

char *project_stem(const char *path)
{
    return g_strndup(path, (size_t)(strrchr(path, '.') - path));
}

char *project_path(const char *folder, const char *name)
{
    g_autofree char *joined = g_build_filename(folder, name, NULL), *rooted = g_canonicalize_filename(joined, "/");
    return g_strdup(rooted[1] ? rooted + 1 : ".");
}

const char *project_path_within(const char *path, const char *folder)
{
    const char *rest = path + (g_str_equal(folder, ".") ? 0 : strlen(folder));
    return rest + (*rest == '/');
}

char *project_folder_with(const Project *project, const char *path, const char *names, bool outermost)
{
    g_auto(GStrv) wanted = g_strsplit(names, " ", -1);
    g_autofree char *folder = g_strdup(path);
    char *found = NULL;
    while (strcmp(folder, ".") != 0 && (outermost || !found)) {
        g_autofree char *below = folder;
        folder = g_path_get_dirname(below);
        for (char **name = wanted; *name; name++) {
            if (project_has(project, folder, *name)) {
                g_free(found);
                found = g_strdup(folder);
            }
        }
    }
    return found ? found : g_strdup(".");
}
