/* JMH's JSON. Its CSV is read in jmh_csv.c, under the same names. */
#include <math.h>
#include <stdlib.h>

#include "report/formats/documents.h"
#include "report/formats/readers/jmh_names.h"
#include "report/formats/readers/readers.h"

typedef struct {
    double value;
    double count;
} Bin;

static int compare_bins(const void *a, const void *b)
{
    double left = ((const Bin *)a)->value, right = ((const Bin *)b)->value;
    return (left > right) - (left < right);
}

/* Pairs of a value and its count, nested by fork and iteration. Returns the sum of the counts. */
static double collect_bins(const cJSON *node, GArray *bins)
{
    if (cJSON_IsArray(node) && isfinite(document_number(node->child))) {
        Bin bin = { document_number(node->child), floor(document_number(node->child->next)) };
        if (!(bin.count > 0 && bin.count < G_MAXUINT32))
            return 0;
        g_array_append_val(bins, bin);
        return bin.count;
    }
    double total = 0;
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, node)
        total += collect_bins(child, bins);
    return total;
}

/* A histogram can stand for millions of samples. Evenly spaced ranks stand in for them, and keep their median. */
static void add_histogram(Source *source, Reading reading, const cJSON *histogram)
{
    enum { RANKS_PER_HALF = 500 };
    g_autoptr(GArray) bins = g_array_new(false, false, sizeof(Bin));
    double total = collect_bins(histogram, bins);
    g_array_sort(bins, compare_bins);

    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    unsigned count = total > 2 * RANKS_PER_HALF ? 2 * RANKS_PER_HALF : (unsigned)total;
    const Bin *bin = (const Bin *)bins->data;
    double below = 0;
    for (unsigned i = 0; i < count; i++) {
        double rank = floor((i + 0.5) * total / count);
        if (count < total && (i == RANKS_PER_HALF - 1 || i == RANKS_PER_HALF))
            rank = floor((total - (i < RANKS_PER_HALF)) / 2);
        for (; below + bin->count <= rank; bin++)
            below += bin->count;
        g_array_append_val(samples, bin->value);
    }
    source_add_samples(source, reading, samples);
}

static void add_score(Source *source, Reading reading, const cJSON *metric)
{
    const cJSON *histogram = json_member(metric, "rawDataHistogram");
    double score = document_require_number(source, metric, "score");
    reading.unit = document_require_string(source, metric, "scoreUnit");
    if (histogram)
        add_histogram(source, reading, histogram);
    else
        document_add_samples(source, reading, json_member(metric, "rawData"), score);
}

static void add_secondary_scores(Source *source, const Reading *benchmark, const cJSON *metrics)
{
    const cJSON *metric = NULL;
    cJSON_ArrayForEach (metric, metrics)
        if (metric->string && isfinite(document_figure(metric, "score")))
            add_score(source, jmh_reading_for_label(benchmark, metric->string), metric);
}

static void read_entry(Source *source, const cJSON *entry, JmhThreads *threads)
{
    const char *method = document_require_string(source, entry, "benchmark");
    g_autoptr(Params) params = NULL;
    document_read_params(json_member(entry, "params"), &params);
    g_auto(JmhBenchmark) benchmark =
        jmh_benchmark_init(method, document_require_string(source, entry, "mode"), document_figure(entry, "threads"),
                           g_steal_pointer(&params), threads);
    add_score(source, benchmark.reading, json_member(entry, "primaryMetric"));
    add_secondary_scores(source, &benchmark.reading, json_member(entry, "secondaryMetrics"));
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    if (!cJSON_IsArray(document) || !json_member(document->child, "primaryMetric"))
        return;
    g_autoptr(GHashTable) threads = jmh_threads_new();
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, document)
        jmh_threads_note(threads, document_require_string(source, entry, "benchmark"),
                         document_figure(entry, "threads"));
    cJSON_ArrayForEach (entry, document)
        read_entry(source, entry, threads);
}

static void read_jmh(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader jmh_json_reader = { .read = read_jmh, .marks = { "\"primaryMetric\"" } };
