/* The sentences that sum up a whole report, which the comment and the terminal share. None ends its line, and each
 * writes nothing when there is nothing to say. */
#pragma once

#include "report/render/outline.h"
#include "report/render/writer.h"

/* What can be said of the benchmarks that were not flagged, what would help, and the geomeans; or why nothing was
 * compared. */
void write_lead(Writer writer, const Outline *outline);

/* The geomean on each platform, when there are several. */
void write_platform_geomeans(Writer writer, const Outline *outline);

/* Which stored run the baseline is. */
void write_baseline_note(Writer writer, const Outline *outline);

/* How the head compares with one of Report.baselines. */
void write_drift(Writer writer, const Revision *baseline);

/* What the verdicts rest on. */
void write_evidence(Writer writer, const Outline *outline);

/* Which suites failed and why, without their output. */
void write_failure(Writer writer, const Outline *outline, const SuiteFailure *failure);

/* "1a2b3c4 → 5d6e7f8 · 24 rounds in 3 min" */
void write_run_summary(Writer writer, const Outline *outline);
