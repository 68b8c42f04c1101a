/* autocannon's JSON. Its percentiles are whole milliseconds. */
#include <math.h>

#include "report/formats/documents.h"
#include "report/formats/load_test.h"
#include "report/formats/readers/readers.h"

static double count_of(const cJSON *document, const char *key)
{
    return fmax(0, document_figure(document, key));
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    static const char *const keys[LATENCY_COUNT] = { "average", "p50", "p90", "p99" };
    const cJSON *requests = json_member(document, "requests");
    if (!json_member(document, "non2xx") || !cJSON_IsObject(requests))
        return;
    g_auto(LoadTest) test = load_test_new();
    test.url = g_strdup(json_string(document, "url"));
    test.setting = g_strdup_printf("%g %g", count_of(document, "connections"), count_of(document, "pipelining"));
    test.per_second = document_require_number(source, requests, "average");
    /* `errors` are the requests that got no answer, timeouts included. */
    test.requests = document_require_number(source, requests, "total") + count_of(document, "errors");
    test.errors = count_of(document, "errors") +
                  fmax(count_of(document, "mismatches"), count_of(document, "non2xx") - count_of(document, "3xx"));
    for (LatencyIndex i = 0; i < LATENCY_COUNT; i++)
        test.latencies[i] = (Latency){ 1e6 * document_figure(json_member(document, "latency"), keys[i]),
                                       i == LATENCY_MEAN ? 1e4 : 1e6 };
    load_test_add(source, &test);
}

static void read_autocannon(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader autocannon_reader = { .read = read_autocannon, .marks = { "\"non2xx\"" }, .fails_only_when_sure = true };
