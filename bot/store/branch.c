/* Runs are committed to the local branch first, so a push that fails loses nothing. What origin has is merged in. */
#include "bot/git/commit_files.h"
#include "bot/git/refs.h"
#include "bot/git/settings.h"
#include "bot/process/interrupt.h"
#include "bot/store/commits.h"
#include "bot/store/origin.h"
#include "report/util/text.h"

/* Each lost race is another job's success, so many are allowed. Other failures seldom pass. */
enum { MOST_LOST_RACES = 100, MOST_REFUSALS = 5, FIRST_PAUSE_MS = 100, LONGEST_PAUSE_MS = 1000 };

typedef struct {
    StoreBackend backend;
    git_repository *clone;
    Access access;

    GPtrArray *warnings;
    Origin *origin;    /* NULL until it is needed, or when the clone has none */
    GHashTable *blobs; /* from each listed path to its git_oid */
} Branch;

/* Asks origin for its branch, once. When it cannot be reached, the clone's knowledge of it has to do. */
static bool consult_origin(Branch *branch, GError **error)
{
    g_autofree char *url = branch->origin ? NULL : network_origin_url(branch->clone);
    if (!url)
        return true;
    branch->origin = origin_new(branch->clone, branch->access != ACCESS_READ, error);
    g_autoptr(GError) failure = NULL;
    if (branch->origin && !origin_fetch(branch->origin, &failure))
        g_ptr_array_add(
            branch->warnings,
            g_strdup_printf("cannot fetch the branch '" DATA_BRANCH "', so runs may be missing: %s", failure->message));
    return branch->origin != NULL;
}

static git_repository *reader(const Branch *branch)
{
    return branch->origin ? branch->origin->repository : branch->clone;
}

/* Moves *tip, a local commit, to one in `repository` that also holds what origin is known to have. */
static bool catch_up(Branch *branch, git_repository *repository, git_oid *tip, GError **error)
{
    if (!branch->origin) {
        if (git_oid_is_zero(tip))
            *tip = ref_target(branch->clone, TRACKING_REF);
        return true;
    }
    git_oid base = origin_merge_base(branch->origin, tip);
    return (repository != branch->clone || origin_share_objects(branch->origin, error)) &&
           commit_merge(repository, tip, &branch->origin->tip, &base, error);
}

/* Each file is a chain of deltas strewn over a large pack, of which libgit2 would keep all that it touches mapped. */
typedef struct {
    size_t window, total;
} MappingLimits;

static const MappingLimits small_mappings = { 1 << 20, 4 << 20 };

static MappingLimits swap_mapping_limits(MappingLimits wanted)
{
    MappingLimits old = { 0 };
    git_libgit2_opts(GIT_OPT_GET_MWINDOW_SIZE, &old.window);
    git_libgit2_opts(GIT_OPT_GET_MWINDOW_MAPPED_LIMIT, &old.total);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, wanted.window);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, wanted.total);
    return old;
}

typedef struct {
    const char *folder;
    GPtrArray *paths;
    GHashTable *blobs;
} Listing;

static int list_entry(const char *parent, const git_tree_entry *entry, void *data)
{
    Listing *listing = data;
    if (git_tree_entry_type(entry) == GIT_OBJECT_BLOB) {
        char *path = g_strconcat(listing->folder, "/", parent, git_tree_entry_name(entry), NULL);
        g_ptr_array_add(listing->paths, g_strdup(path));
        g_hash_table_insert(listing->blobs, path, g_memdup2(git_tree_entry_id(entry), sizeof(git_oid)));
    }
    return 0;
}

static bool list_files(Branch *branch, const char *folder, GPtrArray *paths, GError **error)
{
    git_oid tip = ref_target(branch->clone, LOCAL_REF);
    g_autoptr(git_tree) root = NULL;
    if (!consult_origin(branch, error) || !catch_up(branch, reader(branch), &tip, error) ||
        !commit_tree(reader(branch), &tip, &root, error))
        return false;

    g_autoptr(git_tree_entry) entry = NULL;
    if (!root || git_tree_entry_bypath(&entry, root, folder) < 0)
        return true;
    g_autoptr(git_tree) tree = NULL;
    Listing listing = { folder, paths, branch->blobs };
    if (git_tree_lookup(&tree, reader(branch), git_tree_entry_id(entry)) < 0 ||
        git_tree_walk(tree, GIT_TREEWALK_PRE, list_entry, &listing) < 0)
        return libgit2_error(error, "cannot list '%s' on the branch '" DATA_BRANCH "'", folder);
    return true;
}

