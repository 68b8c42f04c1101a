/* A finished comparison: all that is rendered, saved and merged. A figure that is not known is NAN.
 *
 * Only report/compare and report/saved make one. To everything else it is constant. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "report/model/causes.h"
#include "report/model/result.h"

typedef enum {
    VERDICT_UNCOMPARED, /* of a report: nothing ran on both sides */
    VERDICT_REGRESSED,
    VERDICT_IMPROVED,
    VERDICT_UNCHANGED,
    VERDICT_INCONCLUSIVE,
    VERDICT_ADDED,
    VERDICT_REMOVED,
    VERDICT_SKIPPED,
    VERDICT_FAILED,
} Verdict;

typedef enum { EVIDENCE_NONE, EVIDENCE_PAIRED, EVIDENCE_HISTORY, EVIDENCE_SAMPLES, EVIDENCE_THRESHOLD } Evidence;

typedef enum { REVISION_UNKNOWN, REVISION_MEASURED, REVISION_STORED, REVISION_FILE } RevisionKind;

/* What a figure is about. Only figures of one kind share a geomean in the comment. */
typedef enum { FIGURE_SPEED, FIGURE_SIZE, FIGURE_OTHER, FIGURE_KINDS } FigureKind;

/* How much a deciding row tells. It is known when it is flagged, or within 10% or twice its threshold. */
typedef enum {
    CERTAINTY_NONE, /* it was not compared, and need not have been */
    CERTAINTY_KNOWN,
    CERTAINTY_UNKNOWN,
    CERTAINTY_LOOKS_WORSE, /* by more than that, but it is not proved */
} Certainty;

/* What is known of the mean behind a row's figure. */
typedef enum {
    MEAN_NONE,    /* it has none, as a size has not */
    MEAN_CALM,    /* it is not much worse than the figure */
    MEAN_UNKNOWN, /* it may be */
    MEAN_BRIEF,   /* it may be, and more of these launches would not tell */
    MEAN_SHOWN,   /* it is or seems so, and the row has its values instead */
} MeanState;

/* How the head stands to the worst value that a rule allows. */
typedef enum {
    LIMIT_NONE,
    LIMIT_KEPT,
    LIMIT_UNPROVED, /* it is beyond, but noise can explain that */
    LIMIT_ALREADY,  /* the baseline is beyond too, or there is none */
    LIMIT_CROSSED,  /* so the row has regressed, even if the baseline lacks it */
} LimitState;

typedef enum { SIDE_BASE, SIDE_HEAD, SIDE_COUNT } SideIndex;

/* How much of what its job usually measures a run was asked for. */
typedef enum {
    SCOPE_ALL,
    SCOPE_SUITES, /* some suites, each as usual */
    SCOPE_PART,   /* some benchmarks, or in another way: with other rounds or another baseline, or to bisect */
} Scope;

/* Indexed by their enums; NULL-terminated. */
extern const char *const scope_names[];
extern const char *const mean_state_names[];
extern const char *const limit_state_names[];
extern const char *const revision_kind_names[];
extern const char *const verdict_names[];
extern const char *const evidence_names[];

/* One benchmark's metric on the baseline or on the head. */
typedef struct {
    bool present;
    ResultStatus status;
    char *reason;
    double value;
    double noise;      /* standard deviation as a share of the value */
    GArray *values;    /* doubles: one for each round, NAN where it was missing; or a file's samples */
    unsigned failures; /* launches in which it failed */
} Side;

/* That someone with write access has said that a regression is intended. */
typedef struct {
    char *by;     /* a login; NULL when nobody has */
    char *reason; /* may be NULL */
    double up_to; /* by row_slowdown */
} Acceptance;

