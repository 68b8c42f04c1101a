/* Catch2's console reporter, versions 2 and 3. It wraps names, and gives every figure its own unit. */
#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/catch2.h"
#include "report/formats/readers/readers.h"
#include "report/util/limits.h"
#include "report/util/match.h"

#define FIGURE "([-+\\d.e]++) (\\S{1,3}+)"

typedef struct {
    Source *source;
    GPtrArray *path; /* the names of the test case and its sections */
    GString *name;   /* the pieces so far */
    bool in_table;
    bool is_analysed; /* else a benchmark has one line, which ends in its mean */
} Console;

static bool is_rule(const char *line, char character)
{
    enum { SHORTEST_RULE = 20 };
    size_t length = strspn(line, (char[]){ character, '\0' });
    return length >= SHORTEST_RULE && !line[length];
}

/* Catch2 breaks a line at a space, beside punctuation, or with a hyphen inside a word. */
static void append_piece(GString *name, const char *piece)
{
    if (name->len > LIMIT_NAME_BYTES)
        return;
    char last = *(name->len > 0 ? &name->str[name->len - 1] : "/");
    const char *word = strrchr(name->str, ' ');
    if (last == '-' && !word)
        g_string_truncate(name, name->len - 1);
    else if (*piece && !strchr(".:*+-=&/\\", last) && !strchr("[({<|", *piece))
        g_string_append_c(name, ' ');
    g_string_append(name, piece);
}

/* Between two rules: the test case, then each section indented by two. Wrapped lines are indented further or not. */
static void read_heading(Console *console)
{
    g_ptr_array_set_size(console->path, 0);
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *line; (line = source_next_line(console->source)) && !is_rule(line, '-');) {
        size_t indent = strspn(line, " ");
        if (indent == 2 && console->path->len < LIMIT_NESTING) {
            g_ptr_array_add(console->path, g_strdup(name->str));
            g_string_truncate(name, 0);
        }
        append_piece(name, line + indent);
    }
    g_ptr_array_add(console->path, g_strdup(name->str));
}

static void add(Console *console, Reading reading, double value)
{
    reading.name = console->name->str;
    catch2_add(console->source, console->path, reading, value);
    g_string_truncate(console->name, 0);
}

/* The first of the three figures on the next line that has them; NULL after failing the source. */
static char **next_figure(Source *source)
{
    static Expression figures = { .source = "^\\s*+" FIGURE "\\s++" FIGURE "\\s++" FIGURE "$" };
    for (const char *line; (line = source_next_line(source));) {
        char **match = expression_match(&figures, line);
        if (match)
            return match;
        if (is_rule(line, '-') || is_rule(line, '='))
            break;
    }
    source_fail(source, "a benchmark's figures are cut off");
    return NULL;
}

/* Catch2 writes minutes as "m". */
static const char *time_unit(const char *symbol)
{
    return strcmp(symbol, "m") == 0 ? "min" : symbol;
}

static bool next_line_tells_of_failure(const Source *source)
{
    const char *line = source->next_line + strspn(source->next_line, " \n");
    size_t length = strcspn(line, "\n");
    return memmem(line, length, "Benchmark failed", strlen("Benchmark failed")) ||
           memmem(line, length, "FAILED", strlen("FAILED"));
}

static void read_analysis(Console *console)
{
    if (next_line_tells_of_failure(console->source))
        return;
    g_auto(GStrv) mean = next_figure(console->source);
    g_auto(GStrv) deviation = next_figure(console->source);
    if (!mean || !deviation)
        return;
    double value = number_english(mean[1]);
    double factor = unit_factor(time_unit(deviation[2]), time_unit(mean[2]));
    add(console,
        (Reading){ .unit = time_unit(mean[2]),
                   .spread = number_english(deviation[1]) * factor / value,
                   .step = number_step(mean[1], value) },
        value);
}

static void read_table_line(Console *console, const char *line)
{
    static Expression figures = { .source = "^(.*?\\S)\\s++\\d++\\s++\\d++\\s++" FIGURE "$" };
    static Expression failure = { .source = "^(.*?\\S)??\\s*+Benchmark failed \\((.*?)\\)?$" };
    g_auto(GStrv) match = NULL;
    if ((match = expression_match(&failure, line))) {
        append_piece(console->name, match[1]);
        add(console, (Reading){ .status = STATUS_FAILED, .reason = match[2] }, NAN);
    } else if ((match = expression_match(&figures, line))) {
        append_piece(console->name, match[1]);
        if (console->is_analysed)
            read_analysis(console);
        else
            add(console,
                (Reading){ .unit = time_unit(match[3]), .step = number_step(match[2], number_english(match[2])) },
                number_english(match[2]));
    } else if (strstr(line, ": FAILED:")) {
        if (console->name->len > 0)
            add(console, (Reading){ .status = STATUS_FAILED, .reason = CATCH2_INTERRUPTED }, NAN);
        console->in_table = false;
    } else if (*line != ' ' &&
               (console->source->position[strlen(line)] == ' ' || source_line_is_unfinished(console->source))) {
        /* A piece of a name is padded to its column, unlike what a test prints. */
        append_piece(console->name, line);
    }
}

static void start_table(Console *console, const char *header)
{
    console->in_table = true;
    console->is_analysed = !g_str_has_suffix(header, "mean");
    g_string_truncate(console->name, 0);
    for (const char *line; (line = source_next_line(console->source)) && !is_rule(line, '-');)
        continue;
}

static void read_console(Source *source)
{
    g_autoptr(GPtrArray) path = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) name = g_string_new(NULL);
    Console console = { .source = source, .path = path, .name = name };
    for (const char *line; (line = source_next_line(source));) {
        if (g_str_has_prefix(line, "benchmark name ")) {
            start_table(&console, line);
        } else if (is_rule(line, '-')) {
            console.in_table = false;
            read_heading(&console);
        } else if (is_rule(line, '=') || is_rule(line, '~')) {
            console.in_table = false;
            source_start_run(source);
        } else if (console.in_table && *line) {
            read_table_line(&console, line);
        }
    }
    if (console.in_table && name->len > 0)
        source_fail(source, "the output is cut off before the figures of '%s'", name->str);
}

const Reader catch2_console_reader = { .read = read_console, .marks = { "benchmark name  " } };
