/* What a single row, group, suite or revision is called, in the comment and the terminal alike. */
#pragma once

#include "report/render/outline.h"
#include "report/render/writer.h"
#include "report/util/text.h"

/* Appends "3 regressed" to a comma-separated list, unless `count` is 0. */
void append_count(GString *list, unsigned count, const char *what);

/* Appends "2 slower, 1 faster" to such a list, for `rows` of that tally; nothing when there is neither. */
void append_changes(GString *list, const GPtrArray *rows, const Tally *tally);

/* Whether the comment calls the head "this PR": not when only files or stored runs are compared. */
bool is_of_pull_request(const Report *report);

/* For a regression or an improvement of that row: "slower" for times and rates, "larger" for sizes, else "worse". */
const char *row_direction_word(const Row *row, Verdict direction);

/* The word that suits all of `rows`. */
const char *rows_direction_word(const GPtrArray *rows, Verdict direction);

/* Bars and charts would lend weight to a figure that is only noise. */
bool row_is_worth_drawing(const Row *row);

/* A coloured sign for a regression, an improvement or a failure; nothing for other verdicts. */
void write_mark(Writer writer, Verdict verdict);

/* How many times larger one value is than the other, if at least twice; else NAN. Such changes read better so. */
double row_factor(const Row *row);

/* "9.7% slower" or "3.1× faster". Holds nothing untrusted, nor does the next. */
char *row_worded_change(const Row *row, Verdict direction);

/* Such as "1.3% slower". A sign would be good news for a time, and bad for a rate. */
char *change_in_words(const Row *row, double change);

/* The first for a flagged row, else the second. */
char *row_change_text(const Row *row);

/* " (98.1–99.3%)", or nothing when the interval is not known or has no width. */
void write_geomean_interval(Writer writer, const Geomean *geomean);

/* The group's name, and its platform and suite where the report has others. */
void write_group_name(Writer writer, const Outline *outline, const Group *group);

/* "parse: 96.4% (95.1–97.7%) over 6 benchmarks, 1 slower" */
void write_group_title(Writer writer, const Outline *outline, const Group *group);

/* Its short commit id and its label, or `fallback` when it has neither. */
void write_revision(Writer writer, const Revision *revision, const char *fallback);

/* The same with only the label, when there is one. */
void write_revision_name(Writer writer, const Revision *revision, const char *fallback);

void write_suite_name(Writer writer, const Outline *outline, const SuiteDetails *suite);

/* For rows of Outline.uncompared, whose failures are not new. */
const char *uncompared_word(Verdict verdict);

/* "2 skipped, 1 added", of Outline.uncompared. */
void write_uncompared_counts(Writer writer, const Outline *outline);
