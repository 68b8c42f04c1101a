/* The table of result formats, and reading through it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "report/model/result.h"

typedef enum { TAKE_EVERY, TAKE_FIRST, TAKE_LAST, TAKE_NUMBERED } PatternTake;

/* For `regex`. The figure is the capture group `value`, else the first unnamed one. The groups `name` and `unit` stand
 * in for the fields below, and any other named group is a parameter. */
typedef struct {
    GRegex *match; /* from pattern_compile */
    char *name;    /* may refer to groups as $1 or ${size}; this and the other strings may be NULL */
    char *unit;
    char *group;
    char *metric; /* makes it a secondary result of the benchmark `name` */
    Better better;
    PatternTake take;
    double scale;   /* multiplies the figure */
    char *fallback; /* the figure when nothing matches, as it would be printed */
} Pattern;

/* Its benchmark does not depend on what it captures. */
bool pattern_has_fixed_name(const Pattern *pattern);

/* For `csv`: the headings of the columns. NULL takes the usual heading, where the file has it. */
typedef struct {
    char **name; /* joined with "/"; NULL-terminated, like `params` */
    char **params;
    char *value;
    char *unit;
    char *spread; /* one standard deviation */
    char *group;
    char *status;
    char *reason;
} Columns;

/* All is borrowed, and zero is the default of every field. */
typedef struct {
    const char *format;        /* NULL: detected from the content */
    const GPtrArray *patterns; /* Pattern */
    const Columns *columns;
    const char *unit;        /* for figures that come without one */
    char decimal;            /* '.' or ',', for files in which it is ambiguous */
    const char *root;        /* the checkout, whose path must not get into names */
    const char *command;     /* that printed the text, for what the text leaves open */
    GHashTable *known_names; /* a set, from a whole launch, for a reader that cannot tell them from a part of one */
} ReadSettings;

typedef struct Reader Reader;

typedef struct {
    const char *name;
    const char *summary;
    bool has_cpu_time;        /* gives METRIC_CPU_TIME */
    const Reader *readers[4]; /* one for each of the harness's layouts */
} Format;

/* The name of the format for which benchbot itself measures the process. It has no file to read. */
#define FORMAT_COMMAND "command"

/* NULL when there is no such format. */
const Format *format_find(const char *name);

/* NULL-terminated and static. */
const char *const *format_names(void);

/* Compiles a user's regular expression, with the limit on its work. */
GRegex *pattern_compile(const char *expression, GError **error);

/* The expression of one that was compiled so, as the user wrote it. Borrowed. */
const char *pattern_text(const GRegex *regex);

/* Adds what the cleaned `text` holds to `results`, and returns the format that it was read as. Finding no benchmark is
 * an error. Errors are INPUT_ERRORs that start with `origin`, and name the line where there is one. */
const Format *format_read(const GString *text, const char *origin, const ReadSettings *settings, ResultSet *results,
                          GError **error);

/* `results` in the `json` format, as `benchbot read` prints it. Reading it back gives the same results. */
char *format_write_json(const ResultSet *results);
