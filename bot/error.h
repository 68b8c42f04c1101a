/* Failures of the job itself, as opposed to INPUT_ERRORs, and the exit codes of both. */
#pragma once

#include "report/util/error.h"

typedef enum { EXIT_DONE = 0, EXIT_REGRESSED = 1, EXIT_BAD_INPUT = 2, EXIT_FAILED = 3 } ExitCode;

#define JOB_ERROR (job_error_quark())

GQuark job_error_quark(void);

/* Sets a JOB_ERROR and yields false, for `return job_error(error, "...")`. */
#define job_error(error, ...) (g_set_error(error, JOB_ERROR, 0, __VA_ARGS__), error_outcome())

ExitCode exit_code_of(const GError *error);
