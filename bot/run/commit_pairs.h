/* Measuring one benchmark on many pairs of commits, each of which is built once. */
#pragma once

#include "bot/run/run.h"

typedef struct CommitPairs CommitPairs;

/* For the benchmark of `row` in that suite, from the report on `ends`; for the whole suite when `row` is NULL. All must
 * outlive it. */
CommitPairs *commit_pairs_new(const Run *ends, const char *suite, const Row *row);
void commit_pairs_free(CommitPairs *pairs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CommitPairs, commit_pairs_free)

typedef struct {
    Report *report;
    const Row *row; /* of the report; NULL when the benchmark could not be compared */
    char *failure;  /* why not */
    unsigned rounds;
} PairResult;

void pair_result_clear(PairResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PairResult, pair_result_clear)

/* Whether the commit fails as the head of the ends does. It is skipped, with a `note`, when it cannot tell. */
StepVerdict commit_pairs_try(CommitPairs *pairs, const git_commit *commit, char **note);

/* Rounds go on until the change is known to be within `threshold` or beyond it. With NAN, the benchmark's own threshold
 * applies and a change gets its profile. */
PairResult commit_pairs_measure(CommitPairs *pairs, const git_commit *base, const git_commit *head, double threshold);
