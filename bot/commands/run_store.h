/* The store's part in `run`: --baseline and --save. */
#pragma once

#include "bot/commands/subject.h"
#include "bot/store/store.h"

typedef struct {
    const Options *options;
    Store *store;         /* NULL when neither option was given */
    GPtrArray *baselines; /* Baseline, one for each --baseline */
    char *machine;
} RunStore;

/* Before measuring, so that a store that cannot be used costs no time. `commit` is the one whose stored run is wanted.
 */
bool run_store_open(RunStore *stored, const Options *options, const Subject *subject, const git_commit *commit,
                    GError **error);
void run_store_clear(RunStore *stored);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunStore, run_store_clear)

/* Gives the Trials their verdicts: by their pairs when the baseline ran here, else by the first stored baseline. The
 * other stored ones become columns. Even after an error, every trial has its verdicts. */
bool run_store_judge(const RunStore *stored, const Subject *subject, const GPtrArray *trials, double alpha,
                     GError **error);

/* Stores the suites that ran well on the head. */
bool run_store_save(const RunStore *stored, const Subject *subject, const GPtrArray *trials, GError **error);
