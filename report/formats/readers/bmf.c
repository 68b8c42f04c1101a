/* Bencher Metric Format: { benchmark: { measure: { value, lower_value, upper_value } } }. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"

/* Bencher's own measures. The file has no units. */
static const struct {
    const char *name;
    const char *unit;
} known_measures[] = {
    { "latency", "ns" }, { "throughput", "ops/s" }, { "build-time", "s" }, { "file-size", "bytes" }
};

static size_t rank_of(const cJSON *measure)
{
    size_t rank = 0;
    while (rank < G_N_ELEMENTS(known_measures) && g_ascii_strcasecmp(measure->string, known_measures[rank].name) != 0)
        rank++;
    return rank;
}

/* The order of the measures can change from one launch to the next. */
static const cJSON *find_primary(const cJSON *benchmark)
{
    const cJSON *primary = benchmark->child, *measure = NULL;
    cJSON_ArrayForEach (measure, benchmark)
        if (rank_of(measure) < rank_of(primary) ||
            (rank_of(measure) == rank_of(primary) && strcmp(measure->string, primary->string) < 0))
            primary = measure;
    return primary;
}

static void read_measure(Source *source, const char *name, const cJSON *measure, bool is_primary)
{
    double value = document_require_number(source, measure, "value");
    double lower = document_figure(measure, "lower_value"), upper = document_figure(measure, "upper_value");
    const char *unit = is_primary && source->settings->unit ? source->settings->unit : measure->string;
    Reading reading = {
        .name = name,
        .metric = is_primary ? NULL : measure->string,
        .secondary = !is_primary,
        .unit = rank_of(measure) < G_N_ELEMENTS(known_measures) ? known_measures[rank_of(measure)].unit : unit,
        .spread = lower <= value && value <= upper ? (upper - lower) / 2 / fabs(value) : 0,
    };
    source_add_value(source, reading, value);
}

static void read_benchmark(Source *source, const cJSON *benchmark)
{
    if (!benchmark->child) {
        source_add(source,
                   (Reading){ .name = benchmark->string, .status = STATUS_SKIPPED, .reason = "it has no measure" });
        return;
    }
    const cJSON *primary = find_primary(benchmark), *measure = NULL;
    read_measure(source, benchmark->string, primary, true);
    cJSON_ArrayForEach (measure, benchmark)
        if (measure != primary)
            read_measure(source, benchmark->string, measure, false);
}

static void read_document(Source *source, const cJSON *document)
{
    bool is_ours = false;
    const cJSON *benchmark = NULL;
    cJSON_ArrayForEach (benchmark, document) {
        if (!benchmark->string || !cJSON_IsObject(benchmark))
            return;
        is_ours |= json_member(benchmark->child, "value") != NULL;
    }
    cJSON_ArrayForEach (benchmark, document)
        if (is_ours)
            read_benchmark(source, benchmark);
}

static void read_bmf(Source *source)
{
    documents_read(source, read_document);
}

const Reader bmf_reader = { .read = read_bmf, .marks = { "\"value\"" } };
