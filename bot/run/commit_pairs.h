/* Measuring one benchmark on many pairs of commits, each of which is built once. */
#pragma once

#include "bot/run/run.h"

typedef struct CommitPairs CommitPairs;

/* For the benchmark of `row`, from the report on `ends`. Both must outlive it. */
CommitPairs *commit_pairs_new(const Run *ends, const Row *row);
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

/* Rounds go on until the change is known to be within `threshold` or beyond it. With NAN, the benchmark's own threshold
 * applies and a change gets its profile. */
PairResult commit_pairs_measure(CommitPairs *pairs, const git_commit *base, const git_commit *head, double threshold);
