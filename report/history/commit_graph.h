/* The commits around stored runs, as far as the repository has them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Commit Commit;

struct Commit {
    char *id;
    gint64 time;        /* seconds since 1970 */
    bool is_known;      /* otherwise it is only named as a parent, and has no time and no parents */
    GPtrArray *parents; /* Commit */
    char **tags;        /* may be NULL */

    /* Set by commit_graph_find. Ordering by these two puts every commit after its ancestors. */
    gint64 latest_time;  /* its own, or an ancestor's if that is later */
    unsigned generation; /* 1 more than its parents' greatest */
};

typedef struct CommitGraph CommitGraph;

CommitGraph *commit_graph_new(void);
void commit_graph_free(CommitGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CommitGraph, commit_graph_free)

/* Ids are whole and in lower case. `parents` is NULL-terminated. False when the commit was added before. */
bool commit_graph_add(CommitGraph *graph, const char *id, gint64 time, const char *const *parents);

/* A tag of a commit that was not added is left out. */
void commit_graph_add_tag(CommitGraph *graph, const char *id, const char *name);

/* A branch may have several tips: the local one, and origin's. One that was not added is left out. */
void commit_graph_add_tip(CommitGraph *graph, const char *id, const char *branch);

/* The Commits at the tips of that branch; NULL when there is none. */
const GPtrArray *commit_graph_tips(const CommitGraph *graph, const char *branch);

/* NULL unless it was added; `id` may be NULL. No commit may be added afterwards. */
const Commit *commit_graph_find(CommitGraph *graph, const char *id);
