/* The inside of a Comparison, for the files of this folder alone. */
#pragma once

#include "report/compare/comparison.h"

typedef struct Benchmark Benchmark;

/* What is known of a side beyond what its row shows. */
typedef struct {
    double spread;     /* as Result.spread */
    unsigned failures; /* launches in which it failed */
} SideFacts;

/* One metric of one benchmark, followed across sides and rounds. */
typedef struct {
    char *key; /* Result.key */
    Benchmark *benchmark;
    Row *row;
    SideFacts base, head;
    bool has_values;
    bool clashes; /* its values come in units or directions that cannot be compared */

    /* As the harness gave them, whatever the policy makes of them. */
    char *own_group;
    bool own_primary;
    Better own_better;
} Track;

struct Benchmark {
    Treatment treatment;
    GPtrArray *tracks; /* Track, borrowed */
};

struct Comparison {
    Report *report;
    Report *hidden; /* owns the rows that are ignored or filtered out */
    char *suite;
    const Policy *policy;
    GPtrArray *tracks;      /* Track, in order of first appearance */
    GHashTable *by_key;     /* Track, borrowed */
    GHashTable *benchmarks; /* Benchmark, by the key of its main metric */
    unsigned rounds;
};

static inline bool track_is_shown(const Track *track)
{
    return track->benchmark->treatment.chosen && !track->benchmark->treatment.ignored;
}

/* It has values on both sides, and they can be compared. */
bool track_is_comparable(const Track *track);

/* It is shown, primary and comparable, so it could raise an alarm. */
bool track_is_tested(const Track *track);

/* The benchmark's track for the metric that the policy asks for; NULL when it asks for none or a side lacks it. */
const Track *benchmark_decider(const Benchmark *benchmark);

/* The track's result in `set`, in the row's unit: the median of its samples, or NAN. */
double track_value_in(const Track *track, const ResultSet *set);

/* The side's values that are not NAN. */
GArray *side_known_values(const Side *side);
