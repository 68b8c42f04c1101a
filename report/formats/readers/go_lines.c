#include "report/formats/readers/go_lines.h"

#include <string.h>

#define PREFIX "Benchmark"

void go_line_clear(GoLine *line)
{
    g_free(line->name);
}

size_t go_name_length(const char *text)
{
    return g_str_has_prefix(text, PREFIX) && !g_ascii_islower(text[strlen(PREFIX)]) ? strcspn(text, " \t") : 0;
}

/* "    parse_test.go:12: ", perhaps after what was printed without a line end. */
bool go_starts_log(const char *text)
{
    const char *suffix = memmem(text, strcspn(text, "\n"), ".go:", strlen(".go:"));
    if (!suffix)
        return false;
    const char *file = suffix;
    while (file > text && !g_ascii_isspace(file[-1]))
        file--;
    bool is_indented = file > text && text + strspn(text, " \t") == file;
    bool follows_print = file - text >= 4 && strncmp(file - 4, "    ", 4) == 0;
    return is_indented || (follows_print && !memchr(text, '\t', (size_t)(file - text)));
}

/* Figures that follow a print are indented too, but by less. */
static bool continues_log(const char *text)
{
    return g_str_has_prefix(text, "        ") || g_str_has_prefix(text, "\t\t");
}

/* Where the word that ends at `end` starts. */
static const char *word_start(const char *text, const char *end)
{
    while (end > text && !g_ascii_isspace(end[-1]))
        end--;
    return end;
}

static const char *before_space(const char *text, const char *end)
{
    while (end > text && g_ascii_isspace(end[-1]))
        end--;
    return end;
}

/* The first name that has padding and a tab after it. `text` is in the source, where the line has its trailing space.
 */
static const char *find_padded_name(const char *text)
{
    const char *end = strchrnul(text, '\n');
    for (const char *c = text; (c = memmem(c, (size_t)(end - c), PREFIX, strlen(PREFIX)));) {
        if (g_ascii_islower(c[strlen(PREFIX)])) {
            c += strlen(PREFIX);
            continue;
        }
        const char *name = c;
        c += strcspn(c, " \t\n");
        if (c[strspn(c, " ")] == '\t')
            return name;
    }
    return NULL;
}

static bool is_number(const char *start, const char *end)
{
    char *stop = NULL;
    g_ascii_strtod(start, &stop);
    return start < end && stop == end;
}

/* Where the pair of a value and a unit starts that comes just before `end`; NULL when there is none. */
static const char *pair_before(const char *text, const char *end)
{
    end = before_space(text, end);
    const char *unit = word_start(text, end), *value_end = before_space(text, unit);
    const char *value = word_start(text, value_end);
    return is_number(value, value_end) && *value_end == ' ' && !is_number(unit, end) ? value : NULL;
}

/* Takes the count of iterations that stands before `pairs`, if there is one. A long one has no space before it. */
static void try_count(GoLine *line, const char *pairs)
{
    const char *text = line->rest, *end = before_space(text, pairs), *count = end;
    while (count > text && g_ascii_isdigit(count[-1]))
        count--;
    bool is_alone = before_space(text, count) == text;
    FiguresFit fit = *end == '\t' ? (is_alone ? FIT_EXACT : FIT_AFTER_TEXT) : is_alone ? FIT_SPACES : FIT_NONE;
    /* After a panic, Go may print figures for zero iterations. */
    if (fit == FIT_NONE || fit < line->fit || count + strspn(count, "0") >= end)
        return;
    line->fit = fit;
    line->figures = count;
}

static void find_figures(GoLine *line)
{
    for (const char *pairs = line->rest + strlen(line->rest); (pairs = pair_before(line->rest, pairs));)
        try_count(line, pairs);
}

bool go_line_next(Source *source, GoLine *line)
{
    const char *text = NULL;
    while ((text = source_next_line(source)) && !*text)
        continue;
    bool is_log = text && (go_starts_log(text) || (line->is_log && continues_log(text)));
    go_line_clear(line);
    *line = (GoLine){ .text = text, .is_log = is_log, .rest = text };
    if (!text || is_log)
        return text != NULL;

    const char *padded = find_padded_name(source->position);
    const char *name = padded ? text + (padded - source->position) : text;
    size_t length = go_name_length(name);
    if (length > 0) {
        line->name = g_strndup(name, length);
        line->rest = name + length;
        line->awaits_figures = padded != NULL;
        line->is_name_alone = !padded && !*line->rest;
    }
    find_figures(line);
    return true;
}
