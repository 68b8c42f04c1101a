/* The inside of a Comparison, for the files of this folder alone. */
#pragma once

#include "report/compare/comparison.h"

typedef struct Benchmark Benchmark;

/* What is known of a side beyond what its row shows. */
typedef struct {
    double spread;     /* within a launch or a file, like Result.spread */
    unsigned failures; /* launches in which it failed */
} SideFacts;

/* One metric of one benchmark, followed across sides and rounds. */
typedef struct {
    char *key; /* Result.key */
    Benchmark *benchmark;
    Row *row;
    SideFacts base, head;
    bool clashes; /* its values come in units or directions that cannot be compared */

    /* As the harness gave them, whatever the policy makes of them. */
    char *own_group;
    bool own_primary;
    Better own_better;
} Track;

struct Benchmark {
    Treatment treatment;
    Track *main;      /* the first that the harness calls primary; may be NULL */
    Track *requested; /* of the metric that the policy asks for; may be NULL */
};

/* How far comparison_look has come. */
typedef struct {
    bool wanted_more; /* than one round */
    unsigned last_round;
    unsigned spent;   /* looks that took a share of alpha */
    unsigned blocker; /* the track that was unsettled last time, and probably still is */
} Looks;

struct Comparison {
    Report *report;
    Report *hidden; /* owns the rows that are ignored or filtered out */
    char *suite;
    const Policy *policy;
    GPtrArray *tracks;   /* Track, in order of first appearance */
    GHashTable *by_key;  /* Track, borrowed */
    GHashTable *by_name; /* Benchmark, by the key that its main metric would have */
    unsigned rounds;
    bool head_went_first;
    Looks looks;
};

/* Creates the track and its row when they are new. */
Track *comparison_track(Comparison *comparison, const Result *result);

/* Which metric decides depends on which ones the sides have, so this follows every addition. */
void comparison_choose_primaries(Comparison *comparison);

bool benchmark_is_shown(const Benchmark *benchmark);

/* It has values on both sides that can be compared, and the head did not fail. */
bool track_is_comparable(const Track *track);

/* It is shown, primary and comparable, so it could raise an alarm. */
bool track_is_tested(const Track *track);

/* The track's result in `set`, in the row's unit: the median of its samples, or NAN. */
double track_value_in(const Track *track, const ResultSet *set);

/* The side's values that are not NAN. */
GArray *side_known_values(const Side *side);
unsigned side_known_count(const Side *side);

static inline const double *doubles_of(const GArray *values)
{
    return (const double *)values->data;
}
