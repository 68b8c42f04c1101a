/* A pattern for the format `regex`, from a program's own table of times or rates. */
#pragma once

#include <glib.h>

typedef struct {
    char *text;   /* NULL when the output has no such table; it holds no quote */
    char **names; /* that it finds there */
} TablePattern;

TablePattern table_pattern_propose(const GString *output);
void table_pattern_clear(TablePattern *pattern);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TablePattern, table_pattern_clear)

/* Repeated names are numbered. NULL when it finds none, or only figures with too few digits to show a change. */
char **table_pattern_names(const char *pattern, const GString *output);
