/* What to launch next, and when to stop. It starts no process and reads no clock, so simulations run it as it is.
 *
 * The false-alarm rate survives its rules, because each is of one of three kinds. It goes by costs alone, which say
 * nothing of a verdict. Or it drops, for good, a benchmark that is not flagged, which can only lose an alarm. Or it is
 * a look, which pays for its chance of an alarm with a share of the rate. A new rule must be of these kinds too. */
#pragma once

#include "report/compare/measurements.h"

/* One suite's place in the plan. The caller sets the first two members, and the rest start out zeroed. */
typedef struct {
    const SuiteMeasurements *measured;
    bool is_exact; /* its method has next to no noise, so two equal rounds are enough */

    GHashTable *dropped;    /* a set of the Benchmarks that need no more rounds; may be NULL */
    bool is_cut_short;      /* one of them was dropped for lack of time */
    unsigned reviewed;      /* the round after which that was last decided */
    unsigned last_look;     /* the round after which it was taken */
    unsigned paid_looks;    /* that took a share of the rate */
    double last_estimate_s; /* of the last round, by batches_estimate_s */
    bool head_went_first;
} SuitePlan;

typedef struct {
    const Measurements *all;
    SuitePlan *suites; /* one for each of all's; owned */
    double false_alarm_rate;
    double allowed_s;      /* in all */
    unsigned least_rounds; /* that each suite gets, whatever the time */
    bool seeks_means;      /* so a benchmark is done once its mean is known well enough */
    bool runs_all_rounds;  /* even when the verdicts are settled */
} Planner;

void planner_clear(Planner *planner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Planner, planner_clear)

typedef enum {
    NEXT_DONE,    /* every suite has stopped */
    NEXT_STOP,    /* the caller is to give the suite `stop` as its stop reason */
    NEXT_WHOLE,   /* a round of one whole launch of each side */
    NEXT_BATCHES, /* a round in which both sides run each batch before the next begins */
    NEXT_PROBE,   /* one small batch, which is no round: the caller is to set LaunchFacts.filter and .probe_s by it */
} NextKind;

typedef struct {
    NextKind kind;
    unsigned suite;
    StopReason stop;
    GPtrArray *batches;  /* arrays of Benchmarks; owned, and NULL where the kind has none, as is the next */
    bool is_whole_suite; /* no benchmark has been dropped yet */
    GPtrArray *left_out; /* the Benchmarks that are in no batch */
} Next;

void next_clear(Next *next);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Next, next_clear)

/* From the measurements so far, what their launches cost, and the seconds left. It changes only the SuitePlans. */
Next planner_next(Planner *planner, double left_s);

/* The launches of one suite's next round, whatever the time. */
Next planner_choose_launches(const Planner *planner, unsigned index);

/* Draws the side that goes first in the suite's next round. */
SideIndex plan_draw_first(SuitePlan *plan, GRand *random);
