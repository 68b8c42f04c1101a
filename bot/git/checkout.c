#include "bot/git/checkout.h"

#include "bot/git/commit_files.h"
#include "bot/git/lfs.h"
#include "bot/git/network.h"
#include "bot/git/plain.h"
#include "bot/git/scratch.h"
#include "bot/git/status.h"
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

    char *origin_url; /* with its login, which the scratch repository lacks; may be NULL */
    git_repository *scratch;
    char *why_git;      /* NULL while libgit2 will do */
    GitProgram *writer; /* likewise */
    bool is_tried;      /* the next two say how writing went */
    GError *failure;
    char *complaints;
    GPtrArray *uncommitted; /* the paths at which it differs from the commit */
};

/* Takes `why`, which may be NULL. */
static void choose_writer(Checkout *checkout, char *why)
{
    checkout->why_git = why;
    checkout->writer = why ? scratch_writer(checkout->scratch, checkout->source, checkout->local) : NULL;
}

/* Takes the commit of `wanted`, in which the members down to `from_working_tree` are set. */
static Checkout *create(Checkout wanted, const char *origin_url, const char *root, GError **error)
{
    g_autoptr(Checkout) checkout = g_memdup2(&wanted, sizeof wanted);
    checkout->origin_url = g_strdup(origin_url);
    checkout->uncommitted = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(git_commit) commit = repository_commit(wanted.source, wanted.commit, error);
    checkout->scratch =
        commit ? scratch_new(wanted.source, wanted.local, wanted.commit, origin_url, root, error) : NULL;
    if (!checkout->scratch)
        return NULL;
    choose_writer(checkout, why_git_is_needed(wanted.local, commit));
    return g_steal_pointer(&checkout);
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
    g_free(checkout->origin_url);
    git_repository_free(checkout->scratch);
    g_free(checkout->why_git);
    git_program_free(checkout->writer);
    g_clear_error(&checkout->failure);
    g_free(checkout->complaints);
    g_ptr_array_unref(checkout->uncommitted);
    g_free(checkout);
}

/* It uses nothing that two checkouts share, so it can be a thread. */
static void *write_files(void *data)
{
    Checkout *checkout = data;
    checkout->is_tried = true;
    if (!checkout->writer) {
        scratch_write_with_libgit2(git_repository_workdir(checkout->scratch), &checkout->failure);
        return NULL;
    }
    g_autoptr(GString) out =
        git_program_run(checkout->writer, ARGUMENTS("read-tree", "--reset", "-u", checkout->commit),
                        &checkout->complaints, &checkout->failure);
    return NULL;
}

void checkout_write_both(Checkout *one, Checkout *other)
{
    /* Before 1.2, two threads cannot safely read one pack. */
    bool is_safe =
        one->writer || other->writer || (LIBGIT2_AT_LEAST(1, 2) && git_libgit2_features() & GIT_FEATURE_THREADS);
    GThread *thread = is_safe ? g_thread_try_new("checkout", write_files, other, NULL) : NULL;
    write_files(one);
    if (thread)
        g_thread_join(thread);
}

static bool finish_files(Checkout *checkout, GPtrArray *warnings, GError **error)
{
    if (!checkout->is_tried)
        write_files(checkout);
    /* git has the last word on what libgit2 refuses. */
    if (checkout->failure && !checkout->writer) {
        choose_writer(checkout, g_strdup(checkout->failure->message));
        g_clear_error(&checkout->failure);
        write_files(checkout);
    }
    if (checkout->failure)
        return job_error(error, "cannot check out the commit %.7s, which needs the git program because %s: %s",
                         checkout->commit, checkout->why_git, checkout->failure->message);
    if (!checkout->writer)
        return true;
    /* When a filter that is not required fails, or an encoding does, git writes the file unconverted and goes on. */
    g_autoptr(GRegex) errors = g_regex_new("^error: (.*)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(errors, checkout->complaints, 0, &match)) {
        g_autofree char *complaint = g_match_info_fetch(match, 1);
        texts_add(warnings,
                  "Some files may not be as they should, since git reported an error while writing them (%s).",
                  complaint);
    }
    g_auto(GStrv) variables = network_variables_with_origin(checkout->network, checkout->origin_url);
    lfs_replace_pointers(checkout->scratch, checkout->local, variables, warnings);
    return true;
}

static bool copy_changes(Checkout *checkout, git_index *head, GHashTable *submodules, GError **error)
{
    g_autoptr(GArray) status = status_read(checkout->local, head, !checkout->writer, error);
    if (!status)
        g_prefix_error(error, "cannot read the working tree (--head HEAD measures the last commit instead): ");
    return status && working_tree_copy_changes(checkout->local, status, checkout->scratch, submodules,
                                               checkout->uncommitted, error);
}

static bool add_submodule(Checkout *parent, const char *path, const char *recorded, GPtrArray *warnings, GError **error)
{
    g_auto(Submodule) submodule = { parent->scratch, parent->local, parent->origin_url, .path = path };
    submodule_init(&submodule);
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
    if (!finish_files(checkout, warnings, error))
        return false;
    g_autoptr(git_index) index = NULL;
    if (git_repository_index(&index, checkout->scratch) < 0)
        return libgit2_error(error, "cannot read the checkout of the commit %.7s", checkout->commit);
    g_autoptr(GHashTable) submodules = submodules_list(index);
    if (checkout->from_working_tree && !copy_changes(checkout, index, submodules, error))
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
