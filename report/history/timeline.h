/* What a history is made of: timelines of runs, and on each every benchmark's series of values. */
#pragma once

#include "report/history/levels.h"
#include "report/model/result.h"

/* For a count of commits that the repository could not give. */
#define COMMITS_UNKNOWN G_MAXUINT

/* A git tag, at the first run that contains its commit. */
typedef struct {
    char *name;
    bool is_exact; /* the run is of that very commit */
} Tag;

/* One place on a timeline: a run, or the runs that measured different benchmarks of one commit. */
typedef struct {
    char *commit; /* may be NULL, as may the subject and the address */
    char *subject;
    char *url;
    gint64 time; /* the commit's, else the run's; seconds since 1970 */
    bool dirty;
    GPtrArray *whole_suites; /* the names of those that gave all their benchmarks; "" for one with no name */

    /* Set by the analysis. */
    unsigned index;   /* in Timeline.points */
    unsigned commits; /* since the point before, along first parents: 0 for the same one; or COMMITS_UNKNOWN */
    GArray *tags;     /* Tag; NULL when there is none */
} Point;

typedef struct {
    const Point *point;
    double value;  /* that the run stands by */
    double spread; /* how far the run's next best launches were from that; 0 when it had none */
} Observation;

/* A run in which a benchmark failed or was skipped. */
typedef struct {
    const Point *point;
    ResultStatus status;
    char *reason; /* may be NULL, as may the method */
    char *method;
} Failure;

typedef enum { GAP_UNMEASURED, GAP_FAILED, GAP_SKIPPED, GAP_REMOVED } GapKind;

/* Indexed by GapKind. */
extern const char *const gap_kind_names[];

/* Runs that have no value of a series. A benchmark that failed, was skipped or was removed stays so through the runs
 * that did not ask for it. */
typedef struct {
    GapKind kind;
    const Point *first, *last;
    const char *reason; /* may be NULL; another starts a new gap */
    const Point *since; /* the first of the gaps of its kind that lead up to it */
} Gap;

typedef enum {
    CHANGE_STEP,
    CHANGE_DRIFT,       /* gradual, over many runs */
    CHANGE_UNCONFIRMED, /* the latest runs stand apart, but noise could still have done that */
    CHANGE_PASSING,     /* so did some earlier ones in a row, and then the level returned */
    CHANGE_INITIAL,     /* so did the first ones, and it lies at their end */
} ChangeKind;

/* Indexed by ChangeKind. */
extern const char *const change_kind_names[];

/* What came of measuring both sides of a change. */
typedef enum { CHECK_NONE, CHECK_CONFIRMED, CHECK_REFUTED, CHECK_UNDECIDED } CheckOutcome;

/* Indexed by CheckOutcome; NULL-terminated. */
extern const char *const check_outcome_names[];

typedef struct {
    ChangeKind kind;
    const Point *previous; /* the last at the old value */
    const Point *point;    /* the first at the new one */
    /* It lies between these: the same two, unless noise leaves the place of a step in doubt. */
    const Point *earliest, *latest;
    unsigned commits; /* between those, as in Point */
    unsigned runs;    /* over which it drifted, or that stand apart; 0 for a step */
    double before, after;
    double change; /* after / before - 1; NAN unless `before` is positive */
    bool worse;
    CheckOutcome check;
    double measured; /* the change that its check found; NAN without one */
} Change;

/* One metric of one benchmark under one method. */
typedef struct {
    char *suite; /* may be NULL, as may the method and the metric */
    char *method;
    char *name;        /* its latest */
    char *former_name; /* the one before; may be NULL */
    char *group;
    char *metric;
    bool primary;
    char *unit;
    Better better;
    GArray *observations; /* Observation, oldest first; empty when it never had a value */
    GArray *failures;     /* Failure, oldest first; shared by the benchmark's metrics */

    /* Set by the analysis. */
    GArray *levels;  /* Level, indexing the observations; empty with fewer than FEWEST_RUNS of them */
    GArray *changes; /* Change: steps and drifts, oldest first */
    GArray *doubts;  /* Change: oldest first, so an unconfirmed one is the last */
    GArray *refuted; /* Change: those that a check has taken out of the other two */
    GArray *gaps;    /* Gap, oldest first, from its first run on */
} Series;

/* At one point. `relative` is NAN when none of the members was measured there. */
typedef struct {
    double relative; /* performance: 1 at the first point that has one, and above 1 is better */
    unsigned members, measured;
} MeanValue;

/* The geometric mean of the deciding series of a group, or of all. The names are borrowed from them. */
typedef struct {
    const char *suite; /* may be NULL */
    const char *group; /* NULL: all */
    GArray *values;    /* MeanValue, one for each point */
} Mean;

typedef struct Timeline Timeline;

/* The runs of one baseline name on one platform and one kind of machine. */
struct Timeline {
    char *name;
    char *platform; /* may be NULL, as may the machine */
    char *machine;
    GPtrArray *points; /* Point, oldest first */
    GPtrArray *series; /* Series, in order of first appearance */

    /* Set by the analysis. */
    GArray *means;           /* Mean; only where at least two series take part */
    const Timeline *in_use;  /* of those with this name and platform, the one with the latest run: often itself */
    unsigned left_out;       /* runs of commits that its branch no longer has */
    unsigned placed_by_date; /* points whose commit the repository does not have */
};

/* The strings are copied. */
Timeline *timeline_new(const char *name, const char *platform, const char *machine);
void timeline_free(void *pointer);

/* These append a blank one, which the timeline owns along with any string put into it. */
Point *timeline_add_point(Timeline *timeline);
Series *timeline_add_series(Timeline *timeline, GArray *failures);

/* For Series.failures. */
GArray *failures_new(void);

Point *timeline_point(const Timeline *timeline, unsigned index);
const Observation *series_observation(const Series *series, unsigned index);

/* That observation is far from its level, and not one of several in a row that are among the doubts. */
bool series_has_outlier(const Series *series, unsigned index);

/* The gap that reaches the timeline's last point; NULL when the series was measured there. */
const Gap *series_last_gap(const Series *series, const Timeline *timeline);

/* At the last point at which it has a value. */
const MeanValue *mean_latest(const Mean *mean);

/* As it was measured on both sides, or else as the history shows it. */
double change_size(const Change *change);

/* The later level that goes with that size. The stored one may hold a change of the machine too. */
double change_after(const Change *change);

/* It is a step that just one commit can have made. */
bool change_has_one_commit(const Change *change);
