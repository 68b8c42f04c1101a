#include "bot/git/libgit2.h"

#define LIBGIT2_AT_LEAST(major, minor) (LIBGIT2_VER_MAJOR * 100 + LIBGIT2_VER_MINOR >= (major)*100 + (minor))

void libgit2_start(void)
{
    static bool started;
    if (started)
        return;
    started = true;
    git_libgit2_init();
    /* Like git, trust the local objects: hashing each again is a fifth of a checkout. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
#if LIBGIT2_AT_LEAST(1, 3)
    const char *extensions[] = { "worktreeconfig", "partialclone" };
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, G_N_ELEMENTS(extensions));
#endif
#if LIBGIT2_AT_LEAST(1, 5)
    /* In a container job the workspace belongs to another user, and we are there to run its code anyway. */
    if (g_getenv("GITHUB_ACTIONS"))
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

git_repository *repository_open(const char *directory, GError **error)
{
    libgit2_start();
    git_repository *repository = NULL;
    g_auto(git_buf) found = { 0 };
    g_autofree char *absolute = g_canonicalize_filename(directory, NULL);
    if (git_repository_discover(&found, directory, false, NULL) == GIT_ENOTFOUND)
        input_error(error, "'%s' is not in a git repository; run benchbot from inside one", absolute);
    else if (git_repository_open_ext(&repository, directory, 0, NULL) < 0)
        libgit2_error(error, "cannot open the repository at '%s' (does it belong to another user?)", absolute);
    return repository;
}

bool repository_is_partial(git_repository *repository)
{
    g_autoptr(git_config) config = NULL;
    int promised = 0;
    return git_repository_config(&config, repository) == 0 &&
           git_config_get_bool(&promised, config, "remote.origin.promisor") == 0 && promised;
}

git_commit *repository_commit(git_repository *repository, const char *revision, GError **error)
{
    g_autoptr(git_object) object = NULL;
    git_object *commit = NULL;
    if (git_revparse_single(&object, repository, revision) < 0 ||
        git_object_peel(&commit, object, GIT_OBJECT_COMMIT) < 0)
        input_error(error, "'%s' is not a commit in this repository; check the name, or fetch it first", revision);
    return (git_commit *)commit;
}

char *commit_id_text(const git_commit *commit)
{
    return commit ? g_strdup(git_oid_tostr_s(git_commit_id(commit))) : NULL;
}
