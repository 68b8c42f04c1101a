/* libgit2's own walk fails or stops at the end of a shallow clone, by version. Here parents are read from the commits'
 * text, which always names them. */
#include "bot/store/ancestry.h"

#include <string.h>

#include "bot/git/network.h"
#include "bot/process/supervisor.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb_object, git_odb_object_free)

enum { MOST_ANCESTORS = 5000 };
#define FETCH_DEPTH "--depth=500"

typedef struct {
    const char *id;
    gint64 time;  /* its child's, when the commit is not at hand */
    char *header; /* NULL then */
} Pending;

struct Ancestry {
    git_odb *objects, *fetched; /* the latter is NULL until origin has answered */
    git_repository *clone;

    bool asked_origin;
    GHashTable *seen; /* owns the ids */
    GQueue pending;   /* newest first */
    Pending *last;    /* handed out, but its parents are not queued yet */
    GPtrArray *order;
};

static void pending_free(void *pointer)
{
    Pending *pending = pointer;
    if (pending)
        g_free(pending->header);
    g_free(pending);
}

static char *read_header(const Ancestry *ancestry, const char *hex)
{
    git_oid id;
    g_autoptr(git_odb_object) object = NULL;
    if (git_oid_fromstr(&id, hex) < 0 || (git_odb_read(&object, ancestry->objects, &id) < 0 &&
                                          (!ancestry->fetched || git_odb_read(&object, ancestry->fetched, &id) < 0)))
        return NULL;
    const char *text = git_odb_object_data(object);
    const char *end = g_strstr_len(text, (gssize)git_odb_object_size(object), "\n\n");
    return g_strndup(text, end ? (size_t)(end - text) : git_odb_object_size(object));
}

static int newer_first(const void *queued, const void *added, G_GNUC_UNUSED void *unused)
{
    return ((const Pending *)queued)->time >= ((const Pending *)added)->time ? -1 : 1;
}

static void enqueue(Ancestry *ancestry, const char *hex, gint64 child_time)
{
    g_autofree char *id = g_strndup(hex, GIT_OID_HEXSZ);
    if (g_hash_table_contains(ancestry->seen, id))
        return;
    Pending *pending = g_new(Pending, 1);
    *pending = (Pending){ .id = id, .time = child_time, .header = read_header(ancestry, id) };
    g_hash_table_add(ancestry->seen, g_steal_pointer(&id));
    const char *committer = pending->header ? strstr(pending->header, "\ncommitter ") : NULL;
    const char *address_end = committer ? strchr(committer, '>') : NULL;
    if (address_end)
        pending->time = g_ascii_strtoll(address_end + 1, NULL, 10);
    g_queue_insert_sorted(&ancestry->pending, pending, newer_first, NULL);
}

/* Fetches commits without their files, from all the ends of the history that have been reached. */
static void ask_origin(Ancestry *ancestry)
{
    ancestry->asked_origin = true;
    g_autofree char *template = temp_path("ancestors-XXXXXX");
    g_autofree char *url = ancestry->clone ? network_origin_url(ancestry->clone) : NULL;
    g_autoptr(Mirror) mirror = url && g_mkdtemp(template) ? mirror_new(ancestry->clone, NULL, template, NULL) : NULL;
    if (!mirror)
        return;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "fetch", "--quiet", "--no-tags", "--filter=tree:0", FETCH_DEPTH, "origin",
                            ancestry->last->id, NULL);
    for (GList *link = ancestry->pending.head; link; link = link->next)
        if (!((Pending *)link->data)->header)
            g_strv_builder_add(builder, ((Pending *)link->data)->id);
    g_auto(GStrv) fetch = g_strv_builder_end(builder);
    g_autofree char *objects = g_build_filename(template, "objects", NULL);
    if (mirror_git(mirror, (const char *const *)fetch, NULL, NULL))
        git_odb_open(&ancestry->fetched, objects);
}

static void enqueue_parents(Ancestry *ancestry)
{
    static const char parent[] = "\nparent ";
    Pending *last = ancestry->last;
    if (!last->header && !ancestry->asked_origin)
        ask_origin(ancestry);
    if (!last->header)
        last->header = read_header(ancestry, last->id);
    for (const char *line = last->header; line && (line = strstr(line, parent)); line++)
        enqueue(ancestry, line + strlen(parent), last->time);
}

const char *ancestry_at(Ancestry *ancestry, unsigned index)
{
    while (index >= ancestry->order->len && ancestry->last && index < MOST_ANCESTORS) {
        enqueue_parents(ancestry);
        pending_free(ancestry->last);
        ancestry->last = g_queue_pop_head(&ancestry->pending);
        if (ancestry->last)
            g_ptr_array_add(ancestry->order, (char *)ancestry->last->id);
    }
    return index < ancestry->order->len ? ancestry->order->pdata[index] : NULL;
}

Ancestry *ancestry_new(const git_commit *commit, git_repository *clone)
{
    Ancestry *ancestry = g_new(Ancestry, 1);
    *ancestry = (Ancestry){
        .clone = clone,

        .seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .order = g_ptr_array_new(),
    };
    git_repository_odb(&ancestry->objects, git_commit_owner(commit));
    enqueue(ancestry, git_oid_tostr_s(git_commit_id(commit)), git_commit_time(commit));
    ancestry->last = g_queue_pop_head(&ancestry->pending);
    g_ptr_array_add(ancestry->order, (char *)ancestry->last->id);
    return ancestry;
}

void ancestry_free(Ancestry *ancestry)
{
    if (!ancestry)
        return;
    git_odb_free(ancestry->objects);
    git_odb_free(ancestry->fetched);
    g_queue_clear_full(&ancestry->pending, pending_free);
    pending_free(ancestry->last);
    g_ptr_array_unref(ancestry->order);
    g_hash_table_unref(ancestry->seen);
    g_free(ancestry);
}
