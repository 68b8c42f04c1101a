/* All that benchbot prints. Secrets are hidden in the log, and under GitHub Actions no text can issue a workflow
 * command. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* A line on standard error, without control characters. */
void log_info(const char *format, ...) G_GNUC_PRINTF(1, 2);
void log_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void log_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A warning for each string. */
void log_warnings(const GPtrArray *warnings);

/* On a terminal, a line that the next one replaces. */
void log_status(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* From here on, a log that is no terminal gets a line whenever it has been silent for `interval_s`, so that nobody
 * takes a long step for a hang. It starts a thread, so it must follow any fork. */
void log_keep_alive(double interval_s);

/* Like log_info, for the start of a long step. Those lines repeat it, or the last log_status. */
void log_activity(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Once the log is kept alive: a warning that is written after `delay_s`, unless another call comes first. NULL only
 * withdraws the last. */
void log_warning_later(double delay_s, const char *text);

/* Whether a person is watching `stream`, and its terminal can move the cursor. */
bool log_is_terminal(FILE *stream);

/* Writes `text` to a file, or to standard output when `path` is "-". That nobody reads the latter is no error. */
bool output_text(const char *path, const char *text, GError **error);

/* The same for JSON, which keeps its exact values. */
bool output_json(const char *path, const char *json, GError **error);
