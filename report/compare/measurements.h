/* All that a run observed, before anything is judged. Launches, files and stored runs go in; judging and the store
 * read it. */
#pragma once

#include "report/compare/identity.h"
#include "report/compare/profile.h"

/* One metric of one benchmark on one side. */
typedef struct {
    bool present;
    ResultStatus status;
    char *reason;
    GArray *values;              /* doubles: one for each round, NAN where it was missing; or a file's samples */
    double spread;               /* within a launch or a file, like Result.spread */
    double iterations;           /* the most that a launch timed; 0 when that is not known */
    unsigned failures, launches; /* in how many of how many it failed; a file is one launch */
} Samples;

typedef struct Benchmark Benchmark;

/* One metric of one benchmark, matched across sides and rounds. */
typedef struct Measurement {
    Benchmark *benchmark;
    Result *first; /* as it was first read, without samples; its unit and direction are those of `sides` */
    bool decides;
    bool watched;  /* it can regress too, if it does not decide */
    Better better; /* under the policy */
    Samples sides[SIDE_COUNT];
    double step; /* the coarsest that it was printed to, like Result.step */
    double tick; /* of its timer, as its repetitions show it; else 0 */
    struct Measurement
        *means; /* of a time or rate: the mean of each launch, where `sides` has its summary; else NULL */
    const struct Measurement *summarised; /* of means: the figure whose rules they follow; else NULL */
    bool is_ignored;                      /* by a rule for its metric */
    bool on_device;                       /* like Timing.on_device */
    bool is_brief;      /* no launch was long enough for its mean to hold rare costs, or had all CPUs */
    bool is_from_plain; /* its values are from the plain pass, and not from the suite's rounds */
    Profile *profile;   /* may be NULL */
    GPtrArray *parts;   /* like Explanation.parts */
    char *clash;        /* why its values cannot be compared; else NULL */
} Measurement;

struct Benchmark {
    BenchmarkPolicy policy;
    const Policy *suite_policy;
    GPtrArray *rules;                    /* by policy_matching_rules */
    char *former_name, *former_selector; /* on the baseline, where they differ; else NULL */
    Measurement *first;                  /* of whatever metric */
    Measurement *main;                   /* the first that the harness calls primary; may be NULL */
    Measurement *requested;              /* of the metric that the policy asks for; may be NULL */
    Measurement *plain;                  /* of METRIC_PLAIN_MEAN; may be NULL */
    bool listed[SIDE_COUNT];             /* a whole launch of that side gave it */
    bool needs_own_cpu;                  /* sharing one with the other side would stretch its figure */
    double cost_ns;                      /* what a launch spends on timing it; 0 when that is not known */
    double sample_ns;                    /* the least that one of its samples took; 0 when that is not known */
    unsigned rounds_left_out;            /* of the suite's, in which no launch asked for it */
};

/* What is known of how a suite treats BENCHBOT_FILTER. It is of no use either with one side, or one benchmark. */
typedef enum { FILTER_USELESS, FILTER_UNTRIED, FILTER_OBEYED } FilterUse;

/* What launching a suite showed, besides figures. Times are of both sides. */
typedef struct {
    const char *harness; /* static, like ResultSet.harness; may be NULL */
    FilterUse filter;
    bool can_split;         /* benchbot knows its harness; in any other, the benchmarks may depend on one another */
    bool shares_cpu;        /* the sides run at once on one CPU */
    bool has_spare_cpus;    /* the machine has more than one */
    double whole_s;         /* of the first launch */
    double probe_s;         /* of a launch of one benchmark, once the filter is obeyed */
    double round_s;         /* of the last round */
    const char *objection;  /* static: why the method that was asked for does not suit it; else NULL */
    bool has_short_samples; /* some benchmark may have, as far as its harness says */
    double busy_threads[SIDE_COUNT]; /* that wanted a CPU during the warm-up, on average; NAN when not known */
} LaunchFacts;

