/* The bytes that the comment has left. Parts are offered to it from the most important to the least. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    size_t room;
    bool spent; /* something was cut for want of room, so nothing less important gets in */
} Budget;

/* Gives `part` the contents of `text`, if what that adds fits; else the budget is spent. */
bool budget_put(Budget *budget, GString *part, const GString *text);

/* What had to go. */
typedef struct {
    unsigned problems, changes, listed, groups, rows, charts, secondary, profiles;
    bool details, output;
} Omissions;
