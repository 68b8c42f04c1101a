#include "bot/git/scratch.h"

static bool write_in(const git_repository *repository, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(git_repository_path(repository), name, NULL);
    return !text || !*text || g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, error);
}

/* As the file packed-refs has them: one write, however many there are. */
static char *pack_tags(git_repository *source, git_repository *local)
{
    GString *packed = g_string_new(NULL);
    g_autoptr(git_reference_iterator) tags = NULL;
    git_reference *tag = NULL;
    g_autoptr(git_odb) objects = NULL;
    if (git_repository_odb(&objects, source) == 0)
        git_reference_iterator_glob_new(&tags, local, "refs/tags/*");
    for (; tags && git_reference_next(&tag, tags) == 0; git_reference_free(tag))
        if (git_reference_target(tag) && git_odb_exists(objects, git_reference_target(tag)))
            g_string_append_printf(packed, "%s %s\n", git_oid_tostr_s(git_reference_target(tag)),
                                   git_reference_name(tag));
    return g_string_free(packed, false);
}

git_repository *scratch_new(git_repository *source, git_repository *local, const char *origin_url, const char *folder,
                            GError **error)
{
    g_autoptr(git_repository) blank = NULL;
    g_autoptr(git_config) config = NULL;
    /* The init option origin_url would leak inside libgit2. */
    if (git_repository_init(&blank, folder, false) < 0 || git_repository_config(&config, blank) < 0 ||
        (origin_url && git_config_set_string(config, "remote.origin.url", origin_url) < 0)) {
        libgit2_error(error, "cannot create a repository at '%s'", folder);
        return NULL;
    }
    g_autofree char *objects = g_strconcat(git_repository_commondir(source), "objects\n", NULL);
    g_autofree char *shallow_path = g_build_filename(git_repository_commondir(source), "shallow", NULL);
    g_autofree char *shallow = NULL;
    g_file_get_contents(shallow_path, &shallow, NULL, NULL);
    g_autofree char *tags = pack_tags(source, local);
    bool written = write_in(blank, "objects/info/alternates", objects, error) &&
                   write_in(blank, "shallow", shallow, error) && write_in(blank, "packed-refs", tags, error);
    /* libgit2 reads these files only when it opens a repository. */
    return written ? repository_open(folder, error) : NULL;
}

int scratch_check_out(git_repository *scratch, const git_oid *id)
{
    g_autoptr(git_object) commit = NULL;
    git_checkout_options options = { .version = GIT_CHECKOUT_OPTIONS_VERSION, .checkout_strategy = GIT_CHECKOUT_FORCE };
    int code = git_object_lookup(&commit, scratch, id, GIT_OBJECT_COMMIT);
    if (code == 0)
        code = git_checkout_tree(scratch, commit, &options);
    return code < 0 ? code : git_repository_set_head_detached(scratch, id);
}
