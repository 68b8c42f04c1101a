/* What an Actions runner tells a step, and the files through which a step answers. */
#pragma once

#include "github/error.h"

/* A variable that is not set, or is empty, gives NULL. */
typedef struct {
    char *api_url; /* never NULL; with no slash at its end, like server_url */
    char *server_url;
    char *repository;
    char *token;
    char *event_name;
    char *event_path;
    char *output_path;
    char *summary_path;
    gint64 run_id; /* 0 outside a run */
} Runner;

/* Reads the environment. */
bool runner_init(Runner *runner, GError **error);
void runner_clear(Runner *runner);

/* The page of a workflow run; NULL when `run_id` is 0 or the repository is unknown. */
char *runner_run_url(const Runner *runner, gint64 run_id);

/* NULL unless both the server and the repository are known. */
char *runner_clone_url(const Runner *runner);

/* These two do nothing when the runner names no file. A NULL `value` is empty; line breaks in one become spaces. */
bool runner_set_output(const Runner *runner, const char *name, const char *value, GError **error);
bool runner_add_summary(const Runner *runner, const char *markdown, GError **error);
