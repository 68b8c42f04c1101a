/* What Benchmark.js prints for `String(event.target)`. */
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/util/match.h"
#include "report/util/text.h"

static bool read_figure(Source *source, const char *line, const char *title)
{
    static Expression figure = {
        .source = "^\\s*+(.*\\S)\\s++x\\s++([\\d,.]++) ops/sec \\S*?([\\d.]++)% \\(\\d++ runs? sampled\\)",
    };
    static Expression figure_start = { .source = " x [\\d,.]++(?: ops/sec|$| o)" };
    g_auto(GStrv) match = expression_match(&figure, line);
    if (!match) {
        g_auto(GStrv) start = source_line_is_unfinished(source) ? expression_match(&figure_start, line) : NULL;
        if (start || (strstr(line, "ops/sec") && strstr(line, "sampled)")))
            source_fail_on_line(source);
        return false;
    }
    Reading reading = {
        .name = match[1], .instance = title, .unit = "ops/sec", .spread = number_english(match[3]) / 100
    };
    source_add_printed(source, reading, match[2], number_english(match[2]));
    return true;
}

/* A benchmark that threw prints "name: ", and then the error's own properties if it has any. Once that last space has
 * been trimmed, only its place inside a suite tells the line from a title. */
static bool read_failure(Source *source, const char *line, const char *title, bool is_inside_suite)
{
    static Expression failure = { .source = "^\\s*+(.*?\\S):(?: ((?:\\w*Error\\b|(?:message|code|errno): ).*))?$" };
    g_auto(GStrv) match = expression_match(&failure, line);
    if (!match || !(*match[2] || is_inside_suite || source->position[strlen(line)] == ' '))
        return false;
    const char *reason = *match[2] ? match[2] : "it threw an error";
    source_add(source, (Reading){ .name = match[1], .instance = title, .status = STATUS_FAILED, .reason = reason });
    return true;
}

/* Suites often compare the same contenders. Only the titles that a script prints tell that from a repeated run. */
static void read_benchmarkjs(Source *source)
{
    static const char suite_end[] = "Fastest is";
    const bool marks_suite_ends = strstr(source->text, suite_end);
    bool is_inside_suite = false;
    g_autofree char *title = g_strdup("");
    for (const char *line; (line = source_next_line(source));) {
        /* Results from a browser are copied off its page. */
        g_string_replace(source->line, "\u00a0", " ", 0);
        if (read_figure(source, line, title))
            is_inside_suite = marks_suite_ends;
        else if (strstr(line, suite_end))
            is_inside_suite = false;
        else if (*line && !read_failure(source, line, title, is_inside_suite))
            text_replace(&title, g_strdup(line));
    }
}

const Reader benchmarkjs_reader = { .read = read_benchmarkjs, .marks = { " sampled)" } };
