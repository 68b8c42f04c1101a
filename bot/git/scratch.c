#include "bot/git/scratch.h"

#include <git2/sys/repository.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/git/commit_files.h"
#include "bot/git/network.h"
#include "bot/git/refs.h"
#include "bot/git/settings.h"

#define FILTER_COMMAND "filter\\..*\\.(clean|smudge|process)"

static bool write_in(const git_repository *repository, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(git_repository_path(repository), name, NULL);
    return !text || !*text || g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, error);
}

static bool copy_file(const git_repository *from, const git_repository *to, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(git_repository_commondir(from), name, NULL), *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return write_in(to, name, text, error);
}

/* Those whose objects `source` has, as the file packed-refs holds them: one write, however many there are. */
static char *pack_tags(git_repository *source, git_repository *local)
{
    static const char *const folders[] = { "refs/replace/", "refs/tags/" };
    g_autoptr(git_odb) objects = NULL;
    git_repository_odb(&objects, source);
    GString *packed = g_string_new(NULL);
    for (size_t i = 0; objects && i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(GPtrArray) refs = refs_list(local, folders[i]);
        for (unsigned j = 0; j < refs->len; j++) {
            const Ref *ref = refs->pdata[j];
            if (git_odb_exists(objects, &ref->id))
                g_string_append_printf(packed, "%s %s\n", git_oid_tostr_s(&ref->id), ref->name);
        }
    }
    return g_string_free(packed, false);
}

void scratch_set(git_repository *scratch, const char *key, const char *value)
{
    g_autoptr(git_config) config = NULL;
    if (git_repository_config(&config, scratch) == 0)
        git_config_set_string(config, key, value);
}

void scratch_set_url(git_repository *scratch, const char *key, const char *url)
{
    g_autofree char *public = network_url_without_login(url);
    scratch_set(scratch, key, public);
}

/* Without them, a build's `git describe --dirty` would take converted files for changed ones. */
static void copy_conversions(git_repository *local, git_repository *scratch)
{
    g_autoptr(GArray) settings =
        settings_find(local, "^(" FILTER_COMMAND "|core\\.(autocrlf|eol|symlinks|attributesfile|excludesfile))$");
    for (unsigned i = 0; i < settings->len; i++)
        scratch_set(scratch, g_array_index(settings, Setting, i).key, g_array_index(settings, Setting, i).value);
}

git_repository *scratch_new(git_repository *source, git_repository *local, const char *commit, const char *origin_url,
                            const char *folder, GError **error)
{
    bool is_partial = repository_is_partial(source);
    if (is_partial && !commit_files_fetch(source, commit, error))
        return NULL;
    g_autoptr(git_repository) scratch = NULL;
    if (git_repository_init(&scratch, folder, false) < 0) {
        libgit2_error(error, "cannot create a repository at '%s'", folder);
        return NULL;
    }
    copy_conversions(local, scratch);
    if (origin_url)
        scratch_set_url(scratch, "remote.origin.url", origin_url);
    if (origin_url && is_partial) {
        scratch_set(scratch, "remote.origin.promisor", "true");
        scratch_set(scratch, "remote.origin.partialclonefilter", "blob:none");
    }
    g_autofree char *fetched = is_partial ? fetched_objects_folder() : NULL;
    g_autofree char *tags = pack_tags(source, local), *head = g_strconcat(commit, "\n", NULL);
    bool written = repository_lend_objects(source, fetched, git_repository_path(scratch), error) &&
                   copy_file(source, scratch, "shallow", error) &&
                   copy_file(local, scratch, "info/attributes", error) &&
                   copy_file(local, scratch, "info/exclude", error) && write_in(scratch, "packed-refs", tags, error) &&
                   write_in(scratch, "HEAD", head, error);
    return written ? g_steal_pointer(&scratch) : NULL;
}

/* libgit2 creates files as if the umask were at least 022, and git leaves that to the umask. */
static void widen_modes(git_repository *scratch, git_index *index)
{
    g_autofree char *folder = g_build_filename(git_repository_path(scratch), "probe", NULL);
    struct stat status = { 0 };
    if (mkdir(folder, 0777) != 0 || stat(folder, &status) != 0 || rmdir(folder) != 0)
        return;
    for (size_t i = 0; status.st_mode & (S_IWGRP | S_IWOTH) && i < git_index_entrycount(index); i++) {
        const git_index_entry *entry = git_index_get_byindex(index, i);
        g_autofree char *path = g_build_filename(git_repository_workdir(scratch), entry->path, NULL);
        if (S_ISREG(entry->mode))
            chmod(path, status.st_mode & (entry->mode & S_IXUSR ? 0777 : 0666));
    }
}

