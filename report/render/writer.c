#include "report/render/writer.h"

#include <stdbool.h>
#include <string.h>

#include "report/util/secrets.h"

enum { NAME_BYTES = 400, PROSE_BYTES = 800, BLOCK_LINES = 20, BLOCK_LINE_BYTES = 1000, BLOCK_BYTES = 3000 };

#define ZERO_WIDTH_SPACE "\u200b"
#define REPLACEMENT "\ufffd"

bool writer_is_terminal(Writer writer)
{
    return writer.dialect == DIALECT_PLAIN || writer.dialect == DIALECT_ANSI;
}

/* Controls, line separators, and the marks that reverse the direction of what follows. */
static bool is_unprintable(gunichar character)
{
    return g_unichar_iscntrl(character) || (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void append_printable(GString *out, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        if (g_ascii_isprint(*text) || g_ascii_isspace(*text)) {
            g_string_append_c(out, g_ascii_isspace(*text) ? ' ' : *text);
            text++;
            continue;
        }
        gunichar character = g_utf8_get_char_validated(text, end - text);
        bool valid = g_unichar_validate(character);
        if (valid && !is_unprintable(character))
            g_string_append_unichar(out, character);
        else
            g_string_append(out, REPLACEMENT);
        text = valid ? g_utf8_next_char(text) : text + 1;
    }
}

/* One line of valid UTF-8, with the middle left out when it has more than about `limit` bytes. */
static GString *printable(const char *text, size_t length, size_t limit)
{
    GString *line = g_string_new(NULL);
    if (length <= limit) {
        append_printable(line, text, length);
        return line;
    }
    const char *cut = g_utf8_find_prev_char(text, text + limit / 2);
    const char *resume = g_utf8_find_next_char(text + length - limit / 2, text + length);
    append_printable(line, text, cut ? (size_t)(cut - text) : 0);
    g_string_append(line, "…");
    append_printable(line, resume, resume ? (size_t)(text + length - resume) : 0);
    return line;
}

static void append_backticks(GString *out, size_t count)
{
    while (count--)
        g_string_append_c(out, '`');
}

static size_t longest_backtick_run(const char *text, size_t length)
{
    size_t longest = 0, run = 0;
    for (size_t i = 0; i < length; i++) {
        run = text[i] == '`' ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    return longest;
}

/* Code shows "<!--" as text, but a search of the comment's source for a hidden marker would still find it. */
static void append_code_text(Writer writer, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '|' && writer.dialect == DIALECT_CELL)
            g_string_append_c(writer.out, '\\');
        if (text[i] == '-' && i >= 2 && text[i - 1] == '!' && text[i - 2] == '<')
            g_string_append(writer.out, ZERO_WIDTH_SPACE);
        g_string_append_c(writer.out, text[i]);
    }
}

static void append_code(Writer writer, const char *text, size_t length)
{
    if (writer.dialect == DIALECT_HTML) {
        g_autofree char *escaped = g_markup_escape_text(text, (gssize)length);
        write_format(writer, "<code>%s</code>", escaped);
        return;
    }
    size_t fence = longest_backtick_run(text, length) + 1;
    /* A parser takes one space off each end of a span that has both. */
    const char *padding = fence > 1 || (text[0] == ' ' && text[length - 1] == ' ') ? " " : "";
    append_backticks(writer.out, fence);
    write_own(writer, padding);
    append_code_text(writer, text, length);
    write_own(writer, padding);
    append_backticks(writer.out, fence);
}

static GString *printable_without_secrets(const char *text, size_t limit)
{
    g_autofree char *redacted = secret_may_be_in(text) ? secret_redact(text) : NULL;
    text = redacted ? redacted : text;
    return printable(text, strlen(text), limit);
}

void write_name(Writer writer, const char *name)
{
    if (!name || !*name)
        return;
    g_autoptr(GString) line = printable_without_secrets(name, NAME_BYTES);
    if (writer_is_terminal(writer))
        write_own(writer, line->str);
    else
        append_code(writer, line->str, line->len);
}

