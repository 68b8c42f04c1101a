/* Result files named on the command line, and the settings that they are read and judged with. */
#pragma once

#include "bot/config/config.h"

/* The benchbot.yml in the current folder or above it, as far as the root of the repository; NULL when there is none. */
char *config_find_nearest(void);

typedef struct {
    Config *config; /* from --config, else the nearest benchbot.yml, else the defaults; with the options applied */
    Suite *suite;   /* the one that was asked for, else the configuration's defaults */
    Policy policy;  /* the suite's */
} FileSettings;

bool file_settings_load(FileSettings *settings, const ConfigRequest *request, GError **error);
void file_settings_clear(FileSettings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileSettings, file_settings_clear)

/* "-" is standard input. The results are as the harness gave them, whatever the policy. */
ResultSet *file_settings_read(const FileSettings *settings, const char *path, GError **error);

/* The same for text that has been read already. */
ResultSet *file_settings_parse(const FileSettings *settings, const GString *text, const char *origin, GError **error);
