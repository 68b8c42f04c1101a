/* What ApacheBench prints. Its percentiles are whole milliseconds. */
#include <math.h>
#include <string.h>

#include "report/formats/load_test.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/util/match.h"
#include "report/util/text.h"

static void read_line(LoadTest *test, const char *line)
{
    static Expression count = { .source = "^(?:(Complete requests)|Failed requests|Non-2xx responses):\\s++(\\d++)$" };
    static Expression causes = { .source = "^\\s*+\\(Connect: .*?Length: (\\d++)" };
    static Expression rate = { .source = "^Requests per second:\\s++([\\d.]++) " };
    static Expression mean = { .source = "^Time per request:\\s++([\\d.]++) \\[ms\\] \\(mean\\)" };
    static Expression percentile = { .source = "^\\s*+(\\d++)%\\s++(\\d++)$" };
    g_auto(GStrv) match = NULL;
    if (g_str_has_prefix(line, "Concurrency Level:"))
        text_replace(&test->setting, g_strdup(line));
    else if ((match = expression_match(&count, line)))
        *(*match[1] ? &test->requests : &test->errors) += number_english(match[2]);
    /* An answer "fails" when it is not as long as the first, as most that a program makes are not. */
    else if ((match = expression_match(&causes, line)))
        test->errors -= number_english(match[1]);
    else if ((match = expression_match(&rate, line)))
        test->per_second = number_english(match[1]);
    else if ((match = expression_match(&mean, line)))
        load_test_set_latency(test, LATENCY_MEAN, match[1], "ms");
    else if ((match = expression_match(&percentile, line)))
        load_test_set_percentile(test, match[1], match[2], "ms");
}

static void read_ab(Source *source)
{
    static Expression start = { .source = "^Document Path:\\s++(\\S++)" };
    g_auto(LoadTest) test = load_test_new();
    for (const char *line; (line = source_next_line(source));) {
        g_auto(GStrv) match = expression_match(&start, line);
        if (match && test.url)
            load_test_add(source, &test);
        if (match)
            test.url = g_strdup(match[1]);
        if (test.url) {
            read_line(&test, line);
            source_mark_read(source);
        }
    }
    if (test.url)
        load_test_add(source, &test);
}

const Reader ab_reader = { .read = read_ab, .marks = { "Document Path:" }, .fails_only_when_sure = true };