typedef struct {
    char *platform; /* may be NULL, as may suite and metric */
    char *suite;
    char *name;
    char *former_name; /* on the baseline, when that differs; else NULL */
    char *family;
    char *group;
    char *label; /* like Result.label */
    Params *params;
    char *variant; /* of a suite's matrix, with which `suite` and `name` end: "/BACKEND=cuda"; may be NULL */
    char *metric;
    bool primary; /* only primary rows decide and count */
    bool watched; /* a primary one beside its benchmark's main one; it enters no geomean */
    char *unit;
    Better better;
    Role role;
    Side base, head;
    GArray *others; /* doubles, one for each of Report.baselines */

    double threshold;  /* 0.02 is 2% */
    double change;     /* head / base - 1 */
    double low, high;  /* the 95% interval of the change */
    double relative;   /* relative performance: above 1 is better */
    double detectable; /* the size of change that would have been flagged */
    Verdict verdict;
    Evidence evidence;
    MeanState mean;
    double limit;
    LimitState limit_state;
    char *note;            /* a doubt about this row, such as units that cannot be compared; may be NULL */
    bool layout;           /* its difference was traced to where the code lies */
    bool may_be_inherited; /* it changed since a stored run, perhaps on the target branch */
    bool coarse;           /* its timer or its printed digits are too coarse for its threshold */
    Explanation explanation;
    Acceptance accepted;
    char *selector; /* like Result.selector; not saved */

    /* Derived by report_summarise. */
    bool is_main; /* primary and not watched; the JSON calls this primary, and has one such row for each benchmark */
    FigureKind kind;
    Certainty certainty;
    bool straddles;    /* it has changed, but its interval lies on both sides of the threshold */
    bool worse_beside; /* it decides nothing, but is a cost that got clearly worse */
} Row;

/* Of the rows' relative performance. With a count of 0 there is none. */
typedef struct {
    double relative;
    double low, high;
    unsigned count;
    FigureKind kind; /* FIGURE_KINDS when it is over all */
} Geomean;

/* How many primary rows fared how. */
typedef struct {
    unsigned of[VERDICT_FAILED + 1]; /* indexed by Verdict */
    unsigned total;
    unsigned compared; /* regressed, improved, unchanged or inconclusive */
    unsigned flagged;  /* regressed or improved */
    unsigned newly_failing;
    unsigned certainties[CERTAINTY_LOOKS_WORSE + 1]; /* indexed by Certainty */
    unsigned layout;
    unsigned accepted; /* of those that regressed, as is the next */
    unsigned crossed_limits;
} Tally;

/* The rows that share one value of a parameter, or one platform. It borrows from them. */
typedef struct {
    const char *key, *value;
    GPtrArray *rows;
    Geomean geomean;
    Tally tally;
} Slice;

/* Where in a parameter sweep the regressions, or the improvements, lie. The Slices are borrowed. */
typedef struct {
    GPtrArray *leaning;   /* the few whose geomeans best explain them, the strongest first */
    const Slice *cluster; /* another that holds most of them; may be NULL */
    GPtrArray *around;    /* those that hold all of the cluster's */
} SweepFinding;

typedef struct {
    char *name;
    GPtrArray *rows;       /* Row, borrowed from the report; secondary ones too */
    GPtrArray *compared;   /* the primary ones that were compared, but for quiet watches, in natural order */
    Geomean geomean;       /* over all kinds, for the JSON */
    Geomean shown_geomean; /* of its speeds, or else of another kind */
    Tally tally;
    bool too_little_data; /* most of its benchmarks are not known */
    GPtrArray *slices;    /* Slice; empty unless it is a sweep */
    SweepFinding regressions, improvements;
} Group;

/* What a side is. Each string may be NULL. */
typedef struct {
    char *commit;
    char *label; /* a file's name, "@main" or "working tree" */
    char *note;  /* "stored 3 days ago for the merge base" */
    RevisionKind kind;
    Geomean drift; /* for a further baseline, of the head against it */
} Revision;

/* Where a run took place. Each string may be NULL. */
typedef struct {
    char *repository;      /* "owner/name" */
    unsigned pull_request; /* 0 when there is none */
    char *platform;
    unsigned shard, shard_count; /* from 1; both 0 when it is not a shard */
    Scope scope;
    char *run_url;
    char *dashboard_url;  /* plain, by url_is_plain; never saved, so that a saved report cannot choose it */
    char *remark;         /* the configuration's own; never saved either */
    char *reproduce;      /* a command line */
    bool has_flame_graph; /* among the files of that run */
} RunContext;

