#include "bot/store/commits.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "bot/git/refs.h"

#define AUTHOR_NAME "benchbot"
#define AUTHOR_EMAIL "benchbot@localhost"

static const git_oid no_id;

git_oid ref_target(git_repository *repository, const char *name)
{
    git_oid id;
    return repository_resolve(repository, name, &id) ? id : no_id;
}

bool commit_tree(git_repository *repository, const git_oid *commit, git_tree **tree, GError **error)
{
    g_autoptr(git_commit) found = NULL;
    if (!git_oid_is_zero(commit) &&
        (git_commit_lookup(&found, repository, commit) < 0 || git_commit_tree(tree, found) < 0))
        return libgit2_error(error, "cannot read the branch '" DATA_BRANCH "'");
    return true;
}

static bool write_commit(git_repository *repository, git_oid *id, const git_oid *tree_id, const git_oid *parents[2],
                         const char *message)
{
    g_autoptr(git_signature) author = NULL;
    g_autoptr(git_tree) tree = NULL;
    g_autoptr(git_commit) first = NULL;
    g_autoptr(git_commit) second = NULL;
    if (git_signature_now(&author, AUTHOR_NAME, AUTHOR_EMAIL) < 0 || git_tree_lookup(&tree, repository, tree_id) < 0 ||
        (!git_oid_is_zero(parents[0]) && git_commit_lookup(&first, repository, parents[0]) < 0) ||
        (!git_oid_is_zero(parents[1]) && git_commit_lookup(&second, repository, parents[1]) < 0))
        return false;
    size_t parent_count = second ? 2 : first != NULL;
    return git_commit_create_v(id, repository, NULL, author, author, NULL, message, tree, parent_count, first,
                               second) == 0;
}

/* `tree` is that of the first parent, and `updates` are git_tree_updates. */
static bool commit_updates(git_repository *repository, git_oid *id, git_tree *tree, const GArray *updates,
                           const git_oid *parents[2], const char *message, GError **error)
{
    git_oid tree_id;
    if (git_tree_create_updated(&tree_id, repository, tree, updates->len, (const git_tree_update *)updates->data) < 0 ||
        !write_commit(repository, id, &tree_id, parents, message))
        return libgit2_error(error, "cannot write to the branch '" DATA_BRANCH "'");
    return true;
}

static void add_update(GArray *updates, const char *path, const git_oid *blob)
{
    git_tree_update update = {
        .action = git_oid_is_zero(blob) ? GIT_TREE_UPDATE_REMOVE : GIT_TREE_UPDATE_UPSERT,
        .id = *blob,
        .filemode = GIT_FILEMODE_BLOB,
        .path = path,
    };
    g_array_append_val(updates, update);
}

/* The id of a file in `tree`, which may be NULL; zeros when there is none. `folders` keeps the trees of the folders
 * seen so far, since libgit2 would read a large one anew for each file. */
static git_oid file_id(git_tree *tree, GHashTable *folders, const char *path)
{
    g_autofree char *folder_path = g_path_get_dirname(path);
    git_object *folder = strchr(path, '/') ? g_hash_table_lookup(folders, folder_path) : (git_object *)tree;
    if (!folder && tree && git_object_lookup_bypath(&folder, (git_object *)tree, folder_path, GIT_OBJECT_TREE) == 0)
        g_hash_table_insert(folders, g_strdup(folder_path), folder);
    g_autofree char *name = g_path_get_basename(path);
    const git_tree_entry *entry = folder ? git_tree_entry_byname((git_tree *)folder, name) : NULL;
    return entry ? *git_tree_entry_id(entry) : no_id;
}

static GHashTable *folders_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)git_object_free);
}

