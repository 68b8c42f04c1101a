/* One suite's results on their way into a report: matched across the sides, then judged.
 *
 * `alpha` is always one benchmark's share of the report's false-alarm rate, for both directions and all looks. */
#pragma once

#include "report/compare/policy.h"
#include "report/model/report.h"

typedef struct Comparison Comparison;

/* Rows go to `report`, with its platform. It and `policy` must outlive the comparison. `suite` may be NULL. */
Comparison *comparison_new(Report *report, const char *suite, const Policy *policy);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

/* Draws the order of the next round, of at most `max_rounds`. The tests rely on its being drawn here. */
bool comparison_head_goes_first(Comparison *comparison, unsigned max_rounds, GRand *random);

/* Records one launch of each side. A side that does not run is NULL; when the head never does, there are no rows.
 * Keeps no pointer into the sets. */
void comparison_add_round(Comparison *comparison, const ResultSet *base, const ResultSet *head);

/* Records a whole side with all its samples, instead of rounds: a file or a stored run. */
void comparison_set_base(Comparison *comparison, const ResultSet *base);
void comparison_set_head(Comparison *comparison, const ResultSet *head);

/* How many of its benchmarks could raise an alarm, and so share the false-alarm rate. */
unsigned comparison_test_count(const Comparison *comparison);

/* To be called after each round, of at most `max_rounds`. True once more rounds would change no verdict, or, with
 * nothing to compare, once there are enough to store. The rounds may also end at any time for other reasons. */
bool comparison_look(Comparison *comparison, unsigned max_rounds, double alpha);

/* One of these three gives every row its verdict. */
void comparison_judge_paired(Comparison *comparison, double alpha);
void comparison_judge_samples(Comparison *comparison, double alpha);
/* `history` holds this suite's stored runs as ResultSets, oldest first, ending with the baseline. */
void comparison_judge_history(Comparison *comparison, const GPtrArray *history, double alpha);

/* Fills the column of Report.baselines[index], once both sides are recorded. */
void comparison_set_other(Comparison *comparison, unsigned index, const ResultSet *other);

/* The head as it is stored: every result, ignored ones too, with one sample for each launch. */
ResultSet *comparison_head_launches(const Comparison *comparison);
