#include "bot/git/submodule.h"

#include <string.h>

#include "bot/git/network.h"
#include "bot/git/scratch.h"
#include "bot/git/settings.h"
#include "bot/process/supervisor.h"

#define FETCH "fetch", "--quiet", "--no-recurse-submodules"

GHashTable *submodules_list(git_index *index)
{
    GHashTable *commits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < git_index_entrycount(index); i++) {
        const git_index_entry *entry = git_index_get_byindex(index, i);
        if (entry->mode == GIT_FILEMODE_COMMIT)
            g_hash_table_insert(commits, g_strdup(entry->path), g_strdup(git_oid_tostr_s(&entry->id)));
    }
    return commits;
}

/* git reads no file that .gitmodules includes. */
static int take_name(const git_config_entry *entry, void *data)
{
    static const char start[] = "submodule.", end[] = ".path";
    Submodule *submodule = data;
    size_t length = strlen(entry->name);
    if (!submodule->name && entry->include_depth == 0 && g_strcmp0(entry->value, submodule->path) == 0 &&
        g_str_has_prefix(entry->name, start) && g_str_has_suffix(entry->name, end) &&
        length > strlen(start) + strlen(end))
        submodule->name = g_strndup(entry->name + strlen(start), length - strlen(start) - strlen(end));
    return 0;
}

void submodule_init(Submodule *submodule)
{
    g_autofree char *path = g_build_filename(git_repository_workdir(submodule->parent), ".gitmodules", NULL);
    if (git_config_open_ondisk(&submodule->gitmodules, path) == 0)
        git_config_foreach(submodule->gitmodules, take_name, submodule);
    /* The name becomes a path. With "..", it could pass off files of the commit as a repository's settings. */
    if (submodule->name && g_regex_match_simple("(^|/)\\.\\.(/|$)", submodule->name, G_REGEX_RAW, 0))
        g_clear_pointer(&submodule->name, g_free);
}

void submodule_clear(Submodule *submodule)
{
    git_config_free(submodule->gitmodules);
    g_free(submodule->name);
}

static char *key_of(const Submodule *submodule, const char *last_part)
{
    return g_strconcat("submodule.", submodule->name, ".", last_part, NULL);
}

static bool gitmodules_says(const Submodule *submodule, const char *last_part, const char *pattern)
{
    g_autofree char *key = key_of(submodule, last_part);
    g_auto(git_buf) value = { 0 };
    return git_config_get_string_buf(&value, submodule->gitmodules, key) == 0 &&
           g_regex_match_simple(pattern, value.ptr, G_REGEX_RAW, 0);
}

void submodule_register(const Submodule *submodule, const char *url)
{
    g_autofree char *key = submodule->name ? key_of(submodule, "url") : NULL;
    if (key)
        scratch_set_url(submodule->parent, key, url);
}

git_repository *submodule_open_working_tree(const Submodule *submodule)
{
    const char *top = git_repository_workdir(submodule->parent_local);
    g_autofree char *folder = top ? g_build_filename(top, submodule->path, NULL) : NULL;
    /* Only through .git, which no commit can hold: the folder's own files may be made to look like a repository. */
    g_autofree char *git_dir = top ? g_build_filename(folder, ".git", NULL) : NULL;
    git_repository *repository = git_dir ? repository_open_bare(git_dir, NULL) : NULL;
    if (repository)
        git_repository_set_workdir(repository, folder, false);
    return repository;
}

/* Takes `repository`, which may be NULL, and gives it back if it has the commit. */
static git_repository *if_it_holds(git_repository *repository, const char *commit)
{
    g_autoptr(git_commit) found = repository ? repository_commit(repository, commit, NULL) : NULL;
    if (found)
        return repository;
    git_repository_free(repository);
    return NULL;
}

/* git keeps a submodule's repository there when its files are moved or removed. */
static git_repository *find_in_modules(const Submodule *submodule, const char *git_dir, const char *commit)
{
    g_autofree char *folder = g_build_filename(git_dir, "modules", submodule->name, NULL);
    return if_it_holds(repository_open_bare(folder, NULL), commit);
}