typedef struct SuiteMeasurements {
    SuiteDetails *details; /* its name, which may be NULL, its method, rounds and failures */
    unsigned max_rounds;   /* 0 for files and stored runs */
    bool shared_cpu;       /* the sides ran at once on one CPU, which stretched their wall times */
    Policy policy;
    Renames *renames;                /* from the baseline's names to the head's, for its launches; may be NULL */
    char *variant;                   /* like Row.variant */
    GHashTable *only;                /* a set of the names that are judged, whatever the policy; NULL for all */
    GPtrArray *benchmarks;           /* Benchmark, in order of first appearance, as for the next */
    GPtrArray *measurements;         /* Measurement */
    GPtrArray *warnings[SIDE_COUNT]; /* the readers' */
    bool is_partial;                 /* like ResultSet.is_partial, of the head */
    LaunchFacts launches;
    bool has_all_means;              /* no pass is still to come that could give truer ones */
    Measurement *memory;             /* the peak of each round's launches, in bytes; may be NULL */
    const Benchmark *memory_grew_in; /* may be NULL */
    Benchmark whole;                 /* stands for the suite, as that measurement's benchmark */

    bool is_behind; /* its stored run is not of the merge base, so a change may be the target branch's */
    int broke_off;  /* the exit status with which a launch of the head may have lost benchmarks; else 0 */

    /* What the sides ran. */
    GHashTable *used_files[SIDE_COUNT]; /* sets of real paths; NULL when they are not known */
    bool runs_same_code;                /* perhaps, although the sources differ */
    const char *align_flag;             /* static; the compiler's, when the sides' machine code may lie differently */
    double layout_reach;                /* the largest shift, as a logarithm, that may then come from that */
    struct SuiteMeasurements *aligned;  /* its flagged benchmarks again, from aligned builds; may be NULL */

    /* These hold borrowed ResultSets. */
    GPtrArray *history; /* the stored runs that end with the baseline, oldest first; else empty */
    GPtrArray *others;  /* one, or NULL, for each of Measurements.baselines */

    GHashTable *by_key;       /* from Result.key to Measurement */
    GHashTable *by_benchmark; /* private */
} SuiteMeasurements;

typedef struct {
    RunContext context;
    Revision base, head;
    GArray *baselines; /* Revision: further columns, oldest first */
    GPtrArray *suites; /* SuiteMeasurements */
    GPtrArray *warnings, *notes;
    bool cancelled;
    bool drops_suite; /* like Report.drops_suite */
    bool is_whole;    /* no suite or benchmark was left out on request */
} Measurements;

Measurements *measurements_new(void);
void measurements_free(Measurements *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Measurements, measurements_free)

/* Adds the warnings and notes of `more`, and whether it was cancelled. */
void measurements_add_remarks(Measurements *all, const Measurements *more);

/* What `policy` points to must outlive the measurements. */
SuiteMeasurements *measurements_add_suite(Measurements *all, const char *name, const Policy *policy);

/* The share of the false-alarm rate for the means behind the main figures. */
#define MEANS_SHARE 0.1

/* One main figure's share of the run's false-alarm rate, for both directions and all looks. The second is for a run of
 * that many tests. */
double measurements_alpha(const Measurements *all, double false_alarm_rate);
double measurements_alpha_of(const Measurements *all, double false_alarm_rate, unsigned tests);

/* How many of the suite's benchmarks could raise an alarm, and so share that rate. */
unsigned suite_test_count(const SuiteMeasurements *suite);

/* What its harness's filter knows it by. */
const char *benchmark_selector(const Benchmark *benchmark);

/* Its first measurement that decides; may be NULL. */
Measurement *benchmark_decider(const Benchmark *benchmark);

/* A measurement that belongs to no list. It has a copy of the identity of `result`, and no values. */
Measurement *measurement_new(Benchmark *benchmark, const Result *result);
void measurement_free(void *pointer);

MetricPolicy measurement_policy(const Measurement *measurement);

/* The smallest change that counts, as a share of the baseline: its threshold, or more where a rule sets an amount. */
double measurement_threshold(const Measurement *measurement);

/* The time or rate by the wall clock that it is, or that its CPU time stands for; else NULL. */
const Measurement *measurement_wall_time(const Measurement *measurement);

/* The one that `row` was made from. */
Measurement *suite_measurement_of(const SuiteMeasurements *suite, const Row *row);

/* NULL when the suite has nothing of that result's benchmark. */
Benchmark *suite_find_benchmark(const SuiteMeasurements *suite, const Result *result);

/* The suite's measurement of that result's benchmark and metric, which is added when it is new. */
Measurement *suite_measurement_for(SuiteMeasurements *suite, const Result *result);

/* The head as it is stored: every result, ignored ones too, with one sample for each launch. Those that decide are
 * primary, and have the direction that the policy gave them. Times that sharing a CPU may have stretched are left out.
 */
ResultSet *suite_head_results(const SuiteMeasurements *suite);

/* The filter chooses it, and no rule ignores it. */
bool measurement_is_shown(const Measurement *measurement);

/* It has values on both sides that can be compared, and the head did not fail. */
bool measurement_is_comparable(const Measurement *measurement);

/* It is shown and comparable, and decides, is watched or has a limit, so it could raise an alarm. */
bool measurement_is_tested(const Measurement *measurement);

/* It fails on the head more often than its failures on the baseline could explain. */
bool measurement_fails_more(const Measurement *measurement);

/* Its result in `set`, in its own unit: the median of the samples, or NAN. */
double measurement_value_in(const Measurement *measurement, const ResultSet *set);

/* Those of `values` that are not NAN, their number, and their median. */
GArray *known_values(const GArray *values);
unsigned known_count(const GArray *values);
double known_median(const GArray *values);

/* The standard deviation as a share of the median, else the stated spread; NAN when there is neither. */
double samples_noise(const Samples *samples);

static inline const double *doubles_of(const GArray *values)
{
    return (const double *)values->data;
}
