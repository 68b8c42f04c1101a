/* The workflows that `init` writes. In each, `action` is the OWNER/REPOSITORY@REF of benchbot's Action. */
#pragma once

#include "bot/discover/search.h"

#define WORKFLOW_PATH ".github/workflows/benchbot.yml"
#define FORK_WORKFLOW_PATH ".github/workflows/benchbot-forks.yml"

/* The one that measures, with the toolchains and caches of the suites that were found. */
char *workflow_main(const Search *search, const char *action);

/* The one that posts the reports of forks. */
char *workflow_for_forks(const char *action);

/* A job for the end of the first, which publishes the dashboard. */
char *workflow_pages_job(const char *action);
