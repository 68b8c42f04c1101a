#include "bot/git/commit_files.h"

#include <sys/stat.h>

#include "bot/git/network.h"
#include "bot/git/plain.h"
#include "bot/process/supervisor.h"
#include "report/util/limits.h"
#include "report/util/text.h"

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

static bool read_with_git(const git_commit *commit, const char *path, GString **text, GError **error)
{
    g_autoptr(GitProgram) git = fetching_program(git_commit_owner(commit));
    git_program_setenv(git, "GIT_LITERAL_PATHSPECS", "1");
    g_autofree char *id = commit_id_text(commit), *name = g_strconcat(id, ":", path, NULL);
    g_autofree char *entry = git_program_ask(git, ARGUMENTS("ls-tree", "--full-tree", id, "--", path), error);
    bool is_file = entry && g_regex_match_simple("^\\d+ blob ", entry, G_REGEX_RAW, 0);
    *text = is_file ? git_program_run(git, ARGUMENTS("cat-file", "blob", name), NULL, error) : NULL;
    return entry && (!is_file || *text);
}

static bool read_with_libgit2(const git_commit *commit, const char *path, GString **text, GError **error)
{
    g_autoptr(git_tree) tree = NULL;
    g_autoptr(git_tree_entry) entry = NULL;
    if (git_commit_tree(&tree, commit) < 0)
        return libgit2_error(error, "its files cannot be listed");
    if (git_tree_entry_bypath(&entry, tree, path) < 0 || git_tree_entry_type(entry) != GIT_OBJECT_BLOB)
        return true;
    return (*text = blob_read(git_commit_owner(commit), git_tree_entry_id(entry), error)) != NULL;
}

GString *blob_read(git_repository *repository, const git_oid *id, GError **error)
{
    g_autoptr(git_odb) objects = NULL;
    g_autoptr(git_blob) blob = NULL;
    size_t size = 0;
    git_object_t type;
    bool found = git_repository_odb(&objects, repository) == 0 && git_odb_read_header(&size, &type, objects, id) == 0;
    if (size >= (size_t)LIMIT_INPUT_MIB << 20)
        input_error(error, "it is over the limit of %d MiB", LIMIT_INPUT_MIB);
    else if (!found || git_blob_lookup(&blob, repository, id) < 0)
        libgit2_error(error, "git cannot read it");
    return blob ? g_string_new_len(git_blob_rawcontent(blob), (gssize)git_blob_rawsize(blob)) : NULL;
}

bool commit_files_read(const git_commit *commit, const char *path, GString **text, GError **error)
{
    *text = NULL;
    bool is_read = repository_is_plain(git_commit_owner(commit)) ? read_with_libgit2(commit, path, text, error)
                                                                 : read_with_git(commit, path, text, error);
    if (!is_read)
        g_prefix_error(error, "cannot read '%s' of the commit %.7s: ", path, git_oid_tostr_s(git_commit_id(commit)));
    if (*text)
        text_clean(*text);
    return is_read;
}

static git_tree *tree_of(git_repository *source, const char *id)
{
    g_autoptr(git_commit) commit = repository_commit(source, id, NULL);
    git_tree *tree = NULL;
    return commit && git_commit_tree(&tree, commit) == 0 ? tree : NULL;
}

char **commit_files_changed(git_repository *source, const char *one, const char *two)
{
    if (!repository_is_plain(source)) {
        g_autoptr(GitProgram) git = fetching_program(source);
        return git_program_list(
            git, ARGUMENTS("diff-tree", "-r", "-z", "--name-only", "--ignore-submodules=none", one, two), NULL);
    }
    g_autoptr(git_tree) before = tree_of(source, one);
    g_autoptr(git_tree) after = tree_of(source, two);
    git_diff_options options = { GIT_DIFF_OPTIONS_VERSION, GIT_DIFF_INCLUDE_TYPECHANGE,
                                 .ignore_submodules = GIT_SUBMODULE_IGNORE_NONE };
    g_autoptr(git_diff) diff = NULL;
    if (!before || !after || git_diff_tree_to_tree(&diff, source, before, after, &options) < 0)
        return NULL;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (size_t i = 0; i < git_diff_num_deltas(diff); i++)
        g_strv_builder_add(paths, git_diff_get_delta(diff, i)->new_file.path);
    return g_strv_builder_end(paths);
}