bool scratch_write_with_libgit2(const char *folder, GError **error)
{
    g_autoptr(git_repository) scratch = NULL;
    g_autoptr(git_config) config = NULL;
    g_autoptr(git_object) tree = NULL;
    g_autoptr(git_index) index = NULL;
    git_checkout_options options = { GIT_CHECKOUT_OPTIONS_VERSION, GIT_CHECKOUT_FORCE, .dir_mode = 0777 };
    /* Its own settings alone count. They hold those of the user's, which libgit2 may look for in other places than git.
     */
    g_autofree char *settings = g_build_filename(folder, ".git", "config", NULL);
    if (git_repository_open(&scratch, folder) < 0 || git_config_open_ondisk(&config, settings) < 0 ||
        git_repository_set_config(scratch, config) < 0)
        return libgit2_error(error, "libgit2 cannot open the checkout");
    /* Through the index, since the files that are written before a .gitattributes would not get its attributes. */
    if (git_revparse_single(&tree, scratch, "HEAD^{tree}") < 0 || git_repository_index(&index, scratch) < 0 ||
        git_index_read_tree(index, (git_tree *)tree) < 0 || git_checkout_index(scratch, index, &options) < 0)
        return libgit2_error(error, "libgit2 failed");
    widen_modes(scratch, index);
    return true;
}

/* It would download without the token, and into the user's repository; see lfs.h. */
static void switch_off_lfs(GitProgram *git)
{
    git_program_set(git, "filter.lfs.process", "");
    git_program_set(git, "filter.lfs.smudge", "");
    git_program_set(git, "filter.lfs.clean", "");
    git_program_set(git, "filter.lfs.required", "false");
}

/* A relative path in a filter's command means the user's own script. In the scratch folder it would name the commit's,
 * or one that is not written yet. */
static void start_in_clone(GitProgram *git, const Setting *filter)
{
    g_autofree char *command = g_strconcat("cd \"$BENCHBOT_CLONE\" || exit; GIT_WORK_TREE=$PWD; ", filter->value, NULL);
    git_program_set(git, filter->key, *filter->value ? command : "");
}

static void adapt_filters(GitProgram *git, git_repository *local)
{
    g_autoptr(GArray) filters = settings_find(local, "^" FILTER_COMMAND "$");
    const char *top = git_repository_workdir(local);
    git_program_setenv(git, "BENCHBOT_CLONE", top ? top : git_repository_path(local));
    bool has_lfs = false;
    for (unsigned i = 0; i < filters->len; i++) {
        const Setting *filter = &g_array_index(filters, Setting, i);
        if (g_str_has_prefix(filter->key, "filter.lfs."))
            has_lfs = g_regex_match_simple("\\bgit[- ]lfs\\b", filter->value, G_REGEX_RAW, 0);
        start_in_clone(git, filter);
    }
    if (has_lfs)
        switch_off_lfs(git);
}

GitProgram *scratch_writer(git_repository *scratch, git_repository *source, git_repository *local)
{
    /* All files, and a plain index in one file, which any tool of a build can read. */
    static const char *const switched_off[] = { "core.sparseCheckout", "index.sparse",     "core.splitIndex",
                                                "index.skipHash",      "core.ignoreStat",  "core.untrackedCache",
                                                "feature.manyFiles",   "submodule.recurse" };
    GitProgram *git = git_program_new(git_repository_path(local), git_repository_workdir(scratch));
    g_autofree char *index = g_build_filename(git_repository_path(scratch), "index", NULL);
    git_program_setenv(git, "GIT_INDEX_FILE", index);
    commit_files_use_objects(git, source);
    for (size_t i = 0; i < G_N_ELEMENTS(switched_off); i++)
        git_program_set(git, switched_off[i], "false");
    git_program_set(git, "index.version", "2");
    adapt_filters(git, local);
    return git;
}
