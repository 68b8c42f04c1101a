/* What Benchmark.js prints for `String(event.target)`. */
#include <string.h>

#include "report/formats/match.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/model/text.h"

static bool read_figure(Source *source, const char *line, const char *title)
{
    static Expression figure = {
        .source = "^\\s*+(.*\\S)\\s++x\\s++([\\d,.]++) ops/sec \\S*?([\\d.]++)% \\(\\d++ runs? sampled\\)",
    };
    static Expression figure_start = { .source = " x [\\d,.]++(?: ops/sec|$| o)" };
    g_auto(GStrv) match = expression_match(&figure, line);
    if (!match) {
        g_auto(GStrv) start = source_line_is_unfinished(source) ? expression_match(&figure_start, line) : NULL;
        if (start)
            source_fail_on_line(source);
        return false;
    }
    Reading reading = {
        .name = match[1], .instance = title, .unit = "ops/sec", .spread = number_english(match[3]) / 100
    };
    source_add_value(source, reading, number_english(match[2]));
    return true;
}

/* A benchmark that threw prints "name: ", and then the error's own properties if it has any. */
static bool read_failure(Source *source, const char *title)
{
    static Expression failure = { .source = "^\\s*+(.*?\\S):(?: $| ((?:\\w*Error\\b|(?:message|code|errno): ).*))" };
    g_autofree char *untrimmed = g_strndup(source->position, strcspn(source->position, "\n"));
    g_auto(GStrv) match = expression_match(&failure, untrimmed);
    if (!match)
        return false;
    const char *reason = *match[2] ? match[2] : "it threw an error";
    source_add(source, (Reading){ .name = match[1], .instance = title, .status = STATUS_FAILED, .reason = reason });
    return true;
}

/* Suites often compare the same contenders. Only the titles that a script prints tell that from a repeated run. */
static void read_benchmarkjs(Source *source)
{
    g_autofree char *title = g_strdup("");
    for (const char *line; (line = source_next_line(source));) {
        if (!*line || read_figure(source, line, title) || read_failure(source, title) || strstr(line, "Fastest is"))
            continue;
        text_replace(&title, g_strdup(line));
    }
}

const Reader benchmarkjs_reader = { .read = read_benchmarkjs, .marks = { " sampled)" } };