/* Why a suite's measuring ended. */
typedef enum {
    STOP_NONE, /* it has not, or it never began */
    STOP_SETTLED,
    STOP_ROUNDS, /* it had the most that are allowed */
    STOP_BUDGET,
    STOP_CANCELLED,
    STOP_FAILED,     /* on the head, or on the baseline after some rounds */
    STOP_UNAFFECTED, /* it was not measured, since it uses nothing that differs between the sides */
} StopReason;

/* Indexed by StopReason; NULL-terminated. */
extern const char *const stop_reason_names[];

/* How a suite fared on one side. Each string may be NULL. */
typedef struct {
    char *error;  /* one line: "the build exited with status 2" */
    char *output; /* its last lines */
} SuiteSide;

typedef struct {
    char *platform; /* each string but the name may be NULL */
    char *name;
    char *build;
    char *command;
    GPtrArray *env; /* "KEY=VALUE", with secret-looking values hidden */
    char *format;
    char *method;
    char *machine;
    StopReason stop;
    unsigned rounds;
    unsigned plain_rounds; /* besides those, for the means */
    double seconds;        /* spent measuring */
    SuiteSide base, head;  /* an error on the head fails the report; one on the baseline alone does not */
    bool missing_shard;    /* it stands for the suites of a shard whose report never came */
} SuiteDetails;

/* How many benchmarks ran on a side, and how many of those could not be compared. */
typedef struct {
    unsigned ran, uncompared;
} Coverage;

/* That is a third or more. */
bool coverage_is_poor(const Coverage *coverage);

/* What the report says first. */
typedef enum {
    HEADLINE_FAILED,
    HEADLINE_REGRESSED,
    HEADLINE_ACCEPTED, /* every regression is */
    HEADLINE_IN_DOUBT, /* nothing was flagged as worse, but that says little */
    HEADLINE_IMPROVED,
    HEADLINE_NO_CHANGE,
    HEADLINE_HEAD_ONLY, /* there is nothing to compare with */
} Headline;

/* What would make unknown rows known. These are bits. */
typedef enum {
    REMEDY_BUDGET = 1 << 0,
    REMEDY_ROUNDS = 1 << 1,
    REMEDY_CALIBRATE = 1 << 2,
    REMEDY_CONFIRM = 1 << 3,
    REMEDY_RUN = 1 << 4, /* instead of comparing files */
    REMEDY_DIGITS = 1 << 5,
} Remedy;

typedef enum {
    BISECT_NOT_ASKED,
    BISECT_NO_CHANGE,   /* between the ends */
    BISECT_UNCOMPARED,  /* the ends could not be compared, and the head has no new failure */
    BISECT_FOUND,       /* one commit holds most of the change */
    BISECT_SPREAD,      /* the candidates hold only a part of it */
    BISECT_RANGE,       /* commits that cannot be measured keep the candidates together */
    BISECT_UNCONFIRMED, /* the search ended at candidates that show no clear change themselves */
} BisectOutcome;

typedef enum { STEP_BEFORE, STEP_AFTER, STEP_SKIPPED } StepVerdict;

/* Indexed by their enums; NULL-terminated. */
extern const char *const bisect_outcome_names[];
extern const char *const step_verdict_names[];

/* One commit, measured against the start of the search. */
typedef struct {
    char *commit;
    StepVerdict verdict;
    double change, low, high; /* as in Row */
    unsigned rounds;
    char *note; /* why it was skipped, or that it was too close to call; may be NULL */
} BisectStep;

/* The search for the commit behind a report's biggest change. Each string may be NULL. */
typedef struct {
    BisectOutcome outcome;
    char *benchmark;
    bool is_failure;         /* of that benchmark, or of the suite of that name, instead of a change */
    double change;           /* between the ends */
    char *commit, *subject;  /* only with BISECT_FOUND */
    GPtrArray *candidates;   /* commit ids, oldest first */
    GPtrArray *steps;        /* BisectStep */
    char *parent;            /* the commit before the candidates */
    GPtrArray *confirmation; /* at most one Row: the last candidate against that */
} Bisection;

