/* Every benchmark's values over many runs, and the levels that they kept. */
#pragma once

#include "report/history/levels.h"
#include "report/model/result.h"

/* One place on a timeline: a run, or the runs in which shards measured one commit. Each string may be NULL. */
typedef struct {
    char *commit;
    char *subject;
    char *url;
    gint64 time; /* the commit's, else the run's; seconds since 1970 */
    bool dirty;
    unsigned index; /* in Timeline.points */
    GPtrArray *suites;
} Point;

typedef struct {
    const Point *point;
    double value;
} Observation;

/* One metric of one benchmark under one method. Runs in which it failed or was skipped leave no observation. */
typedef struct {
    char *suite; /* may be NULL, as may the method and the metric */
    char *method;
    char *name;
    char *group;
    char *metric;
    bool primary;
    char *unit;
    Better better;
    GArray *observations; /* Observation, oldest first; at least one */
    GArray *levels;       /* Level, indexing the observations */
} Series;

/* The runs of one baseline name on one platform and one kind of machine. */
typedef struct {
    char *name;
    char *platform; /* may be NULL, as may the machine */
    char *machine;
    GPtrArray *points; /* Point, oldest first */
    GPtrArray *series; /* Series, in order of first appearance */
    GHashTable *series_by_suite, *points_by_commit;
} Timeline;

typedef struct {
    GPtrArray *timelines; /* Timeline */
    GHashTable *by_key;
} History;

/* One suite of one run. All is borrowed; all but the name and the results may be NULL. */
typedef struct {
    const char *name, *platform, *machine;
    const char *commit, *subject, *url;
    gint64 time;
    bool dirty;
    const char *suite, *method;
    const ResultSet *results;
} Record;

History *history_new(void);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* Records of equal time keep the order in which they were added. */
void history_add(History *history, const Record *record);

/* To be called once, after the last history_add: puts all in order, and finds the levels. */
void history_analyse(History *history);

/* Where a series went from one level to the next. */
typedef struct {
    const Point *point;    /* the first at the new level */
    const Point *previous; /* the last at the old one */
    double before, after;
    double change; /* after / before - 1; NAN unless `before` is positive */
    bool worse;
} Step;

unsigned series_step_count(const Series *series);
Step series_step(const Series *series, unsigned index);
const Level *series_last_level(const Series *series);