/* `url` with the login of `origin`, if both are on one server. */
static char *with_login_of(const char *origin, const char *url)
{
    g_autofree char *public = network_url_without_login(origin);
    const char *server = strstr(public, "://"), *path = server ? strchr(server + strlen("://"), '/') : NULL;
    if (!path || strncmp(url, public, (size_t)(path - public) + 1) != 0)
        return g_strdup(url);
    return g_strdup_printf("%.*s%s", (int)(strlen(origin) - strlen(path)), origin, url + (path - public));
}

/* From .gitmodules. git checks it, and resolves a relative one against the parent's origin, or else its folder. It
 * notes the result in the checkout, and so is not told the login. */
static char *declared_url(const Submodule *submodule, GError **error)
{
    g_autoptr(GitProgram) git = repository_program(submodule->parent);
    const char *origin = submodule->parent_url, *top = git_repository_workdir(submodule->parent_local);
    if (!origin)
        git_program_set(git, "remote.origin.url", top ? top : git_repository_path(submodule->parent_local));
    git_program_setenv(git, "GIT_LITERAL_PATHSPECS", "1");
    if (!git_program_do(git, ARGUMENTS("submodule", "--quiet", "init", "--", submodule->path), error))
        return NULL;
    g_autofree char *key = key_of(submodule, "url"),
                    *url = git_program_ask(git, ARGUMENTS("config", "--get", key), error);
    return url && origin && gitmodules_says(submodule, "url", "^\\.\\.?/") ? with_login_of(origin, url) : g_strdup(url);
}

/* Into a bare repository, which all checkouts share. No file is written, so no filter sees the token. */
static git_repository *fetch(const char *url, const char *commit, bool is_shallow, char **variables, GError **error)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, url, -1);
    g_autofree char *name = g_strdup_printf("submodule-%.16s.git", digest), *folder = temp_path(name);
    g_autoptr(git_repository) copy = if_it_holds(repository_open_bare(folder, NULL), commit);
    if (copy)
        return g_steal_pointer(&copy);
    if (git_repository_init(&copy, folder, true) < 0) {
        libgit2_error(error, "cannot create a repository at '%s'", folder);
        return NULL;
    }
    scratch_set(copy, "remote.origin.url", url);
    g_autoptr(GitProgram) git = git_program_new(folder, folder);
    git_program_add_variables(git, variables);
    /* As for `git submodule`: no local paths and no remote helpers, unless the user has allowed them. */
    git_program_setenv(git, "GIT_PROTOCOL_FROM_USER", "0");
    /* Not every server gives out a commit by its id, and not every commit is on a branch. */
    if (!(is_shallow && git_program_do(git, ARGUMENTS(FETCH, "--depth=1", "origin", commit), NULL)) &&
        !(git_program_do(git, ARGUMENTS(FETCH, "--tags", "origin", "+refs/heads/*:refs/remotes/origin/*"), error) &&
          git_program_do(git, ARGUMENTS(FETCH, "origin", commit), error)))
        return NULL;
    return repository_open_bare(folder, error);
}

git_repository *submodule_find(const Submodule *submodule, const char *commit, char **variables, GError **error)
{
    git_repository *found = if_it_holds(submodule_open_working_tree(submodule), commit);
    if (!found && !submodule->name)
        job_error(error, ".gitmodules has no valid entry for it");
    if (found || !submodule->name ||
        (found = find_in_modules(submodule, git_repository_path(submodule->parent_local), commit)) ||
        (found = find_in_modules(submodule, git_repository_commondir(submodule->parent_local), commit)))
        return found;
    if (gitmodules_says(submodule, "update", "^none$"))
        return NULL;

    bool is_shallow = gitmodules_says(submodule, "shallow", "^true$");
    g_autofree char *key = key_of(submodule, "url"), *configured = settings_get(submodule->parent_local, key);
    if (configured && (found = fetch(configured, commit, is_shallow, variables, NULL)))
        return found;
    g_autofree char *declared = declared_url(submodule, error);
    return declared ? fetch(declared, commit, is_shallow, variables, error) : NULL;
}
