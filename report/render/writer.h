/* Text for one destination. Whatever is untrusted goes through here, and comes out as nothing but text: it styles
 * nothing, links nowhere, notifies nobody, and holds no control character and no secret. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    DIALECT_PLAIN,
    DIALECT_ANSI,     /* plain, with colours */
    DIALECT_MARKDOWN, /* anywhere in a line but at its start */
    DIALECT_CELL,     /* Markdown in a table */
    DIALECT_HTML,     /* in a <summary>, where Markdown is not read */
} Dialect;

typedef enum { STYLE_STRONG, STYLE_BAD, STYLE_GOOD, STYLE_FAINT } Style;

typedef struct {
    GString *out;
    Dialect dialect;
} Writer;

bool writer_is_terminal(Writer writer);

/* benchbot's own words, as they are. */
#define write_own(writer, text) g_string_append((writer).out, text)
#define write_format(writer, ...) g_string_append_printf((writer).out, __VA_ARGS__)

/* An untrusted name, as code. A huge one is shortened. NULL writes nothing, here and below. */
void write_name(Writer writer, const char *name);

/* Untrusted prose on one line. The words that GitHub could act on are written as code. */
void write_prose(Writer writer, const char *text);

/* The last lines of untrusted `text`, as a block that starts and ends on a line of its own. */
void write_block(Writer writer, const char *text);

/* Whether write_block would write anything. */
bool has_text(const char *text);

/* Prose that the caller gives up, such as the result of a figure_ function. */
void write_figure(Writer writer, char *figure);

void write_style_start(Writer writer, Style style);
void write_style_end(Writer writer, Style style);

/* benchbot's own words, which must not be empty, in that style. */
void write_styled(Writer writer, Style style, const char *text);
