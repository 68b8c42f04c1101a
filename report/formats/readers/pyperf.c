/* pyperf's JSON. */
#include <math.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"

/* What all runs share is kept by their benchmark, and what all benchmarks share by the document. */
static const cJSON *metadata(const cJSON *const owners[3], const char *key)
{
    const cJSON *value = NULL;
    for (size_t i = 0; i < 3 && !value; i++)
        value = json_member(json_member(owners[i], "metadata"), key);
    return value;
}

static void read_run(Source *source, const cJSON *const owners[3])
{
    const char *unit = cJSON_GetStringValue(metadata(owners, "unit"));
    Reading reading = { .name = cJSON_GetStringValue(metadata(owners, "name")), .unit = unit ? unit : "second" };
    const cJSON *values = json_member(owners[0], "values");
    if (!reading.name) {
        source_fail(source, "a benchmark has no 'name' in its metadata");
    } else if (values) {
        document_add_samples(source, reading, values, NAN);
        source_add_metric(source, &reading, METRIC_PEAK_MEMORY, "bytes",
                          document_number(metadata(owners, "mem_max_rss")));
    } else {
        reading.status = STATUS_SKIPPED;
        reading.reason = "it was only calibrated";
        source_add(source, reading);
    }
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    const cJSON *benchmark = NULL, *run = NULL;
    cJSON_ArrayForEach (benchmark, json_member(document, "benchmarks"))
        cJSON_ArrayForEach (run, json_member(benchmark, "runs"))
            read_run(source, (const cJSON *[]){ run, benchmark, document });
}

static void read_pyperf(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader pyperf_reader = { .read = read_pyperf, .marks = { "\"runs\"" } };
