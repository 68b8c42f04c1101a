/* What wrk and wrk2 print. The lines for errors are there only when there are some. */
#include <math.h>
#include <string.h>

#include "report/formats/load_test.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/util/match.h"
#include "report/util/text.h"

#define TIME "([\\d.]++)(us|ms|s|m|h)\\b"

static void read_line(LoadTest *test, const char *line)
{
    static Expression mean = { .source = "^\\s*+Latency\\s++" TIME };
    static Expression percentile = { .source = "^\\s*+([\\d.]++)%\\s++" TIME };
    static Expression answered = { .source = "^\\s*+(\\d++) requests in " };
    static Expression lost = {
        .source = "^\\s*+Socket errors: connect (\\d++), read (\\d++), write (\\d++), timeout (\\d++)"
    };
    static Expression refused = { .source = "^\\s*+Non-2xx or 3xx responses: (\\d++)" };
    static Expression rate = { .source = "^\\s*+Requests/sec:\\s++([\\d.]++)$" };
    g_auto(GStrv) match = NULL;
    if (strstr(line, " threads and ")) {
        text_replace(&test->setting, g_strdup(line));
    } else if ((match = expression_match(&mean, line))) {
        load_test_set_latency(test, LATENCY_MEAN, match[1], match[2]);
    } else if ((match = expression_match(&percentile, line))) {
        load_test_set_percentile(test, match[1], match[2], match[3]);
    } else if ((match = expression_match(&answered, line))) {
        test->requests += number_english(match[1]);
    } else if ((match = expression_match(&lost, line))) {
        for (char **count = match + 1; *count; count++) {
            test->requests += number_english(*count);
            test->errors += number_english(*count);
        }
    } else if ((match = expression_match(&refused, line))) {
        test->errors += number_english(match[1]);
    } else if ((match = expression_match(&rate, line))) {
        test->per_second = number_english(match[1]);
    }
}

static void read_wrk(Source *source)
{
    static Expression start = { .source = "^\\s*+Running \\S++ test @ (\\S++)" };
    g_auto(LoadTest) test = load_test_new();
    for (const char *line; (line = source_next_line(source));) {
        g_auto(GStrv) match = expression_match(&start, line);
        if (test.url && (match || strstr(line, "Transfer/sec:")))
            load_test_add(source, &test);
        if (match)
            text_replace(&test.url, g_strdup(match[1]));
        if (test.url) {
            read_line(&test, line);
            source_mark_read(source);
        }
    }
    if (test.url)
        source_fail(source, "wrk's summary is cut off before its line 'Transfer/sec'");
}

const Reader wrk_reader = { .read = read_wrk, .marks = { " threads and " }, .fails_only_when_sure = true };
