#include "bot/git/checkout.h"

#include "bot/git/missing_files.h"
#include "bot/git/network.h"
#include "bot/git/scratch.h"
#include "bot/git/working_tree.h"

/* One commit on its way into one folder: the checkout itself, or one of its submodules. */
typedef struct {
    git_repository *scratch;
    git_oid id;
    git_repository *local; /* the user's copy of this repository */
    bool from_working_tree;
    int code; /* of libgit2's checkout */
    GError *error;
} Tree;

static void tree_clear(Tree *tree)
{
    git_repository_free(tree->scratch);
    g_clear_error(&tree->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tree, tree_clear)

static void *tree_write(void *pointer)
{
    Tree *tree = pointer;
    tree->code = scratch_check_out(tree->scratch, &tree->id);
    if (tree->code < 0)
        libgit2_error(&tree->error, "cannot check out the commit %.7s", git_oid_tostr_s(&tree->id));
    return NULL;
}

static git_repository *open_exactly(const char *folder, const char *below, const char *name)
{
    git_repository *repository = NULL;
    g_autofree char *path = folder ? g_build_filename(folder, below, name, NULL) : NULL;
    if (path)
        git_repository_open_ext(&repository, path, GIT_REPOSITORY_OPEN_NO_SEARCH, NULL);
    return repository;
}

static bool has_commit(git_repository *repository, const git_oid *id)
{
    g_autoptr(git_commit) commit = NULL;
    return repository && git_commit_lookup(&commit, repository, id) == 0;
}

/* So that a build's own git commands find it in place. git_submodule_init would mangle a relative file:// URL. */
static void register_submodule(git_repository *scratch, git_submodule *submodule, const char *url)
{
    g_autoptr(git_config) config = NULL;
    g_autofree char *key = g_strconcat("submodule.", git_submodule_name(submodule), ".url", NULL);
    if (git_repository_config(&config, scratch) == 0)
        git_config_set_string(config, key, url);
}

static bool tree_finish(Tree *tree, const Fetching *fetching, unsigned *changed, GError **error);

static bool add_submodule(const Tree *parent, const git_index_entry *link, const Fetching *fetching, unsigned *changed,
                          GError **error)
{
    g_autoptr(git_submodule) submodule = NULL;
    git_submodule_lookup(&submodule, parent->scratch, link->path);
    g_auto(Tree) tree = { .id = link->id };
    g_autoptr(git_repository) local = open_exactly(git_repository_workdir(parent->local), link->path, NULL);
    tree.from_working_tree =
        local && parent->from_working_tree && git_reference_name_to_id(&tree.id, local, "HEAD") == 0;
    *changed += !git_oid_equal(&tree.id, &link->id);
    if (!local && submodule)
        local = open_exactly(git_repository_commondir(parent->local), "modules", git_submodule_name(submodule));
    if (!has_commit(local, &tree.id)) {
        fetch_submodule(fetching, parent->scratch, link->path);
        return true;
    }

    g_autofree char *folder = g_build_filename(git_repository_workdir(parent->scratch), link->path, NULL);
    g_autofree char *origin_url = network_origin_url(local);
    if (submodule)
        register_submodule(parent->scratch, submodule, origin_url ? origin_url : git_repository_path(local));
    tree.local = local;
    tree.scratch = scratch_new(local, local, origin_url, folder, error);
    if (!tree.scratch)
        return false;
    tree_write(&tree);
    return tree_finish(&tree, fetching, changed, error);
}

static bool add_submodules(const Tree *tree, const Fetching *fetching, unsigned *changed, GError **error)
{
    g_autoptr(git_index) index = NULL;
    if (git_repository_index(&index, tree->from_working_tree ? tree->local : tree->scratch) < 0 ||
        git_index_read(index, false) < 0)
        return libgit2_error(error, "cannot list the submodules");
    for (size_t i = 0; i < git_index_entrycount(index); i++) {
        const git_index_entry *entry = git_index_get_byindex(index, i);
        if (entry->mode == GIT_FILEMODE_COMMIT && git_index_entry_stage(entry) == 0 &&
            !add_submodule(tree, entry, fetching, changed, error))
            return false;
    }
    return true;
}

static bool tree_finish(Tree *tree, const Fetching *fetching, unsigned *changed, GError **error)
{
    if (tree->code < 0 && tree->code != GIT_ENOTFOUND) {
        g_propagate_error(error, g_steal_pointer(&tree->error));
        return false;
    }
    if (tree->code == GIT_ENOTFOUND && !fetch_missing_files(fetching, tree->scratch, &tree->id, error))
        return false;
    fetch_lfs_files(fetching, tree->scratch, tree->local);
    if (tree->from_working_tree &&
        !working_tree_copy_changes(tree->local, git_repository_workdir(tree->scratch), changed, error))
        return false;
    return add_submodules(tree, fetching, changed, error);
}

struct Checkout {
    const Sources *sources;
    Tree tree;
    GThread *writer;
};

Checkout *checkout_start(const Sources *sources, const git_commit *commit, bool from_working_tree, const char *root,
                         GError **error)
{
    git_repository *local = sources->workspace ? sources->workspace : sources->repository;
    git_repository *scratch = scratch_new(sources->repository, local, sources->origin_url, root, error);
    if (!scratch)
        return NULL;
    Checkout *checkout = g_new(Checkout, 1);
    *checkout = (Checkout){ sources, .tree = { scratch, *git_commit_id(commit), local,
                                               .from_working_tree = from_working_tree } };
    checkout->writer = g_thread_new("checkout", tree_write, &checkout->tree);
    return checkout;
}

bool checkout_finish(Checkout *checkout, GPtrArray *warnings, bool *is_dirty, GError **error)
{
    g_thread_join(g_steal_pointer(&checkout->writer));
    unsigned changed = 0;
    bool finished = tree_finish(&checkout->tree, &(Fetching){ checkout->sources, warnings }, &changed, error);
    *is_dirty = changed > 0;
    return finished;
}

static void add_paths(GPtrArray *paths, GHashTable *seen, const git_diff *diff)
{
    for (size_t i = 0; diff && i < git_diff_num_deltas(diff); i++) {
        const char *path = git_diff_get_delta(diff, i)->new_file.path;
        if (g_hash_table_add(seen, (char *)path))
            g_ptr_array_add(paths, g_strdup(path));
    }
}

GPtrArray *checkout_changes_since(const Checkout *checkout, const git_commit *commit)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    git_repository *scratch = checkout->tree.scratch;
    g_autoptr(git_commit) own = NULL;
    g_autoptr(git_tree) own_tree = NULL;
    g_autoptr(git_tree) tree = NULL;
    g_autoptr(git_diff) diff = NULL;
    if (git_tree_lookup(&tree, scratch, git_commit_tree_id(commit)) < 0 ||
        git_commit_lookup(&own, scratch, &checkout->tree.id) < 0 || git_commit_tree(&own_tree, own) < 0 ||
        git_diff_tree_to_tree(&diff, scratch, tree, own_tree, NULL) < 0)
        return paths;
    /* libgit2 leaks when it looks into submodules here. */
    git_diff_options options = { .version = GIT_DIFF_OPTIONS_VERSION,
                                 .ignore_submodules = GIT_SUBMODULE_IGNORE_ALL,
                                 .flags = GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS };
    g_autoptr(git_diff) uncommitted = NULL;
    if (checkout->tree.from_working_tree)
        git_diff_index_to_workdir(&uncommitted, scratch, NULL, &options);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    add_paths(paths, seen, diff);
    add_paths(paths, seen, uncommitted);
    return paths;
}

void checkout_free(Checkout *checkout)
{
    if (checkout->writer)
        g_thread_join(checkout->writer);
    tree_clear(&checkout->tree);
    g_free(checkout);
}
