/* How one suite's results are chosen, grouped and judged. All is borrowed from the configuration. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "report/model/result.h"

/* Which of a launch's repetitions stands for it. */
typedef enum { SUMMARY_BEST, SUMMARY_MEDIAN, SUMMARY_MEAN } LaunchSummary;

/* Settings for the benchmarks whose full name matches. Every matching rule applies; for each setting the last wins. */
typedef struct {
    GRegex *match;
    char *was;                /* the earlier name, or what stood in it where `match` now does; may be NULL */
    char *subject;            /* the metric that the other settings are for; NULL: the benchmark as a whole */
    char *limit, *min_change; /* for amount_in; may be NULL */
    double threshold;         /* NAN: not set */
    bool ignore;              /* left out of the report, which says how many were */
    Better better;
    char *metric; /* the metric that decides instead of the main one; may be NULL */
} Rule;

typedef struct {
    double threshold;            /* 0.02 is 2% */
    bool has_fixed_threshold;    /* no rule changes it, or sets an amount */
    const GPtrArray *rules;      /* Rule; may be NULL, as may the other pointers */
    const GRegex *filter;        /* only benchmarks whose full name matches */
    const char *const *group_by; /* parameter names; NULL-terminated */
    Better better;               /* overrides the direction of primary results */
    const char *metric;          /* decides instead of the main metric, where a benchmark has it */
    const char *const *watch;    /* metrics that are judged beside the one that decides; NULL-terminated */
    LaunchSummary summary;
} Policy;

/* What the policy and its rules make of one benchmark. */
typedef struct {
    bool chosen; /* by the filter */
    bool ignored;
    Better better;      /* BETTER_UNSTATED: the result's own */
    const char *metric; /* may be NULL */
} BenchmarkPolicy;

BenchmarkPolicy policy_for_benchmark(const Policy *policy, const char *name);

/* The Rules whose expression matches the name; NULL when none does. */
GPtrArray *policy_matching_rules(const Policy *policy, const char *name);

/* What they make of one of its metrics. Amounts are in its unit. */
typedef struct {
    bool ignored;
    Better better; /* BETTER_UNSTATED: as for the benchmark */
    double threshold;
    double min_change; /* 0: none */
    double limit;      /* NAN: none */
} MetricPolicy;

/* `rules` are the matching ones. */
MetricPolicy policy_for_metric(const Policy *policy, const GPtrArray *rules, const Result *result, bool decides);

/* Whether a matching rule sets anything for that metric: it is the one meant, and suits the rule's units. */
bool rule_has_effect(const Rule *rule, const Result *result, bool decides);

/* Makes the results that decide primary, with their direction, for those who read them without comparing. */
void policy_apply(const Policy *policy, ResultSet *set);

/* The values of the group-by parameters that it has, else its own group, else the first word of its name. */
char *policy_group(const Policy *policy, const Result *result);

/* The value that stands for a launch of an ok `result`. */
double policy_launch_value(const Policy *policy, const Result *result, Better better);

/* The size of change that must be ruled out before a benchmark with that threshold counts as known. */
double notable_change(double threshold);
