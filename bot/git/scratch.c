#include "bot/git/scratch.h"

#include "bot/git/commit_files.h"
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
    g_autoptr(GitProgram) git = repository_program(local);
    g_autofree char *listing = git_program_ask(
        git, ARGUMENTS("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags", "refs/replace"), NULL);
    g_auto(GStrv) lines = g_strsplit(listing ? listing : "", "\n", -1);
    g_autoptr(git_odb) objects = NULL;
    git_repository_odb(&objects, source);
    GString *packed = g_string_new(NULL);
    git_oid id;
    for (char **line = lines; objects && *line; line++)
        if (git_oid_fromstr(&id, *line) == 0 && git_odb_exists(objects, &id))
            g_string_append_printf(packed, "%s\n", *line);
    return g_string_free(packed, false);
}

void scratch_set(git_repository *scratch, const char *key, const char *value)
{
    g_autoptr(git_config) config = NULL;
    if (git_repository_config(&config, scratch) == 0)
        git_config_set_string(config, key, value);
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
        scratch_set(scratch, "remote.origin.url", origin_url);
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
    adapt_filters(git, local);
    return git;
}
