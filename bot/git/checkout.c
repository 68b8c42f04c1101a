#include "bot/git/checkout.h"

#include "bot/git/commit_files.h"
#include "bot/git/lfs.h"
#include "bot/git/network.h"
#include "bot/git/scratch.h"
#include "bot/git/submodule.h"
#include "bot/git/working_tree.h"
#include "report/util/text.h"

/* Each submodule is one too. */
struct Checkout {
    git_repository *source; /* borrowed: it has the objects */
    git_repository *local;  /* borrowed: the user's copy, which has the settings */
    char **network;         /* borrowed: the variables for fetching submodules and LFS files */
    char *commit;
    bool from_working_tree;

    git_repository *scratch;
    ChildResult writing;    /* all zero until git has been asked for the files */
    GPtrArray *uncommitted; /* the paths at which it differs from the commit */
};

/* Takes the commit of `wanted`, in which the members down to `from_working_tree` are set. */
static Checkout *create(Checkout wanted, const char *origin_url, const char *root, GError **error)
{
    g_autoptr(Checkout) checkout = g_memdup2(&wanted, sizeof wanted);
    checkout->uncommitted = g_ptr_array_new_with_free_func(g_free);
    checkout->scratch = scratch_new(wanted.source, wanted.local, wanted.commit, origin_url, root, error);
    return checkout->scratch ? g_steal_pointer(&checkout) : NULL;
}

Checkout *checkout_new(const Sources *sources, const git_commit *commit, bool from_working_tree, const char *root,
                       GError **error)
{
    git_repository *local = sources->workspace ? sources->workspace : sources->repository;
    return create((Checkout){ sources->repository, local, sources->git_env, commit_id_text(commit),
                              .from_working_tree = from_working_tree },
                  sources->origin_url, root, error);
}

void checkout_free(Checkout *checkout)
{
    g_free(checkout->commit);
    git_repository_free(checkout->scratch);
    child_result_clear(&checkout->writing);
    g_ptr_array_unref(checkout->uncommitted);
    g_free(checkout);
}

static void write_files(Checkout *const *checkouts, unsigned count)
{
    GitProgram *gits[MAX_CHILDREN] = { 0 };
    const char *commits[MAX_CHILDREN] = { 0 };
    ChildResult results[MAX_CHILDREN];
    for (unsigned i = 0; i < count; i++) {
        gits[i] = scratch_writer(checkouts[i]->scratch, checkouts[i]->source, checkouts[i]->local);
        commits[i] = checkouts[i]->commit;
    }
    const char *const *arguments[] = { ARGUMENTS("read-tree", "--reset", "-u", commits[0]),
                                       ARGUMENTS("read-tree", "--reset", "-u", commits[1]) };
    git_programs_run(gits, arguments, results, count);
    for (unsigned i = 0; i < count; i++) {
        checkouts[i]->writing = results[i];
        git_program_free(gits[i]);
    }
}

void checkout_write_both(Checkout *one, Checkout *other)
{
    write_files((Checkout *[]){ one, other }, 2);
}

static bool check_files(const Checkout *checkout, GPtrArray *warnings, GError **error)
{
    if (!git_program_succeeded(&checkout->writing, error)) {
        g_prefix_error(error, "cannot check out the commit %.7s: ", checkout->commit);
        return false;
    }
    /* When a filter that is not required fails, or an encoding does, git writes the file unconverted and goes on. */
    g_autoptr(GRegex) errors = g_regex_new("^error: (.*)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(errors, checkout->writing.tail, 0, &match)) {
        g_autofree char *complaint = g_match_info_fetch(match, 1);
        texts_add(warnings,
                  "Some files may not be as they should, since git reported an error while writing them (%s).",
                  complaint);
    }
    return true;
}

static bool add_submodule(Checkout *parent, const char *path, const char *recorded, GPtrArray *warnings, GError **error)
{
    g_auto(Submodule) submodule = { 0 };
    submodule_init(&submodule, parent->scratch, parent->local, path);
    g_autoptr(git_repository) in_use = parent->from_working_tree ? submodule_open_working_tree(&submodule) : NULL;
    g_autoptr(git_commit) head = in_use ? repository_commit(in_use, "HEAD", NULL) : NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(git_repository) found = head ? NULL : submodule_find(&submodule, recorded, parent->network, &failure);
    git_repository *local = head ? in_use : found;
    if (failure)
        texts_add(warnings, "The submodule '%s' is missing: it is not in the clone, and fetching it failed (%s).", path,
                  failure->message);
    if (!local)
        return true;

    g_autofree char *folder = g_build_filename(git_repository_workdir(parent->scratch), path, NULL);
    g_autofree char *origin_url = network_origin_url(local);
    submodule_register(&submodule, origin_url ? origin_url : git_repository_path(local));
    g_autoptr(Checkout) checkout =
        create((Checkout){ local, local, parent->network, head ? commit_id_text(head) : g_strdup(recorded),
                           .from_working_tree = head != NULL },
               origin_url, folder, error);
    bool is_dirty = false;
    if (!checkout || !checkout_finish(checkout, warnings, &is_dirty, error)) {
        g_prefix_error(error, "in the submodule '%s': ", path);
        return false;
    }
    if (!g_str_equal(checkout->commit, recorded))
        g_ptr_array_add(parent->uncommitted, g_strdup(path));
    for (unsigned i = 0; i < checkout->uncommitted->len; i++)
        g_ptr_array_add(parent->uncommitted, g_build_filename(path, checkout->uncommitted->pdata[i], NULL));
    return true;
}

bool checkout_finish(Checkout *checkout, GPtrArray *warnings, bool *is_dirty, GError **error)
{
    if (!checkout->writing.tail)
        write_files(&checkout, 1);
    g_autoptr(GHashTable) submodules =
        check_files(checkout, warnings, error) ? submodules_list(checkout->scratch, error) : NULL;
    if (!submodules)
        return false;
    lfs_replace_pointers(checkout->scratch, checkout->local, checkout->network, warnings);
    if (checkout->from_working_tree &&
        !working_tree_copy_changes(checkout->local, checkout->scratch, submodules, checkout->uncommitted, error))
        return false;
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(submodules), (GCompareFunc)g_strcmp0);
    for (const GList *path = paths; path; path = path->next)
        if (!add_submodule(checkout, path->data, g_hash_table_lookup(submodules, path->data), warnings, error))
            return false;
    *is_dirty = checkout->uncommitted->len > 0;
    return true;
}

static void add_once(GPtrArray *paths, GHashTable *seen, char *path)
{
    if (g_hash_table_add(seen, path))
        g_ptr_array_add(paths, g_strdup(path));
}

GPtrArray *checkout_changes_since(const Checkout *checkout, const git_commit *commit)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *id = commit_id_text(commit);
    g_auto(GStrv) committed = commit_files_changed(checkout->source, id, checkout->commit);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **path = committed; path && *path; path++)
        add_once(paths, seen, *path);
    for (unsigned i = 0; committed && i < checkout->uncommitted->len; i++)
        add_once(paths, seen, checkout->uncommitted->pdata[i]);
    return paths;
}
