#include "bot/git/commit_walk.h"

#include <string.h>

#include "bot/git/refs.h"

#define REPLACEMENTS "refs/replace/"

struct CommitWalk {
    GPtrArray *databases;     /* git_odb */
    GHashTable *replacements; /* from git_oid to git_oid */
    GHashTable *commits;      /* from each WalkCommit's id to it */
    GSequence *queue;
    guint64 turns;
};

static unsigned hash_id(const void *id)
{
    const unsigned char *bytes = ((const git_oid *)id)->id;
    return (unsigned)bytes[0] << 24 | (unsigned)bytes[1] << 16 | (unsigned)bytes[2] << 8 | bytes[3];
}

static gboolean ids_are_equal(const void *a, const void *b)
{
    return git_oid_equal(a, b);
}

static void walk_commit_free(void *commit)
{
    g_free(((WalkCommit *)commit)->parents);
    g_free(commit);
}

CommitWalk *commit_walk_new(git_repository *repository)
{
    CommitWalk *walk = g_new(CommitWalk, 1);
    *walk = (CommitWalk){ g_ptr_array_new_with_free_func((GDestroyNotify)git_odb_free),
                          g_hash_table_new_full(hash_id, ids_are_equal, g_free, g_free),
                          g_hash_table_new_full(hash_id, ids_are_equal, NULL, walk_commit_free),
                          .queue = g_sequence_new(NULL) };
    g_autoptr(GPtrArray) refs = refs_list(repository, REPLACEMENTS);
    for (unsigned i = 0; i < refs->len; i++) {
        const Ref *ref = refs->pdata[i];
        git_oid id;
        if (git_oid_fromstr(&id, ref->name + strlen(REPLACEMENTS)) == 0)
            g_hash_table_insert(walk->replacements, g_memdup2(&id, sizeof id), g_memdup2(&ref->id, sizeof id));
    }
    git_odb *objects = NULL;
    if (git_repository_odb(&objects, repository) == 0)
        g_ptr_array_add(walk->databases, objects);
    return walk;
}

void commit_walk_free(CommitWalk *walk)
{
    if (!walk)
        return;
    g_sequence_free(walk->queue);
    g_hash_table_unref(walk->commits);
    g_hash_table_unref(walk->replacements);
    g_ptr_array_unref(walk->databases);
    g_free(walk);
}

/* libgit2 ends an object's data with a NUL. The parents follow the line of the tree. */
static void parse(WalkCommit *commit, const char *text)
{
    static const char parent[] = "\nparent ", committer[] = "\ncommitter ";
    git_oid id;
    for (const char *line = strchr(text, '\n');
         line && g_str_has_prefix(line, parent) && git_oid_fromstr(&id, line + strlen(parent)) == 0;
         line = strchr(line + 1, '\n')) {
        commit->parents = g_renew(git_oid, commit->parents, commit->parent_count + 1);
        commit->parents[commit->parent_count++] = id;
    }
    const char *signature = strstr(text, committer), *address_end = signature ? strchr(signature, '>') : NULL;
    if (address_end && !commit->is_queued)
        commit->time = g_ascii_strtoll(address_end + 1, NULL, 10);
    commit->is_present = true;
}

static void read_if_missing(G_GNUC_UNUSED void *id, void *data, void *walk_data)
{
    const CommitWalk *walk = walk_data;
    WalkCommit *commit = data;
    const git_oid *replacement = g_hash_table_lookup(walk->replacements, &commit->id);
    for (unsigned i = 0; !commit->is_present && i < walk->databases->len; i++) {
        g_autoptr(git_odb_object) object = NULL;
        if (git_odb_read(&object, walk->databases->pdata[i], replacement ? replacement : &commit->id) == 0 &&
            git_odb_object_type(object) == GIT_OBJECT_COMMIT)
            parse(commit, git_odb_object_data(object));
    }
}

void commit_walk_add_objects(CommitWalk *walk, const char *git_dir)
{
    g_autofree char *folder = g_build_filename(git_dir, "objects", NULL);
    git_odb *objects = NULL;
    if (git_odb_open(&objects, folder) == 0)
        g_ptr_array_add(walk->databases, objects);
    g_hash_table_foreach(walk->commits, read_if_missing, walk);
}

WalkCommit *commit_walk_get(CommitWalk *walk, const git_oid *id, const WalkCommit *child)
{
    WalkCommit *commit = g_hash_table_lookup(walk->commits, id);
    if (commit)
        return commit;
    commit = g_new(WalkCommit, 1);
    *commit = (WalkCommit){ *id, .time = child ? child->time : 0 };
    g_hash_table_insert(walk->commits, &commit->id, commit);
    read_if_missing(NULL, commit, walk);
    return commit;
}

