/* A finished comparison: all that is rendered, saved and merged. A figure that is not known is NAN. */
#pragma once

#include <glib.h>
#include <stdbool.h>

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

/* Indexed by their enums; NULL-terminated. */
extern const char *const verdict_names[];
extern const char *const evidence_names[];

/* One benchmark's metric on the baseline or on the head. */
typedef struct {
    bool present;
    ResultStatus status;
    char *reason;
    double value;
    double noise;   /* standard deviation as a share of the value */
    GArray *values; /* doubles: one for each round, NAN where it was missing; or a file's samples */
} Side;

typedef struct {
    char *platform; /* may be NULL, as may suite and metric */
    char *suite;
    char *name;
    char *family;
    char *group;
    Params *params;
    char *metric;
    bool primary; /* only primary rows decide, count and enter geomeans */
    char *unit;
    Better better;
    Side base, head;
    GArray *others; /* doubles, one for each of Report.baselines */

    double threshold;  /* 0.02 is 2% */
    double change;     /* head / base - 1 */
    double low, high;  /* the 95% interval of the change */
    double relative;   /* relative performance: above 1 is better */
    double detectable; /* the size of change that would have been flagged */
    Verdict verdict;
    Evidence evidence;
    char *note; /* a doubt about this row, such as units that cannot be compared; may be NULL */
} Row;

/* Of the rows' relative performance. With a count of 0 there is none. */
typedef struct {
    double relative;
    double low, high;
    unsigned count;
} Geomean;

typedef struct {
    char *name;
    GPtrArray *rows; /* Row, borrowed from the report; secondary ones too */
    Geomean geomean;
} Group;

/* What a side is. Each string may be NULL. */
typedef struct {
    char *commit;
    char *label; /* a file's name, "@main" or "working tree" */
    char *note;  /* "stored 3 days ago for the merge base" */
} Revision;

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
    char *stop_reason; /* "settled", "rounds", "budget" or "cancelled" */
    unsigned rounds;
    double seconds;       /* spent measuring */
    SuiteSide base, head; /* an error on the head fails the report; one on the baseline alone does not */
    bool missing_shard;   /* it stands for the suites of a shard whose report never came */
} SuiteDetails;

typedef struct {
    Verdict verdict;
    Revision base, head;
    GPtrArray *baselines; /* Revision: further columns, oldest first */
    GPtrArray *rows;      /* Row */
    GPtrArray *groups;    /* Group */
    Geomean geomean;
    GPtrArray *suites;   /* SuiteDetails */
    GPtrArray *warnings; /* plain text, shown unfolded */
    GPtrArray *notes;    /* plain text, shown in the details */
    double false_alarm_rate;
    bool cancelled;

    char *repository;      /* "owner/name"; this string and the ones below may be NULL */
    unsigned pull_request; /* 0 when there is none */
    char *platform;
    unsigned shard, shard_count; /* from 1; both 0 when it is not a shard */
    char *run_url;
    char *reproduce; /* a command line */
} Report;

Report *report_new(void);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* Each of these appends a blank entry that the report owns, along with any string put into it. */
Row *report_add_row(Report *report);
Group *report_add_group(Report *report, const char *name);
SuiteDetails *report_add_suite(Report *report, const char *name);
Revision *report_add_baseline(Report *report);

/* These add a sentence, unless it is there already. */
void report_warn(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);
void report_note(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* How many primary rows have that verdict. */
unsigned report_count(const Report *report, Verdict verdict);

/* It fails on the head, and did not on the baseline. */
bool row_is_newly_failing(const Row *row);

/* It has a value on both sides, and a verdict about them. */
bool row_is_compared(const Row *row);

/* It regressed or improved. */
bool row_is_flagged(const Row *row);

/* Its value in Report.baselines[index]; NAN when it has none. */
double row_other(const Row *row, unsigned index);
void row_set_other(Row *row, unsigned index, double value);

/* A short http or https address with no character that could end a link. */
bool url_is_plain(const char *url);
