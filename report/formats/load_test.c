#include "report/formats/load_test.h"

#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/util/text.h"

LoadTest load_test_new(void)
{
    LoadTest test = { .per_second = NAN };
    for (LatencyIndex i = 0; i < LATENCY_COUNT; i++)
        test.latencies[i].ns = NAN;
    return test;
}

void load_test_clear(LoadTest *test)
{
    g_free(test->url);
    g_free(test->setting);
}

void load_test_set_latency(LoadTest *test, LatencyIndex index, const char *number, const char *unit)
{
    double value = number_english(number), factor = unit_factor(g_str_equal(unit, "m") ? "min" : unit, "ns");
    double step = value > 0 ? number_step(number, value) : strchr(number, '.') ? 0 : 1;
    test->latencies[index] = (Latency){ value * factor, step * factor };
}

void load_test_set_percentile(LoadTest *test, const char *percent, const char *number, const char *unit)
{
    static const double percents[] = { [LATENCY_P50] = 50, [LATENCY_P90] = 90, [LATENCY_P99] = 99 };
    for (LatencyIndex i = LATENCY_P50; i < LATENCY_COUNT; i++)
        if (g_ascii_strtod(percent, NULL) == percents[i])
            load_test_set_latency(test, i, number, unit);
}

/* The host and the port are no part of what is measured. */
static const char *name_of(const char *url)
{
    if (!url)
        return "requests";
    const char *path = strchr(strstr(url, "://") ? strstr(url, "://") + strlen("://") : url, '/');
    return path ? path : "/";
}

void load_test_add(Source *source, LoadTest *test)
{
    static const char *const metrics[LATENCY_COUNT] = { "latency", "p50", "p90", "p99" };
    Reading reading = {
        .name = name_of(test->url), .group = "http", .unit = "requests/s", .timing.iterations = test->requests
    };
    if (isnan(test->per_second) || isnan(test->requests + test->errors))
        source_fail(source, "the load test's summary is cut off, or lacks its requests per second");
    if (test->errors >= test->requests) {
        reading.status = STATUS_FAILED;
        reading.reason = test->requests > 0 ? "every request failed" : "no request was answered";
    }
    /* Without an address, a second run may as well be of another. */
    g_autofree char *instance = g_strconcat(test->url ? test->url : "", "\n", test->setting, NULL);
    reading.instance = instance;
    if (!test->url)
        source_number_duplicate(source, &reading);
    source_add_value(source, reading, test->per_second);
    for (LatencyIndex i = 0; i < LATENCY_COUNT && reading.status == STATUS_OK; i++) {
        Reading latency = reading_for_metric(&reading, metrics[i], "ns");
        latency.step = test->latencies[i].step_ns;
        if (isfinite(test->latencies[i].ns))
            source_add_value(source, latency, test->latencies[i].ns);
    }
    source_add_metric(source, &reading, "errors", "%", 100 * test->errors / test->requests);
    load_test_clear(test);
    *test = load_test_new();
}