static int newest_first(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    const WalkCommit *one = a, *two = b;
    if (one->time != two->time)
        return one->time > two->time ? -1 : 1;
    return (one->turn > two->turn) - (one->turn < two->turn);
}

void commit_walk_push(CommitWalk *walk, WalkCommit *commit)
{
    if (commit->is_queued)
        return;
    commit->is_queued = true;
    commit->turn = walk->turns++;
    g_sequence_insert_sorted(walk->queue, commit, newest_first, NULL);
}

WalkCommit *commit_walk_pop(CommitWalk *walk)
{
    if (g_sequence_is_empty(walk->queue))
        return NULL;
    GSequenceIter *first = g_sequence_get_begin_iter(walk->queue);
    WalkCommit *commit = g_sequence_get(first);
    g_sequence_remove(first);
    commit->is_queued = false;
    return commit;
}

void commit_walk_push_new_parents(CommitWalk *walk, const WalkCommit *commit, unsigned marks)
{
    for (unsigned i = 0; i < commit->parent_count; i++) {
        WalkCommit *parent = commit_walk_get(walk, &commit->parents[i], commit);
        if (parent->marks == 0) {
            parent->marks = marks;
            commit_walk_push(walk, parent);
        }
    }
}

char **commit_walk_missing(const CommitWalk *walk)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    g_autoptr(GList) commits = g_hash_table_get_values(walk->commits);
    for (const GList *link = commits; link; link = link->next)
        if (!((const WalkCommit *)link->data)->is_present)
            g_strv_builder_add(ids, git_oid_tostr_s(&((const WalkCommit *)link->data)->id));
    return g_strv_builder_end(ids);
}

enum { BELOW_ONE = 1, BELOW_TWO = 2, BELOW_COMMON = 4 };

static void clear_marks(G_GNUC_UNUSED void *id, void *commit, G_GNUC_UNUSED void *unused)
{
    ((WalkCommit *)commit)->marks = 0;
}

static void add_marks(CommitWalk *walk, WalkCommit *commit, unsigned marks)
{
    if ((commit->marks & marks) != marks)
        commit_walk_push(walk, commit);
    commit->marks |= marks;
}

static bool may_find_more(const CommitWalk *walk)
{
    for (GSequenceIter *at = g_sequence_get_begin_iter(walk->queue); !g_sequence_iter_is_end(at);
         at = g_sequence_iter_next(at))
        if (!(((const WalkCommit *)g_sequence_get(at))->marks & BELOW_COMMON))
            return true;
    return false;
}

/* Passes a mark down from each, until all that is left lies below a common ancestor. Returns those where the marks
 * meet. They include all the best ones, and with wrong dates also some of their ancestors. */
static GPtrArray *find_common_ancestors(CommitWalk *walk, const git_oid *one, const git_oid *two)
{
    while (commit_walk_pop(walk))
        continue;
    g_hash_table_foreach(walk->commits, clear_marks, NULL);
    add_marks(walk, commit_walk_get(walk, one, NULL), BELOW_ONE);
    add_marks(walk, commit_walk_get(walk, two, NULL), BELOW_TWO);
    GPtrArray *common = g_ptr_array_new();
    while (may_find_more(walk)) {
        WalkCommit *commit = commit_walk_pop(walk);
        unsigned marks = commit->marks;
        if (marks == (BELOW_ONE | BELOW_TWO)) {
            g_ptr_array_add(common, commit);
            marks |= BELOW_COMMON;
        }
        for (unsigned i = 0; i < commit->parent_count; i++)
            add_marks(walk, commit_walk_get(walk, &commit->parents[i], commit), marks);
    }
    return common;
}

bool commit_walk_is_ancestor(CommitWalk *walk, const git_oid *ancestor, const git_oid *descendant)
{
    g_ptr_array_unref(find_common_ancestors(walk, ancestor, descendant));
    return commit_walk_get(walk, ancestor, NULL)->marks & BELOW_TWO;
}

const git_oid *commit_walk_merge_base(CommitWalk *walk, const git_oid *one, const git_oid *two)
{
    g_autoptr(GPtrArray) common = find_common_ancestors(walk, one, two);
    const WalkCommit *best = NULL;
    for (unsigned i = 0; i < common->len; i++) {
        const WalkCommit *commit = common->pdata[i];
        bool is_better = !best || commit->time > best->time;
        for (unsigned j = 0; is_better && j < common->len; j++)
            is_better = i == j || !commit_walk_is_ancestor(walk, &commit->id, &((WalkCommit *)common->pdata[j])->id);
        best = is_better ? commit : best;
    }
    return best && best->is_present ? &best->id : NULL;
}
