/* Pairs of bars as a mermaid gantt chart, the one kind of bar chart that GitHub draws in a comment. */
#pragma once

#include <glib.h>

typedef enum { GANTT_NEUTRAL, GANTT_GOOD, GANTT_BAD } GanttTone;

/* The first bar is always 100 long. Texts are valid UTF-8, and otherwise may hold anything. */
typedef struct {
    const char *name;
    const char *first_label, *second_label;
    double ratio; /* of the second bar to the first; drawn between 0.01 and 2 */
    GanttTone tone;
} GanttPair;

/* Appends the chart's source, which holds no backtick and no "<!". Mermaid takes a line that starts with one of its
 * keywords or a date for a statement, so each label must start with a word of the caller's own. */
void gantt_append(GString *out, const char *title, const GanttPair *pairs, unsigned count);
