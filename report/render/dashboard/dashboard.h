/* An analysed history as a static site that needs no server and no network. */
#pragma once

#include "report/render/history_json.h"

typedef struct {
    const char *name;
    const char *text;
} DashboardFile;

/* The files that are the same for every history; the last has a NULL name. */
extern const DashboardFile dashboard_files[];

/* The name of the one that is not, and how it starts. */
#define DASHBOARD_DATA_FILE "history.js"
#define DASHBOARD_DATA_START "window.benchbotHistory = "

/* Its text. `repository_url`, such as "https://github.com/owner/name", gives commits their links; it may be NULL. */
char *dashboard_data(const History *history, const char *repository_url, BisectLine bisect_line);
