#include "bot/git/refs.h"

#include <string.h>

#include "bot/git/plain.h"
#include "bot/git/settings.h"

static bool read_id(git_oid *id, const char *text)
{
    return text && strlen(text) == GIT_OID_HEXSZ && git_oid_fromstr(id, text) == 0;
}

static char *ask_git(git_repository *repository, const char *const *arguments)
{
    g_autoptr(GitProgram) git = repository_program(repository);
    return git_program_ask(git, arguments, NULL);
}

bool repository_resolve(git_repository *repository, const char *revision, git_oid *id)
{
    if (read_id(id, revision))
        return true;
    if (*revision == '-')
        return false;
    /* libgit2 knows only some of the forms that search messages and reflogs. */
    if (g_regex_match_simple("^@|@\\{|\\{/|:", revision, G_REGEX_RAW, 0) || !repository_is_plain(repository)) {
        g_autofree char *answer = ask_git(repository, ARGUMENTS("rev-parse", "--quiet", "--verify", revision));
        return read_id(id, answer);
    }
    if (g_str_has_prefix(revision, "refs/") && git_reference_name_to_id(id, repository, revision) == 0)
        return true;
    g_autoptr(git_object) object = NULL;
    if (git_revparse_single(&object, repository, revision) < 0)
        return false;
    *id = *git_object_id(object);
    return true;
}

static void add_ref(GPtrArray *refs, const git_oid *id, const char *name)
{
    size_t size = strlen(name) + 1;
    Ref *ref = g_malloc(sizeof(Ref) + size);
    ref->id = *id;
    g_strlcpy(ref->name, name, size);
    g_ptr_array_add(refs, ref);
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const Ref *const *)a)->name, (*(const Ref *const *)b)->name);
}

GPtrArray *refs_list(git_repository *repository, const char *folder)
{
    GPtrArray *refs = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *pattern = g_strconcat(folder, "*", NULL);
    git_reference_iterator *names = NULL;
    git_oid id;
    if (repository_is_plain(repository) && git_reference_iterator_glob_new(&names, repository, pattern) == 0) {
        for (const char *name; git_reference_next_name(&name, names) == 0;)
            if (git_reference_name_to_id(&id, repository, name) == 0)
                add_ref(refs, &id, name);
        git_reference_iterator_free(names);
    } else {
        g_autofree char *answer =
            ask_git(repository, ARGUMENTS("for-each-ref", "--format=%(objectname)%(refname)", folder));
        g_auto(GStrv) lines = g_strsplit(answer ? answer : "", "\n", -1);
        for (char **line = lines; *line; line++)
            if (git_oid_fromstr(&id, *line) == 0)
                add_ref(refs, &id, *line + (size_t)GIT_OID_HEXSZ);
    }
    g_ptr_array_sort(refs, by_name);
    return refs;
}

char *ref_symbolic_target(git_repository *repository, const char *name)
{
    if (!repository_is_plain(repository))
        return ask_git(repository, ARGUMENTS("symbolic-ref", "--quiet", name));
    g_autoptr(git_reference) ref = NULL;
    return git_reference_lookup(&ref, repository, name) == 0 ? g_strdup(git_reference_symbolic_target(ref)) : NULL;
}

static bool is_on_branch(const char *git_dir, const char *name)
{
    g_autofree char *path = g_build_filename(git_dir, "HEAD", NULL), *head = NULL;
    g_autofree char *wanted = g_strconcat("ref: ", name, "\n", NULL);
    return g_file_get_contents(path, &head, NULL, NULL) && g_str_equal(head, wanted);
}

bool ref_is_checked_out(git_repository *repository, const char *name)
{
    if (!repository_is_plain(repository)) {
        g_autofree char *listing = ask_git(repository, ARGUMENTS("worktree", "list", "--porcelain"));
        g_autofree char *line = g_strconcat("\nbranch ", name, "\n", NULL);
        return listing && strstr(listing, line);
    }
    /* git_branch_is_checked_out overlooks a branch without commits, and the worktrees of a bare repository. */
    const char *common = git_repository_commondir(repository);
    bool is_found = is_on_branch(common, name) && !settings_get_flag(repository, "core.bare", false);
    g_autofree char *folder = g_build_filename(common, "worktrees", NULL);
    g_autoptr(GDir) worktrees = g_dir_open(folder, 0, NULL);
    for (const char *worktree; !is_found && worktrees && (worktree = g_dir_read_name(worktrees));) {
        g_autofree char *git_dir = g_build_filename(folder, worktree, NULL);
        is_found = is_on_branch(git_dir, name);
    }
    return is_found;
}

bool ref_move(git_repository *repository, const char *name, const git_oid *from, const git_oid *to, GError **error)
{
    if (repository_is_plain(repository)) {
        bool exists = !git_oid_is_zero(from);
        g_autoptr(git_reference) ref = NULL;
        return git_reference_create_matching(&ref, repository, name, to, exists, exists ? from : NULL, "benchbot") ==
                   0 ||
               libgit2_error(error, "libgit2 refused");
    }
    g_autoptr(GitProgram) git = repository_program(repository);
    git_program_setenv(git, "GIT_COMMITTER_NAME", "benchbot");
    git_program_setenv(git, "GIT_COMMITTER_EMAIL", "benchbot@localhost");
    g_autofree char *old_id = g_strdup(git_oid_tostr_s(from)), *new_id = g_strdup(git_oid_tostr_s(to));
    return git_program_do(git, ARGUMENTS("update-ref", "-m", "benchbot", name, new_id, old_id), error);
}
