/* Comparing results that exist already: files, and stored runs. */
#pragma once

#include "bot/run/result_files.h"
#include "bot/store/store.h"
#include "report/model/report.h"

typedef struct {
    char **operands; /* the older ones, the base and the head: paths, or "@NAME" for the latest run stored as NAME */
    const FileSettings *settings;
    const char *suite; /* the only stored one to compare; may be NULL, as may the platform */
    const char *platform;
    StoreRequest store;
} ResultsRequest;

Report *compare_results(const ResultsRequest *request, GError **error);
