/* What hey prints. It does not name its address, and counts failed requests in its throughput. */
#include <math.h>
#include <string.h>

#include "report/formats/load_test.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/util/match.h"

/* The two lists look alike: "[200] 500 responses", and "[12] Get ..." for twelve requests that got no answer. */
static void read_line(LoadTest *test, const char *line)
{
    static Expression mean = { .source = "^\\s*+Average:\\s++([\\d.]++) secs" };
    static Expression rate = { .source = "^\\s*+Requests/sec:\\s++([\\d.]++)$" };
    static Expression percentile = { .source = "^\\s*+(\\d++)%++ in ([\\d.]++) secs" };
    static Expression listed = { .source = "^\\s*+\\[(\\d++)\\]\\s++(?:(\\d++) responses$|(?=\\D))" };
    enum { FIRST_ERROR_STATUS = 400 };
    g_auto(GStrv) match = NULL;
    if ((match = expression_match(&mean, line))) {
        load_test_set_latency(test, LATENCY_MEAN, match[1], "s");
    } else if ((match = expression_match(&rate, line))) {
        test->per_second = number_english(match[1]);
    } else if ((match = expression_match(&percentile, line))) {
        load_test_set_percentile(test, match[1], match[2], "s");
    } else if ((match = expression_match(&listed, line))) {
        double count = number_english(*match[2] ? match[2] : match[1]);
        test->requests += count;
        test->errors += !*match[2] || number_english(match[1]) >= FIRST_ERROR_STATUS ? count : 0;
    }
}

static void finish(Source *source, LoadTest *test)
{
    if (test->requests == 0)
        source_fail(source, "hey's summary is cut off before its status codes");
    load_test_add(source, test);
}

static void read_hey(Source *source)
{
    g_auto(LoadTest) test = load_test_new();
    bool has_begun = false;
    for (char *line; (line = source_next_line(source));) {
        bool begins = g_str_equal(g_strchug(line), "Summary:");
        if (begins && has_begun)
            finish(source, &test);
        has_begun |= begins;
        if (has_begun) {
            read_line(&test, line);
            source_mark_read(source);
        }
    }
    if (has_begun)
        finish(source, &test);
}

const Reader hey_reader = { .read = read_hey, .marks = { "Response time histogram:" }, .fails_only_when_sure = true };
