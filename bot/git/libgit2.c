#include "bot/git/libgit2.h"

#include "bot/git/plain.h"
#include "bot/git/refs.h"

void libgit2_start(void)
{
    static bool started;
    if (started)
        return;
    started = true;
    git_libgit2_init();
    /* Like git, trust the local objects instead of hashing each again. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
#if LIBGIT2_AT_LEAST(1, 3)
    /* None of these changes how objects are stored, but for the format, which is checked below. */
    const char *extensions[] = { "noop-v1",    "objectformat",      "partialclone",        "preciousobjects",
                                 "refstorage", "relativeworktrees", "submodulepathconfig", "worktreeconfig" };
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, G_N_ELEMENTS(extensions));
#endif
#if LIBGIT2_AT_LEAST(1, 5)
    /* About another user's repository git is asked, which knows every form of safe.directory. */
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
#endif
}

void libgit2_set_error(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *context = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const git_error *last = git_error_last();
    job_error(error, "%s: %s", context, last ? last->message : "libgit2 gave no reason");
}

#if !LIBGIT2_AT_LEAST(1, 3)
/* These versions cannot be told of extensions, which every sparse checkout has, but do not check a bare repository. */
static int open_despite_extensions(git_repository **repository, const char *path, bool is_bare)
{
    g_auto(git_buf) git_dir = { 0 };
    if (git_repository_discover(&git_dir, path, false, NULL) < 0 ||
        git_repository_open_bare(repository, git_dir.ptr) < 0)
        return GIT_ERROR;
    g_autoptr(GitProgram) git = git_program_new(NULL, path);
    g_autofree char *top = is_bare ? NULL : git_program_ask(git, ARGUMENTS("rev-parse", "--show-toplevel"), NULL);
    return top ? git_repository_set_workdir(*repository, top, false) : 0;
}
#endif

static git_repository *open_with(const char *path, unsigned flags, GError **error)
{
    git_repository *repository = NULL;
    int code = git_repository_open_ext(&repository, path, flags, NULL);
#if !LIBGIT2_AT_LEAST(1, 3)
    if (code == GIT_ERROR)
        code = open_despite_extensions(&repository, path, flags & GIT_REPOSITORY_OPEN_BARE);
#endif
    if (code < 0)
        libgit2_error(error, "libgit2 " LIBGIT2_VERSION " cannot open the repository at '%s'", path);
    return repository;
}

static bool check_with_git(const char *directory, const char *git_dir, const char *why, GError **error)
{
    g_autoptr(GitProgram) git = git_program_new(NULL, directory);
    /* Any owner is accepted there; see plain.h. git checks the owner only of a repository that it has to look for. */
    if (g_getenv("GITHUB_ACTIONS"))
        git_program_setenv(git, "GIT_DIR", git_dir);
    g_autofree char *format = git_program_ask(git, ARGUMENTS("rev-parse", "--show-object-format"), error);
    if (!format) {
        g_prefix_error(error, "the repository at '%s' needs the git program, because %s: ", directory, why);
        return false;
    }
    return g_str_equal(format, "sha1") ||
           job_error(error,
                     "the repository at '%s' names its objects by %s, and benchbot reads only SHA-1 repositories",
                     directory, g_str_equal(format, "sha256") ? "SHA-256" : format);
}

git_repository *repository_open(const char *directory, GError **error)
{
    libgit2_start();
    g_auto(git_buf) found = { 0 };
    g_autofree char *absolute = g_canonicalize_filename(directory, NULL);
    int code = git_repository_discover(&found, absolute, false, NULL);
    if (code == GIT_ENOTFOUND)
        input_error(error, "'%s' is not in a git repository; run benchbot from inside one", absolute);
    else if (code < 0)
        libgit2_error(error, "cannot find the repository of '%s'", absolute);
    if (code < 0)
        return NULL;
    /* From inside a separate git folder, libgit2 would take whatever folder holds it for the working tree. */
    g_autofree char *inside = g_strconcat(absolute, "/", NULL);
    bool is_apart = g_str_has_prefix(inside, found.ptr) && !g_str_has_suffix(found.ptr, "/.git/");
    g_autoptr(GError) failure = NULL;
    g_autoptr(git_repository) repository = open_with(absolute, is_apart ? GIT_REPOSITORY_OPEN_BARE : 0, &failure);
    g_autofree char *why = repository ? why_git_is_needed(repository, NULL) : g_strdup("libgit2 cannot open it");
    if (why && !check_with_git(absolute, found.ptr, why, error))
        return NULL;
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return g_steal_pointer(&repository);
}

git_repository *repository_open_bare(const char *git_dir, GError **error)
{
    libgit2_start();
    return open_with(git_dir, GIT_REPOSITORY_OPEN_NO_SEARCH | GIT_REPOSITORY_OPEN_BARE, error);
}

GitProgram *repository_program(git_repository *repository)
{
    const char *git_dir = git_repository_path(repository), *top = git_repository_workdir(repository);
    GitProgram *git = git_program_new(git_dir, top ? top : git_dir);
    git_program_setenv(git, "GIT_ALLOW_PROTOCOL", "");
    return git;
}

bool repository_is_shallow(git_repository *repository)
{
    g_autofree char *path = g_build_filename(git_repository_commondir(repository), "shallow", NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool repository_lend_objects(git_repository *lender, const char *more, const char *git_dir, GError **error)
{
    g_autofree char *objects = g_build_filename(git_repository_commondir(lender), "objects", NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_printf(lines, "%s\n%s\n", objects, more ? more : "");
    /* Older versions of libgit2 follow a relative path only from the repository that they have opened. */
    g_autofree char *own_path = g_build_filename(objects, "info", "alternates", NULL), *own = NULL;
    g_auto(GStrv) borrowed = g_file_get_contents(own_path, &own, NULL, NULL) ? g_strsplit(own, "\n", -1) : NULL;
    for (char **line = borrowed; line && *line; line++)
        if (**line == '.')
            g_string_append_printf(lines, "%s/%s\n", objects, *line);
    g_autofree char *path = g_build_filename(git_dir, "objects", "info", "alternates", NULL);
    return g_file_set_contents_full(path, lines->str, -1, G_FILE_SET_CONTENTS_NONE, 0666, error);
}

git_commit *repository_commit(git_repository *repository, const char *revision, GError **error)
{
    git_oid id;
    g_autoptr(git_object) object = NULL;
    git_object *commit = NULL;
    if (!repository_resolve(repository, revision, &id) ||
        git_object_lookup(&object, repository, &id, GIT_OBJECT_ANY) < 0 ||
        git_object_peel(&commit, object, GIT_OBJECT_COMMIT) < 0)
        input_error(error, "'%s' is not a commit in this repository; check the name, or fetch it first", revision);
    return (git_commit *)commit;
}

char *commit_id_text(const git_commit *commit)
{
    return commit ? g_strdup(git_oid_tostr_s(git_commit_id(commit))) : NULL;
}
