/* The texts that benchbot posts. That of a job's one comment ends with a hidden marker, by which it is found again. */
#pragma once

#include "report/model/report.h"

#define COMMENT_RUNNING "⏳ Benchmarks: running"

/* What a marker remembers. Each string may be empty. */
typedef struct {
    char *id;
    char *commit;
    gint64 run_id;     /* 0 when it is unknown */
    char *alarms;      /* digests of the regressions last reported, separated by commas */
    char *regressions; /* from regressions_write */
} Marker;

void marker_clear(Marker *marker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Marker, marker_clear)

/* `id`, `commit` and `run_url` may be NULL. It has no alarms. */
Marker marker_make(const char *id, const char *commit, const char *run_url);
Marker marker_of_report(const Report *report, const char *id);

/* False when `body` has none, or merely quotes one. */
bool marker_read(Marker *marker, const char *body);

/* The Markdown that comment_with_marker was given. */
char *comment_without_marker(const char *body);

bool marker_has_new_alarm(const Marker *marker, const Marker *earlier);

/* `markdown` followed by the job's id, if it has one, and the marker. */
char *comment_with_marker(const char *markdown, const Marker *marker);

/* The report, short enough to leave room for that marker, and for being accepted. */
char *comment_markdown(const Report *report, const Marker *marker);

/* The report exactly as it is posted by the job `id`, which may be NULL. */
char *comment_text(const Report *report, const char *id);

/* A text in place of a report. `commit`, `run_url` and the untrusted `detail` may be NULL. */
char *comment_notice(const char *headline, const char *detail, const char *commit, const char *run_url);

/* Untrusted text as a block in which nothing is markup, and no secret shows. It ends with a blank line. */
char *comment_literal(const char *text);
