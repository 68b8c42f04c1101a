/* Saying where a change's time went, in the comment and the terminal alike. */
#pragma once

#include "report/render/outline.h"
#include "report/render/writer.h"

/* The commit that profiles are of, for links to its lines. */
typedef struct {
    const Report *report;
    const char *commit; /* NULL: there are no links */
    const char *noun;   /* "this PR" */
} Change;

Change change_of_report(const Report *report);

/* "in `x`, 3.6 µs of the extra 4.0 µs are in `f`, which this PR changes." `row` has been profiled. */
void write_why(Writer writer, const Change *change, const Row *row);

/* A "Why:" paragraph for each of the first few functions that lead the profiles of Outline.changes. */
void write_whys(Writer writer, const Outline *outline);

/* Its name; in the comment a link to its lines, where the repository's address is known. */
void write_function(Writer writer, const Change *change, const Function *function);

/* A cause's own time on one side: in the row's unit, or for a rate as a share of the baseline's time. */
void write_cause_time(Writer writer, const Row *row, const Cause *cause, SideIndex side);

/* Of those two, such as "3.6 µs more". */
void write_cause_difference(Writer writer, const Row *row, const Cause *cause);

/* The one that the sentence names; may be NULL. Time that is scattered over a library's functions is better told by the
 * one that calls them, so it may be Explanation.with_libraries. */
const Cause *leading_cause(const Row *row);
