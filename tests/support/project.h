/* A small repository for `benchbot run` to measure, and questions about its JSON report. */
#pragma once

#include "tests/support/sandbox.h"

/* The branch main holds `config` as benchbot.yml, and the script ./bench, which prints the benchmark "work" with the
 * milliseconds in the file `cost`: 100. The branch `change` is checked out, with nothing on it yet. */
Sandbox *project_new(const char *config);

/* A configuration that runs ./bench for three rounds. More keys of its suite may follow, indented by four. */
#define PROJECT_CONFIG "rounds: 3\nsuites:\n  - name: suite\n    run: sh bench\n"

/* Runs `benchbot run --json - ARGUMENTS`, expects the exit code, and returns the report. */
cJSON *project_run(Sandbox *sandbox, int status, const char *arguments);

/* These fail the test when the report has no such primary benchmark or suite. */
const cJSON *report_benchmark(const cJSON *report, const char *name);
const cJSON *report_suite(const cJSON *report, const char *name);

#define assert_verdict(object, verdict) assert_string_equal(json_string(object, "verdict"), verdict)

/* A member of the "base" or "head" of a benchmark or suite. */
double side_value(const cJSON *benchmark, const char *side);
const char *side_text(const cJSON *object, const char *side, const char *key);
