/* What github-action-benchmark calls the benchmarks that benchbot reads from a harness. All keys are like Result.key.
 */
#pragma once

#include "report/model/result.h"

/* The key that `result` would have without the " #2" that tells it from others of its name. `number` gets that, or 1.
 */
char *result_key_without_number(const Result *result, unsigned *number);

/* The keys under which the action may have stored a result of the head. An array of owned strings. */
GPtrArray *action_keys_of(const Result *head);

/* A further key for an imported result whose name holds BenchmarkDotNet's parameters; else NULL. */
char *action_key_with_parameters(const Result *imported);
