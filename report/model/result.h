/* What one launch, file or stored run says about its benchmarks. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "report/model/params.h"
#include "report/model/role.h"
#include "report/model/units.h"

/* The metric that `method: together` compares. Every reader that has CPU time gives it this name. */
#define METRIC_CPU_TIME "cpu_time"
#define METRIC_PEAK_MEMORY "peak_memory"

/* These two are benchbot's own: a benchmark's mean in plain launches, and the peak memory of a suite's launches. */
#define METRIC_PLAIN_MEAN "plain_mean"
#define METRIC_PROCESS_MEMORY "process_memory"

/* Of a suite's service. The first is always watched. */
#define METRIC_SERVER_REQUEST_CPU "server_cpu_per_request"
#define METRIC_SERVER_CPU "server_cpu_time"
#define METRIC_SERVER_MEMORY "server_peak_memory"

typedef enum { STATUS_OK, STATUS_SKIPPED, STATUS_FAILED } ResultStatus;

/* Indexed by ResultStatus; NULL-terminated. */
extern const char *const status_names[];

/* How much timing a harness did for a result. Zero is unknown. */
typedef struct {
    double iterations;    /* of the benchmark's body, in all; for a load test, its requests */
    double samples;       /* how many it timed, which can be more than it lists */
    double sample_ns;     /* how long one of them took */
    bool gives_only_mean; /* of those samples */
    bool on_one_cpu;      /* the harness says that it used no more */
    bool on_device;       /* a GPU or its like did the work, and timed it */
} Timing;

/* One metric of one benchmark. */
typedef struct {
    char *key;         /* its identity: name and metric, whatever the order of the parameters */
    char *name;        /* in full, parameters included */
    char *family;      /* the name without the parameters */
    char *group;       /* package, class or family; NULL when the harness has none */
    char *selector;    /* what its harness's filter knows it by; NULL when that is its name */
    char *alias;       /* its harness's own full name, under which other tools store it; may be NULL */
    char *label;       /* what the benchmark says about itself; no part of its identity; may be NULL */
    char *version;     /* of the benchmark's own code, where its harness says; may be NULL */
    char *former_name; /* that it had, when it was given the name that it has on the other side; else NULL */
    Params *params;
    char *metric; /* NULL for the harness's main figure */
    bool primary;
    ResultStatus status;
    char *reason;    /* why it is not ok; may be NULL */
    char *unit;      /* "ns" for every time, else as the harness spells it; "" when it has none */
    Better better;   /* never BETTER_UNSTATED */
    Role role;       /* never ROLE_UNSTATED */
    GArray *samples; /* finite doubles; at least one when ok, else none */
    double spread;   /* the stated standard deviation as a share of the value; 0 when none is stated */
    double mean;     /* of all iterations, where the harness says so and the samples would not give it; else 0 */
    double step; /* the worth of the last digit that was printed, in `unit`; 0 when it was not rounded for printing */
    unsigned failures, launches; /* of a stored result that failed: in how many of how many; else 0 */
    Timing timing;
} Result;

/* What a reader found. All is borrowed, and zero is the default of every field. */
typedef struct {
    const char *name;   /* NULL: "family/key=value/..." */
    const char *family; /* NULL: the name */
    const char *group;
    const char *selector;
    const char *alias;
    const char *version;
    const char *former_name;
    const char *label; /* "" is none */
    Params *params;    /* shared with the result, so not to be changed afterwards */
    const char *metric;
    bool secondary;
    ResultStatus status;
    const char *reason;
    const char *unit;
    Better better; /* BETTER_UNSTATED: from the unit */
    Role role;     /* ROLE_UNSTATED: by convention */
    const double *samples;
    size_t sample_count;
    double spread;
    double mean;
    double step;
    unsigned failures, launches;
    Timing timing;        /* `samples` defaults to sample_count */
    const char *instance; /* tells apart benchmarks that the harness names alike: the second gets " #2" */
} Reading;

typedef struct {
    GPtrArray *results; /* Result, in order of first appearance */
    GHashTable *by_key;
    GPtrArray *warnings; /* strings: doubts for the report to show */
    const char *harness; /* static: the format's name, unless the format covers several harnesses */
    char *processor;     /* that its text names; may be NULL */
    char *device;        /* such as a GPU, that the harness says it ran on; may be NULL */
    int exit_status;     /* of the launch that gave it */
    bool ran_to_end;     /* the harness said so, whatever that status */
    bool is_partial;     /* a warning tells of benchmarks that may be missing, or mixed up */

    /* Private. */
    GHashTable *duplicates;
    size_t sample_count;
    size_t text_bytes;
} ResultSet;

ResultSet *result_set_new(void);

/* It has all that `other` says of its launch, and no result. */
ResultSet *result_set_new_like(const ResultSet *other);
void result_set_free(ResultSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultSet, result_set_free)

/* Adds a result, or samples to the result of the same identity. Samples that are not finite are dropped, and a result
 * left with none is skipped. One failed repeat fails the result. Fails past a limit, on an empty name, or when a
 * repeat's unit cannot be converted. */
bool result_set_add(ResultSet *set, const Reading *reading, GError **error);

/* NULL when `set` has no result with that Result.key. */
Result *result_set_find(const ResultSet *set, const char *key);

/* A result with the names of `reading`, and as yet no unit or samples. Takes `key`. */
Result *result_new(char *key, const Reading *reading);
void result_free(void *pointer);

/* A reading that would add `result` to another set. It borrows from `result`. */
Reading result_as_reading(const Result *result);

/* "family/key=value/..." */
char *result_compose_name(const char *family, const Params *params);

/* The name without the " #2" that tells it from its namesakes. `number`, unless NULL, gets that, or 1. */
char *name_without_number(const char *name, unsigned *number);

/* What all the metrics of its benchmark share: the Result.key of the main figure. */
char *result_benchmark_key(const Result *result);

/* The Result.key of a benchmark's metric. */
char *result_key(const char *name, const char *family, const Params *params, const char *metric);

/* What an ok result's iterations cost on average, in its unit. For a rate that is the harmonic mean. */
double result_mean(const Result *result);
