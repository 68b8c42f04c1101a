#include "bot/git/lfs.h"

#include <string.h>
#include <sys/stat.h>

#include "bot/process/folders.h"
#include "report/util/text.h"

enum { POINTER_MAX_BYTES = 1024 };

static const char *find_pointer(const char *root, char **paths)
{
    for (char **path = paths; path && *path; path++) {
        g_autofree char *full = g_build_filename(root, *path, NULL), *text = NULL;
        struct stat status;
        if (lstat(full, &status) == 0 && S_ISREG(status.st_mode) && status.st_size < POINTER_MAX_BYTES &&
            g_file_get_contents(full, &text, NULL, NULL) && strstr(text, "\noid sha256:"))
            return *path;
    }
    return NULL;
}

/* git-lfs looks for objects beside those of an alternate before it asks the server. */
static GitProgram *lfs_program(git_repository *scratch, git_repository *local)
{
    GitProgram *git = git_program_new(git_repository_path(scratch), git_repository_workdir(scratch));
    g_autofree char *objects = g_build_filename(git_repository_commondir(local), "objects", NULL);
    git_program_setenv(git, "GIT_ALTERNATE_OBJECT_DIRECTORIES", objects);
    return git;
}

static void download(git_repository *scratch, git_repository *local, char **variables, GError **error)
{
    g_autofree char *installed = g_find_program_in_path("git-lfs");
    if (!installed) {
        job_error(error, "git-lfs is not installed");
        return;
    }
    /* Not `git lfs pull`: writing files may start other filters, which must not get the token. */
    g_autoptr(GitProgram) fetching = lfs_program(scratch, local);
    g_autoptr(GitProgram) writing = lfs_program(scratch, local);
    git_program_add_variables(fetching, variables);
    if (!git_program_do(writing, ARGUMENTS("lfs", "install", "--local", "--skip-repo", "--force"), error))
        return;
    bool fetched = git_program_do(fetching, ARGUMENTS("lfs", "fetch"), error);
    git_program_do(writing, ARGUMENTS("lfs", "checkout"), fetched ? error : NULL);
    /* The log of a failure lists the server's address and git's variables, with their secrets. */
    g_autofree char *logs = g_build_filename(git_repository_path(scratch), "lfs", "logs", NULL);
    folder_remove(logs);
}

void lfs_replace_pointers(git_repository *scratch, git_repository *local, char **variables, GPtrArray *warnings)
{
    const char *root = git_repository_workdir(scratch);
    g_autoptr(GitProgram) git = repository_program(scratch);
    g_auto(GStrv) paths = git_program_list(git, ARGUMENTS("ls-files", "-z", "--", ":(attr:filter=lfs)"), NULL);
    if (!find_pointer(root, paths))
        return;
    g_autoptr(GError) failure = NULL;
    download(scratch, local, variables, &failure);
    const char *pointer = find_pointer(root, paths);
    if (pointer)
        texts_add(warnings, "Git LFS files, such as '%s', are missing and stand as pointers (%s).", pointer,
                  failure ? failure->message : "git-lfs left them out");
}
