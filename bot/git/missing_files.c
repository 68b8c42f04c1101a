#include "bot/git/missing_files.h"

#include <string.h>

#include "bot/log.h"
#include "bot/process/child.h"
#include "bot/process/environment.h"
#include "report/util/text.h"

enum { FETCH_TIMEOUT_S = 30 * 60, LFS_POINTER_MAX_BYTES = 1024 };

/* Runs `script` in the checkout, with `argument` as $1. Returns NULL, or the last line of what went wrong. */
static char *run_git(const Fetching *fetching, git_repository *scratch, const char *script, const char *argument)
{
    const char *root = git_repository_workdir(scratch);
    g_auto(GStrv) env =
        g_environ_setenv(environment_new(root, fetching->sources->git_env), "GIT_TERMINAL_PROMPT", "0", true);
    ChildSpec process = {
        .argv = (const char *[]){ "/bin/sh", "-c", script, "sh", argument, NULL },
        .directory = root,
        .env = env,
        .timeout_s = FETCH_TIMEOUT_S,
    };
    g_auto(ChildResult) outcome = { 0 };
    children_run(&process, &outcome, 1);
    if (!outcome.failure)
        return NULL;
    log_info("%s", outcome.tail);
    const char *last_line = strrchr(outcome.tail, '\n');
    return g_strdup(last_line ? last_line + 1 : *outcome.tail ? outcome.tail : outcome.failure);
}

bool fetch_missing_files(const Fetching *fetching, git_repository *scratch, const git_oid *id, GError **error)
{
    g_autofree char *commit = g_strdup(git_oid_tostr_s(id));
    g_autofree char *failure = run_git(fetching, scratch,
                                       "git config remote.origin.promisor true && "
                                       "git config remote.origin.partialclonefilter blob:none && "
                                       "git checkout --quiet --force --detach \"$1\"",
                                       commit);
    return !failure || job_error(error, "files of the commit %.7s are not in this clone, and fetching them failed: %s",
                                 commit, failure);
}

void fetch_submodule(const Fetching *fetching, git_repository *scratch, const char *path)
{
    g_autofree char *failure =
        run_git(fetching, scratch, "git submodule --quiet update --init --recursive -- \"$1\"", path);
    if (failure)
        texts_add(fetching->warnings,
                  "The submodule '%s' is missing: it is not in the clone, and fetching it failed (%s).", path, failure);
}

static bool file_holds(git_repository *scratch, const char *path, const char *text)
{
    g_autofree char *full = g_build_filename(git_repository_workdir(scratch), path, NULL);
    g_autofree char *content = NULL;
    return g_file_get_contents(full, &content, NULL, NULL) && strstr(content, text);
}

static bool uses_lfs(git_repository *scratch, git_index *index)
{
    for (size_t i = 0; i < git_index_entrycount(index); i++) {
        const git_index_entry *entry = git_index_get_byindex(index, i);
        if (entry->mode != GIT_FILEMODE_LINK && g_str_has_suffix(entry->path, ".gitattributes") &&
            file_holds(scratch, entry->path, "filter=lfs"))
            return true;
    }
    return false;
}

/* The first file that is still a pointer, or NULL. Borrowed from the index. */
static const char *find_pointer(git_repository *scratch, git_index *index)
{
    git_index_read(index, true);
    for (size_t i = 0; i < git_index_entrycount(index); i++) {
        const git_index_entry *entry = git_index_get_byindex(index, i);
        const char *filter = NULL;
        if (entry->mode != GIT_FILEMODE_LINK && entry->file_size < LFS_POINTER_MAX_BYTES &&
            git_attr_get(&filter, scratch, GIT_ATTR_CHECK_INDEX_ONLY, entry->path, "filter") == 0 &&
            g_strcmp0(filter, "lfs") == 0 && file_holds(scratch, entry->path, "\noid sha256:"))
            return entry->path;
    }
    return NULL;
}

void fetch_lfs_files(const Fetching *fetching, git_repository *scratch, git_repository *source)
{
    g_autoptr(git_index) index = NULL;
    if (git_repository_index(&index, scratch) < 0 || !uses_lfs(scratch, index) || !find_pointer(scratch, index))
        return;
    /* git-lfs looks for objects beside those of an alternate before it asks the server. */
    g_autofree char *objects = g_build_filename(git_repository_commondir(source), "objects", NULL);
    g_autofree char *failure = run_git(fetching, scratch,
                                       "command -v git-lfs >/dev/null || { echo 'git-lfs is not installed'; exit 1; }\n"
                                       "git lfs install --local --skip-repo >/dev/null && "
                                       "GIT_ALTERNATE_OBJECT_DIRECTORIES=\"$1\" git lfs pull",
                                       objects);
    const char *pointer = find_pointer(scratch, index);
    if (pointer)
        texts_add(fetching->warnings, "Git LFS files, such as '%s', are missing and stand as pointers (%s).", pointer,
                  failure ? failure : "git-lfs left them out");
}