static bool branch_list(StoreBackend *backend, const char *folder, GPtrArray *paths, GError **error)
{
    MappingLimits usual = swap_mapping_limits(small_mappings);
    bool listed = list_files((Branch *)backend, folder, paths, error);
    swap_mapping_limits(usual);
    return listed;
}

static GString *branch_read(StoreBackend *backend, const char *path, GError **error)
{
    Branch *branch = (Branch *)backend;
    MappingLimits usual = swap_mapping_limits(small_mappings);
    GString *text = blob_read(reader(branch), g_hash_table_lookup(branch->blobs, path), error);
    swap_mapping_limits(usual);
    if (text)
        text_clean(text);
    return text;
}

static bool branch_change(StoreBackend *backend, const GArray *changes, const char *message, GError **error)
{
    Branch *branch = (Branch *)backend;
    g_auto(BranchLock) lock = { 0 };
    /* A partial clone may know origin's commit without having its files. */
    bool needs_origin = branch->access == ACCESS_PUSH || repository_is_partial(branch->clone);
    if (!branch_lock(&lock, branch->clone, error) || (needs_origin && !consult_origin(branch, error)))
        return false;
    git_oid old = ref_target(branch->clone, LOCAL_REF), tip = old;
    return catch_up(branch, branch->clone, &tip, error) &&
           commit_changes(branch->clone, &tip, changes, message, error) && branch_move(&lock, &old, &tip, error);
}

/* For a random time, so that jobs that collided part ways. */
static void pause_after(unsigned failures)
{
    gint32 longest_ms = MIN(FIRST_PAUSE_MS << MIN(failures - 1, 10), LONGEST_PAUSE_MS);
    g_usleep((gulong)g_random_int_range(longest_ms / 4, longest_ms) * 1000);
}

/* Leaves in *tip the commit that origin has accepted. */
static bool push_until_accepted(Branch *branch, const git_oid *local, git_oid *tip, GError **error)
{
    Origin *origin = branch->origin;
    for (unsigned lost_races = 0, refusals = 0;;) {
        git_oid theirs = origin->tip;
        g_autoptr(GError) failure = NULL;
        *tip = *local;
        if (!catch_up(branch, branch->clone, tip, error))
            return false;
        if (git_oid_is_zero(tip) || origin_push(origin, tip, &failure))
            return true;
        if (g_error_matches(failure, NETWORK_ERROR, NETWORK_DENIED) || lost_races == MOST_LOST_RACES ||
            refusals == MOST_REFUSALS || interrupt_pending()) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        pause_after(lost_races + refusals + 1);
        if (origin_fetch(origin, NULL) && !git_oid_equal(&theirs, &origin->tip))
            lost_races++;
        else
            refusals++;
    }
}

static bool branch_push(StoreBackend *backend, GError **error)
{
    Branch *branch = (Branch *)backend;
    g_auto(BranchLock) lock = { 0 };
    if (!branch_lock(&lock, branch->clone, error) || !consult_origin(branch, error))
        return false;
    git_oid local = ref_target(branch->clone, LOCAL_REF), accepted;
    if (branch->origin ? push_until_accepted(branch, &local, &accepted, error)
                       : job_error(error, "this repository has no remote 'origin'; add one"))
        return branch_move(&lock, &local, &accepted, error);
    g_prefix_error(error, "cannot push the branch '" DATA_BRANCH "', so the change is only in this clone: ");
    return false;
}

static void branch_free(StoreBackend *backend)
{
    Branch *branch = (Branch *)backend;
    origin_free(branch->origin);
    g_hash_table_unref(branch->blobs);
    g_free(branch);
}

StoreBackend *branch_backend_new(git_repository *clone, Access access, GPtrArray *warnings, GError **error)
{
    if (access != ACCESS_READ && ref_is_checked_out(clone, LOCAL_REF)) {
        job_error(error, "the branch '" DATA_BRANCH "' is checked out, so it cannot be changed; switch to another "
                         "branch there, or give that folder as --store");
        return NULL;
    }
    Branch *branch = g_new(Branch, 1);
    *branch = (Branch){
        .backend = { branch_list, branch_read, branch_change, branch_push, branch_free },
        .clone = clone,
        .access = access,

        .warnings = warnings,
        .blobs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return &branch->backend;
}
