#include "bot/git/commit_files.h"

#include <sys/stat.h>

#include "bot/git/network.h"

#define EMPTY_TREE "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

char *fetched_objects_folder(void)
{
    char *folder = temp_path("fetched-objects");
    mkdir(folder, 0700);
    return folder;
}

void commit_files_use_objects(GitProgram *git, git_repository *source)
{
    g_autofree char *fetched = fetched_objects_folder();
    g_autofree char *own = g_build_filename(git_repository_commondir(source), "objects", NULL);
    /* In quotes, since a colon would end it. */
    g_autofree char *escaped = g_strescape(own, NULL), *quoted = g_strconcat("\"", escaped, "\"", NULL);
    git_program_setenv(git, "GIT_OBJECT_DIRECTORY", fetched);
    git_program_setenv(git, "GIT_ALTERNATE_OBJECT_DIRECTORIES", quoted);
}

/* It holds the token, so it is only for commands that run no filter. */
static GitProgram *fetching_program(git_repository *source)
{
    const char *git_dir = git_repository_path(source), *top = git_repository_workdir(source);
    GitProgram *git = git_program_new(git_dir, top ? top : git_dir);
    commit_files_use_objects(git, source);
    g_auto(GStrv) token = network_variables(NULL);
    git_program_add_variables(git, token);
    return git;
}

bool commit_files_fetch(git_repository *source, const char *commit, GError **error)
{
    g_autoptr(GitProgram) git = fetching_program(source);
    /* To count lines, git asks for all missing files in one request. */
    if (git_program_do(git, ARGUMENTS("diff-tree", "-r", "--shortstat", EMPTY_TREE, commit), error))
        return true;
    g_prefix_error(error, "files of the commit %.7s are not in this clone, and fetching them failed: ", commit);
    return false;
}

bool commit_files_read(const git_commit *commit, const char *path, GString **text, GError **error)
{
    g_autoptr(GitProgram) git = fetching_program(git_commit_owner(commit));
    git_program_setenv(git, "GIT_LITERAL_PATHSPECS", "1");
    g_autofree char *id = commit_id_text(commit), *name = g_strconcat(id, ":", path, NULL);
    g_autoptr(GString) entry = git_program_run(git, ARGUMENTS("ls-tree", "--full-tree", id, "--", path), error);
    bool is_file = entry && g_regex_match_simple("^\\d+ blob ", entry->str, 0, 0);
    *text = is_file ? git_program_run(git, ARGUMENTS("cat-file", "blob", name), error) : NULL;
    if (entry && (!is_file || *text))
        return true;
    g_prefix_error(error, "cannot read '%s' of the commit %.7s: ", path, id);
    return false;
}

char **commit_files_changed(git_repository *source, const char *one, const char *two)
{
    g_autoptr(GitProgram) git = fetching_program(source);
    return git_program_list(
        git, ARGUMENTS("diff-tree", "-r", "-z", "--name-only", "--ignore-submodules=none", one, two), NULL);
}
