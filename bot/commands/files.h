/* Result files named on the command line, and the settings that they are read and judged with. */
#pragma once

#include "bot/config/config.h"

typedef struct {
    Config *config; /* from --config, else the nearest benchbot.yml, else the defaults; with the options applied */
    Suite *suite;   /* the one that --suite names, else the configuration's defaults */
} FileSettings;

bool file_settings_load(FileSettings *settings, const Options *options, GError **error);
void file_settings_clear(FileSettings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileSettings, file_settings_clear)

/* "-" is standard input. A direction that the settings give is applied to the primary results. */
ResultSet *file_settings_read(const FileSettings *settings, const char *path, GError **error);

/* The same for text that has been read already. */
ResultSet *file_settings_parse(const FileSettings *settings, const GString *text, const char *origin, GError **error);
