/* For harnesses whose tables do not say which suite they are of. Suites often compare the same contenders, and only the
 * title that a script prints above a table tells that from a repeated run. */
#pragma once

#include "report/formats/source.h"

/* Starts as zero. */
typedef struct {
    char *latest; /* the last line since a table that was not the harness's */
    char *current;
    unsigned tables;
} Titles;

void titles_clear(Titles *titles);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Titles, titles_clear)

/* Takes a line that is not the harness's. */
void titles_note_line(Titles *titles, const char *line);

void titles_start_table(Titles *titles, Source *source);

/* Adds a row of the current table. A name that an earlier table had is numbered under another title, and is a repeat,
 * with a warning, under the same title or none. */
void titles_add_row(Titles *titles, Source *source, Reading reading, double value);
