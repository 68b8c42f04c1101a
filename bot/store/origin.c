#include "bot/store/origin.h"

#include <string.h>

#include "bot/git/commit_walk.h"
#include "bot/git/settings.h"
#include "bot/process/supervisor.h"
#include "bot/store/commits.h"

#define FETCHED_REF "refs/fetched"

static bool has_whole_history(git_repository *clone, const git_oid *id)
{
    g_autoptr(CommitWalk) walk = commit_walk_new(clone);
    const WalkCommit *commit = commit_walk_get(walk, id, NULL);
    for (; commit && commit->is_present; commit = commit_walk_pop(walk))
        commit_walk_push_new_parents(walk, commit, 1);
    return !commit;
}

/* Tells fetches what they need not bring. That is a claim to all that the commit reaches. */
static void claim(Origin *origin, const char *ref)
{
    git_oid id = ref_target(origin->clone, ref);
    if (git_oid_is_zero(&id) || repository_is_partial(origin->clone))
        return;
    if (repository_is_shallow(origin->clone) && !has_whole_history(origin->clone, &id))
        return;
    g_autoptr(git_reference) made = NULL;
    if (git_reference_create(&made, origin->repository, ref, &id, true, NULL) == 0)
        origin->needs_history = true;
}

Origin *origin_new(git_repository *clone, bool needs_history, GError **error)
{
    g_autofree char *folder = temp_path("store.git");
    g_autoptr(Mirror) mirror = mirror_new(clone, NULL, folder, error);
    git_repository *repository =
        mirror && mirror_borrow_objects(mirror, clone, error) ? repository_open_bare(folder, error) : NULL;
    if (!repository)
        return NULL;

    git_oid local = ref_target(clone, LOCAL_REF);
    Origin *origin = g_new(Origin, 1);
    *origin = (Origin){
        .clone = clone,
        .mirror = g_steal_pointer(&mirror),
        .repository = repository,
        .tip = ref_target(clone, TRACKING_REF),
        .needs_history = needs_history || !git_oid_is_zero(&local),
    };
    claim(origin, LOCAL_REF);
    claim(origin, TRACKING_REF);
    return origin;
}

void origin_free(Origin *origin)
{
    if (!origin)
        return;
    git_repository_free(origin->repository);
    mirror_free(origin->mirror);
    g_free(origin);
}

bool origin_fetch(Origin *origin, GError **error)
{
    const char *refspec = "+" LOCAL_REF ":" FETCHED_REF;
    const char *depth = origin->needs_history ? NULL : "--depth=1";
    const char *fetch[] = {
        "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "origin", refspec, depth, NULL
    };
    g_autoptr(GError) failure = NULL;
    if (mirror_git(origin->mirror, fetch, &failure)) {
        origin->tip = ref_target(origin->repository, FETCHED_REF);
    } else if (g_error_matches(failure, NETWORK_ERROR, NETWORK_NO_SUCH_REF)) {
        origin->tip = (git_oid){ 0 };
    } else {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    return true;
}

static bool copy_if_missing(const char *from, const char *to, const char *stem, const char *suffix, GError **error)
{
    g_autofree char *source = g_strconcat(from, "/", stem, suffix, NULL);
    g_autofree char *target = g_strconcat(to, "/", stem, suffix, NULL);
    if (g_file_test(target, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GMappedFile) file = g_mapped_file_new(source, false, error);
    return file &&
           g_file_set_contents_full(target, g_mapped_file_get_contents(file), (gssize)g_mapped_file_get_length(file),
                                    G_FILE_SET_CONTENTS_CONSISTENT, 0444, error);
}

bool origin_share_objects(Origin *origin, GError **error)
{
    g_autofree char *from = g_build_filename(mirror_folder(origin->mirror), "objects", "pack", NULL);
    g_autofree char *to = g_build_filename(git_repository_commondir(origin->clone), "objects", "pack", NULL);
    g_autoptr(GDir) packs = g_dir_open(from, 0, error);
    if (!packs)
        return false;
    g_mkdir_with_parents(to, 0777);
    for (const char *name; (name = g_dir_read_name(packs));) {
        if (!g_str_has_suffix(name, ".idx"))
            continue;
        /* A pack counts once its index is there, so that goes last. */
        g_autofree char *stem = g_strndup(name, strlen(name) - strlen(".idx"));
        if (!copy_if_missing(from, to, stem, ".pack", error) || !copy_if_missing(from, to, stem, ".idx", error))
            return false;
    }
    return true;
}

git_oid origin_merge_base(Origin *origin, const git_oid *commit)
{
    if (git_oid_is_zero(commit) || git_oid_is_zero(&origin->tip))
        return (git_oid){ 0 };
    g_autoptr(CommitWalk) walk = commit_walk_new(origin->repository);
    const git_oid *base = commit_walk_merge_base(walk, commit, &origin->tip);
    return base ? *base : (git_oid){ 0 };
}

bool origin_push(Origin *origin, const git_oid *commit, GError **error)
{
    g_autofree char *refspec = g_strconcat(git_oid_tostr_s(commit), ":" LOCAL_REF, NULL);
    const char *push[] = { "push", "--quiet", "--no-verify", "--no-follow-tags", "origin", refspec, NULL };
    if (!mirror_git(origin->mirror, push, error))
        return false;
    origin->tip = *commit;
    return true;
}
