/* Gathering stored runs into timelines, and analysing them. */
#pragma once

#include "report/history/checks.h"
#include "report/history/commit_graph.h"

typedef struct {
    GPtrArray *timelines;    /* Timeline, in order of first appearance */
    const Timeline *leading; /* the one to show first; NULL when there is none, and before the analysis */
    GHashTable *indexes;     /* private */
} History;

/* One suite of one run. All is borrowed; all but the name and the results may be NULL. */
typedef struct {
    const char *name, *platform, *machine;
    const char *commit, *subject, *url;
    gint64 time;
    bool dirty;
    bool is_filtered; /* only some of the suite's benchmarks were asked for */
    const char *suite, *method;
    const ResultSet *results;
    const GPtrArray *rules; /* Rule, for their earlier names */
} Record;

History *history_new(void);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* Records come in the order in which they were measured, and those of one commit keep it. */
void history_add(History *history, const Record *record);

/* The commits of all records, each once. The strings are borrowed. */
GPtrArray *history_commits(const History *history);

/* To be called once, after the last history_add. Runs whose commits `graph` lacks are placed by their dates.
 * `checks` holds Checks, and may be NULL. */
void history_analyse(History *history, CommitGraph *graph, const GPtrArray *checks);