/* Whether word[i] means nothing to Markdown, HTML or GitHub's links, mentions and emoji. */
static bool is_inert_at(const char *word, size_t i, size_t length)
{
    bool last = i + 1 == length, inside = i > 0 && !last;
    switch (word[i]) {
    case '_':
        return inside && g_ascii_isalnum(word[i - 1]) && g_ascii_isalnum(word[i + 1]);
    case '-': /* GH-26, and whatever prefixes the repository links */
        return !(inside && g_ascii_isalpha(word[i - 1]) && g_ascii_isdigit(word[i + 1]));
    case '.':
        return i < 3 || g_ascii_strncasecmp(word + i - 3, "www", 3) != 0;
    case ':':
        return last;
    default:
        return !g_ascii_ispunct(word[i]) || strchr(",;()'\"%+=/?!^", word[i]);
    }
}

static bool is_inert(const char *word, size_t length)
{
    enum { SHORTEST_COMMIT_ID = 7 };
    size_t hex_run = 0;
    for (size_t i = 0; i < length; i++) {
        hex_run = g_ascii_isxdigit(word[i]) ? hex_run + 1 : 0;
        if (hex_run == SHORTEST_COMMIT_ID || !is_inert_at(word, i, length))
            return false;
    }
    return true;
}

void write_prose(Writer writer, const char *text)
{
    if (!text)
        return;
    g_autoptr(GString) line = printable_without_secrets(text, PROSE_BYTES);
    for (const char *word = g_strstrip(line->str); *word;) {
        size_t length = strcspn(word, " ");
        if (writer_is_terminal(writer) || is_inert(word, length))
            g_string_append_len(writer.out, word, (gssize)length);
        else
            append_code(writer, word, length);
        word += length + strspn(word + length, " ");
        if (*word)
            g_string_append_c(writer.out, ' ');
    }
}

void write_figure(Writer writer, char *figure)
{
    write_prose(writer, figure);
    g_free(figure);
}

bool has_text(const char *text)
{
    return text && text[strspn(text, " \t\n\f\r")];
}

static GString *last_lines(const char *text, const char *indent)
{
    const char *end = text + strlen(text);
    while (end > text && g_ascii_isspace(end[-1]))
        end--;
    GString *lines = g_string_new(NULL);
    for (unsigned count = 0; end > text && count < BLOCK_LINES && lines->len < BLOCK_BYTES; count++) {
        const char *newline = memrchr(text, '\n', (size_t)(end - text)), *start = newline ? newline + 1 : text;
        g_autoptr(GString) line = printable(start, (size_t)(end - start), BLOCK_LINE_BYTES);
        g_string_prepend(lines, g_string_append_c(g_string_prepend(line, indent), '\n')->str);
        end = newline ? newline : text;
    }
    return lines;
}

void write_block(Writer writer, const char *text)
{
    g_autofree char *redacted = secret_redact(text ? text : "");
    g_autoptr(GString) lines = last_lines(redacted, writer_is_terminal(writer) ? "    " : "");
    if (writer_is_terminal(writer) || lines->len == 0) {
        write_own(writer, lines->str);
        return;
    }
    size_t fence = MAX(3, longest_backtick_run(lines->str, lines->len) + 1);
    append_backticks(writer.out, fence);
    write_own(writer, "text\n");
    append_code_text(writer, lines->str, lines->len);
    append_backticks(writer.out, fence);
    write_own(writer, "\n\n");
}

static const char *style_mark(Writer writer, Style style, bool start)
{
    static const char *const colours[] = {
        [STYLE_STRONG] = "\033[1m", [STYLE_BAD] = "\033[1;31m", [STYLE_GOOD] = "\033[1;32m", [STYLE_FAINT] = "\033[2m"
    };
    if (writer.dialect == DIALECT_ANSI)
        return start ? colours[style] : "\033[0m";
    if (writer.dialect == DIALECT_PLAIN || style == STYLE_FAINT)
        return "";
    return writer.dialect != DIALECT_HTML ? "**" : start ? "<b>" : "</b>";
}

void write_style_start(Writer writer, Style style)
{
    write_own(writer, style_mark(writer, style, true));
}

void write_style_end(Writer writer, Style style)
{
    write_own(writer, style_mark(writer, style, false));
}

void write_styled(Writer writer, Style style, const char *text)
{
    write_style_start(writer, style);
    write_own(writer, text);
    write_style_end(writer, style);
}
