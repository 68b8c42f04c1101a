/* The text that a reader works on, and how it hands over what it finds. The first failure sticks: after it nothing is
 * added and no more lines come, so readers need not check. */
#pragma once

#include <time.h>

#include "report/formats/format.h"
#include "report/util/limits.h"

/* Where results came from. */
typedef struct {
    const char *start; /* of a line, or of a JSON document */
    const char *last;  /* the last entry that was read of a document; NULL for a line */
} ReadPlace;

typedef struct {
    const char *text;
    const char *end;
    const ReadSettings *settings;
    ResultSet *results;
    size_t found;         /* readings added */
    const char *position; /* the line that a failure names */
    GError *error;
    GArray *places;    /* ReadPlace, in the order in which they were read */
    GPtrArray *doubts; /* of source_warn_unread; they count only if the text turns out to be in this layout */

    /* For the functions below. */
    const char *next_line;
    GString *line;
    const char *run_start;
    bool reads_lines;
    size_t items;
    size_t steps;
    clock_t deadline;
    GHashTable *occurrences;
    char occurrence[16];
} Source;

struct Reader {
    /* Adds nothing, and does not fail, when the text is not in its layout: that is how formats are detected. */
    void (*read)(Source *source);
    const char *marks[6]; /* it is tried only on a text that holds one of these; on every text when there are none */
    bool marks_ignore_case;
    bool fails_only_when_sure; /* that the text is in its layout, even before it has found anything */
};

/* Whether `text` has one of its marks. */
bool reader_may_read(const Reader *reader, const char *text);

Source source_init(const GString *text, const ReadSettings *settings, ResultSet *results);
void source_clear(Source *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, source_clear)

void source_fail_with_code(Source *source, int code, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define source_fail(source, ...) source_fail_with_code(source, 0, __VA_ARGS__)

/* Fails with a cause that is a stated limit, so that no other reader is tried. */
#define source_refuse(source, ...) source_fail_with_code(source, INPUT_ERROR_LIMIT, __VA_ARGS__)

/* Holds the reader to LIMIT_READ_SECONDS, as adding and counting do. False once the source has failed. */
bool source_check_time(Source *source);

/* Counts a line or an entry against LIMIT_ITEMS. False once the source has failed. */
bool source_count_item(Source *source);

/* The next line without its trailing space, or NULL. It is the caller's to change until the next call. */
char *source_next_line(Source *source);

/* Goes back to before the first line. */
void source_rewind(Source *source);

/* For a line that starts like a result and does not go on like one. */
void source_fail_on_line(Source *source);

/* Warns that what looks like a result of `subject`, a benchmark or a program, is left out. */
void source_warn_unread(Source *source, const char *subject);

/* Notes that the current line or entry was understood, as adding a reading does. Other readers are tried on the rest.
 */
void source_mark_read(Source *source);

/* Whether the current line is the last and has no line end, as when the text was cut there. */
bool source_line_is_unfinished(const Source *source);

/* For harnesses in which a name that comes again within a run is another benchmark, and in the next run a repeat.
 * The first sets the reading's `instance`, which lasts until the next call. Each JSON document starts a run. */
void source_number_duplicate(Source *source, Reading *reading);
void source_start_run(Source *source);

/* Notes a device that the harness ran on. NULL and "" name none. */
void source_name_device(Source *source, const char *name);

/* Takes the checkout's path and temporary folders out of the reading's names, and adds it. */
void source_add(Source *source, Reading reading);

/* The same for a reading of earlier lines or entries, which source_mark_read has noted. */
void source_add_later(Source *source, Reading reading);

/* The same with one sample, and with an array of doubles. */
void source_add_value(Source *source, Reading reading, double value);
void source_add_samples(Source *source, Reading reading, const GArray *samples);

/* The same with a value that was read from `printed`, and so is rounded to its last digit. */
void source_add_printed(Source *source, Reading reading, const char *printed, double value);

/* Adds a further metric of `benchmark`, unless the value is not finite or the benchmark is not ok. */
void source_add_metric(Source *source, const Reading *benchmark, const char *metric, const char *unit, double value);

/* The same for a figure that has only a name, which may be its unit too: "items_per_second". */
void source_add_counter(Source *source, const Reading *benchmark, const char *name, double value);

/* A reading with no figures yet, for a further metric of `benchmark`. */
Reading reading_for_metric(const Reading *benchmark, const char *metric, const char *unit);