bool commit_changes(git_repository *repository, git_oid *tip, const GArray *changes, const char *message,
                    GError **error)
{
    g_autoptr(git_tree) tree = NULL;
    if (!commit_tree(repository, tip, &tree, error))
        return false;
    g_autoptr(GHashTable) folders = folders_new();
    g_autoptr(GArray) updates = g_array_new(false, false, sizeof(git_tree_update));
    for (unsigned i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        git_oid present = file_id(tree, folders, change->path), blob = no_id;
        if (git_oid_is_zero(&present) == !change->text)
            continue;
        if (change->text && git_blob_create_from_buffer(&blob, repository, change->text, strlen(change->text)) < 0)
            return libgit2_error(error, "cannot write '%s'", change->path);
        add_update(updates, change->path, &blob);
    }
    const git_oid *parents[] = { tip, &no_id };
    return updates->len == 0 || commit_updates(repository, tip, tree, updates, parents, message, error);
}

static bool merge_diverged(git_repository *repository, git_oid *ours, const git_oid *theirs, const git_oid *base,
                           GError **error)
{
    g_autoptr(git_tree) our_tree = NULL;
    g_autoptr(git_tree) their_tree = NULL;
    g_autoptr(git_tree) base_tree = NULL;
    g_autoptr(git_diff) done = NULL;
    if (!commit_tree(repository, ours, &our_tree, error) || !commit_tree(repository, theirs, &their_tree, error) ||
        !commit_tree(repository, base, &base_tree, error))
        return false;
    if (git_diff_tree_to_tree(&done, repository, base_tree, our_tree, NULL) < 0)
        return libgit2_error(error, "cannot read the branch '" DATA_BRANCH "'");

    g_autoptr(GHashTable) folders = folders_new();
    g_autoptr(GArray) updates = g_array_new(false, false, sizeof(git_tree_update));
    for (size_t i = 0; i < git_diff_num_deltas(done); i++) {
        const git_diff_delta *delta = git_diff_get_delta(done, i);
        git_oid present = file_id(their_tree, folders, delta->new_file.path);
        if (git_oid_equal(&present, &delta->old_file.id))
            add_update(updates, delta->new_file.path, &delta->new_file.id);
    }
    const git_oid *parents[] = { theirs, ours };
    return commit_updates(repository, ours, their_tree, updates, parents, "Merge runs stored elsewhere\n", error);
}

bool commit_merge(git_repository *repository, git_oid *ours, const git_oid *theirs, const git_oid *base, GError **error)
{
    if (git_oid_equal(base, ours))
        *ours = *theirs;
    else if (!git_oid_equal(base, theirs))
        return merge_diverged(repository, ours, theirs, base, error);
    return true;
}

bool branch_lock(BranchLock *lock, git_repository *clone, GError **error)
{
    g_autofree char *folder = g_build_filename(git_repository_commondir(clone), "refs", NULL);
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return job_error(error, "cannot open '%s': %s", folder, g_strerror(errno));
    *lock = (BranchLock){ .clone = clone, .descriptor = descriptor };
    /* Where the file system has no locks, branch_move still refuses to lose another's commit. */
    flock(descriptor, LOCK_EX);
    return true;
}

void branch_lock_clear(BranchLock *lock)
{
    if (lock->clone)
        close(lock->descriptor);
    lock->clone = NULL;
}

/* git holds a ref's lock file for an instant, and no other benchbot can be holding it. One that stays was left by a
 * process that was killed. */
static void clear_abandoned_lock_file(const BranchLock *lock)
{
    enum { LOOKS = 20, PAUSE_US = 50 * 1000 };
    g_autofree char *path = g_build_filename(git_repository_commondir(lock->clone), LOCAL_REF ".lock", NULL);
    for (unsigned look = 0; look < LOOKS; look++) {
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return;
        g_usleep(PAUSE_US);
    }
    unlink(path);
}

bool branch_move(const BranchLock *lock, const git_oid *from, const git_oid *to, GError **error)
{
    if (git_oid_equal(from, to))
        return true;
    clear_abandoned_lock_file(lock);
    if (ref_move(lock->clone, LOCAL_REF, from, to, error))
        return true;
    g_prefix_error(error, "cannot update the branch '" DATA_BRANCH "': ");
    return false;
}
