/* The store's part in a run: its stored baselines, and saving the head. */
#pragma once

#include "bot/build/build.h"
#include "bot/run/request.h"
#include "report/compare/measurements.h"

typedef struct {
    const RunRequest *request;
    Store *store;         /* NULL when the request needs none */
    GPtrArray *baselines; /* Baseline */
} StoredRuns;

bool stored_runs_open(StoredRuns *stored, const RunRequest *request, GError **error);
void stored_runs_clear(StoredRuns *stored);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StoredRuns, stored_runs_clear)

/* Adds the stored baselines to the head's measurements, which then borrow from them. */
bool stored_runs_record(const StoredRuns *stored, Measurements *all, GError **error);

/* Stores the suites that ran well on the head, if that was asked for. */
bool stored_runs_save(const StoredRuns *stored, const Build *head, const Measurements *all, GError **error);
