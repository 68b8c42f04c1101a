/* The lines of `go test -bench`, taken apart. Go prints a name, padding and a tab, runs the benchmark, and prints its
 * figures. So what a benchmark prints can stand before its name, and between that and its figures. */
#pragma once

#include "report/formats/source.h"

/* How surely a line's figures are Go's own, and not something that a benchmark printed. */
typedef enum {
    FIT_NONE,
    FIT_SPACES,     /* they are parted by spaces, as other programs write this format */
    FIT_AFTER_TEXT, /* they have Go's tabs, and follow other text */
    FIT_EXACT,
} FiguresFit;

/* Start with it zeroed. The strings last until the next line is read. */
typedef struct {
    const char *text;
    bool is_log;         /* from b.Log and the like; nothing below is then set */
    char *name;          /* as printed; may be NULL */
    bool is_name_alone;  /* as -v announces a benchmark */
    bool awaits_figures; /* the name has Go's tab after it */
    const char *rest;    /* what follows the name; without one, all */
    const char *figures; /* the count of iterations, then pairs of a value and a unit; NULL with FIT_NONE */
    FiguresFit fit;
} GoLine;

void go_line_clear(GoLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GoLine, go_line_clear)

/* Moves on to the next line that is not blank. False at the end. */
bool go_line_next(Source *source, GoLine *line);

/* Whether the line that starts at `text` is the first of a log's. */
bool go_starts_log(const char *text);

/* The length of the benchmark's name that starts at `text`, or 0. */
size_t go_name_length(const char *text);
