/* Bencher Metric Format. Version 0 is { benchmark: measures }, version 1 { benchmark: [{ parameters, measures }] }. */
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

static void read_measure(Source *source, Reading reading, const cJSON *measure)
{
    const char *key = !json_member(measure, "value") && json_member(measure, "mean") ? "mean" : "value";
    /* Version 1 allows a measure of any figures, with none that stands for it. */
    if (reading.secondary && !json_member(measure, key))
        return;
    double value = document_require_number(source, measure, key);
    double lower = document_figure(measure, "lower_value"), upper = document_figure(measure, "upper_value");
    double deviation = lower <= value && value <= upper ? (upper - lower) / 2 : document_figure(measure, "std_dev");
    reading.spread = deviation / fabs(value);
    if (rank_of(measure) < G_N_ELEMENTS(known_measures))
        reading.unit = known_measures[rank_of(measure)].unit;
    else if (!reading.unit)
        reading.unit = measure->string;
    source_add_value(source, reading, value);
}

static void read_benchmark(Source *source, const char *name, const cJSON *parameters, const cJSON *measures)
{
    g_autoptr(Params) params = NULL;
    document_read_params(parameters, &params);
    Reading reading = { .family = name, .params = params, .unit = source->settings->unit };
    if (!cJSON_IsObject(measures) || !measures->child) {
        source_add_value(source, reading, NAN);
        return;
    }
    const cJSON *primary = find_primary(measures), *measure = NULL;
    read_measure(source, reading, primary);
    cJSON_ArrayForEach (measure, measures)
        if (measure != primary)
            read_measure(source, reading_for_metric(&reading, measure->string, NULL), measure);
}

static bool is_bmf(const cJSON *document)
{
    bool has_figure = false;
    const cJSON *benchmark = NULL;
    cJSON_ArrayForEach (benchmark, document) {
        if (!benchmark->string || !(benchmark->type & (cJSON_Object | cJSON_Array)))
            return false;
        has_figure |= json_member(benchmark->child, cJSON_IsArray(benchmark) ? "measures" : "value") != NULL;
    }
    return has_figure;
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    if (!is_bmf(document))
        return;
    const cJSON *benchmark = NULL, *variant = NULL;
    cJSON_ArrayForEach (benchmark, document) {
        if (cJSON_IsObject(benchmark))
            read_benchmark(source, benchmark->string, NULL, benchmark);
        else
            cJSON_ArrayForEach (variant, benchmark)
                read_benchmark(source, benchmark->string, json_member(variant, "parameters"),
                               json_member(variant, "measures"));
    }
}

static void read_bmf(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader bmf_reader = { .read = read_bmf, .marks = { "\"value\"", "\"measures\"" } };