Bisection *bisection_new(void);
void bisection_free(Bisection *bisection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bisection, bisection_free)
BisectStep *bisection_add_step(Bisection *bisection);

typedef struct {
    RunContext context;
    Revision base, head;
    Bisection *bisection; /* may be NULL */
    GPtrArray *baselines; /* Revision: further columns, oldest first */
    GPtrArray *rows;      /* Row */
    GPtrArray *suites;    /* SuiteDetails */
    GPtrArray *warnings;  /* plain text, shown unfolded */
    GPtrArray *notes;     /* plain text, shown in the details */
    double false_alarm_rate;
    bool cancelled;
    bool partly_read; /* a reader warned that benchmarks may be missing, or mixed up */
    bool drops_suite; /* the head's configuration lacks one that the target branch has */
    bool same_code;   /* in some suite, the sides may have run the same code although their sources differ */

    /* Derived from the above by report_summarise. */
    Verdict verdict;
    Headline headline;
    Tally tally;
    Tally watched;   /* the part of `tally` that is of watched rows */
    Geomean geomean; /* over all kinds, for the JSON */
    Geomean geomeans[FIGURE_KINDS];
    GPtrArray *groups;    /* Group */
    GPtrArray *platforms; /* Slice, one for each */
    double within;        /* the known benchmarks that are not flagged differ by at most this share */
    unsigned unaffected_suites;
    unsigned uncompared_suites; /* that fail on the baseline alone */
    unsigned worse_beside;      /* rows */
    Coverage coverage[SIDE_COUNT];
    unsigned remedies;
    bool too_little_data; /* over a third of the benchmarks are not known */
    bool weak_evidence;   /* some verdict rests on less than paired rounds */
} Report;

Report *report_new(void);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* Each of these appends a blank entry that the report owns, along with any string put into it. */
Row *report_add_row(Report *report);
Row *rows_add(GPtrArray *rows);
Group *report_add_group(Report *report, const char *name);
SuiteDetails *report_add_suite(Report *report, const char *name);
Revision *report_add_baseline(Report *report);

/* An empty array that owns its Rows. */
GPtrArray *rows_new(void);

/* These are counted references, from GLib's g_rc_box. */
SuiteDetails *suite_details_new(const char *name);
void suite_details_unref(void *details);

void slice_free(void *slice);
Revision revision_copy(const Revision *revision);
void revision_clear(Revision *revision);
RunContext run_context_copy(const RunContext *context);
void run_context_clear(RunContext *context);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunContext, run_context_clear)

/* Of any row, or of its bisection. */
bool report_has_profile(const Report *report);

/* It fails on the head, and did not on the baseline. */
bool row_is_newly_failing(const Row *row);

/* It has a value on both sides, and a verdict about them; or it has crossed a limit. */
bool row_is_compared(const Row *row);

/* It is compared, and primary. */
bool row_decides(const Row *row);

/* It is watched and not flagged, so it is shown among the other metrics, and not as a benchmark. */
bool row_is_quiet_watch(const Row *row);

/* It is flagged, or beyond its threshold with an interval that excludes zero. */
bool row_looks_changed(const Row *row);

/* It regressed or improved. */
bool row_is_flagged(const Row *row);

/* How much worse it got. That is a share of the baseline's time or amount, also for a rate: 0.1 for 10% longer. Where a
 * side is not positive, it is the difference in its unit, and row_has_ratio is false. */
double row_slowdown(const Row *row);
bool row_has_ratio(const Row *row);

/* Its name or its suite's, without its variant. `text` may be NULL. */
char *row_without_variant(const Row *row, const char *text);

/* How much of the row's change lies in that cause: 1 for all of it, and below 0 when it works against the change. */
double row_cause_part(const Row *row, const Cause *cause);

/* Its value in Report.baselines[index]; NAN when it has none. */
double row_other(const Row *row, unsigned index);
void row_set_other(Row *row, unsigned index, double value);

/* A short http or https address with no character that could end a link. */
bool url_is_plain(const char *url);
