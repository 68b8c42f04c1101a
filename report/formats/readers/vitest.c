/* The JSON of `vitest bench`. */
#include <math.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"

static void read_benchmark(Source *source, const char *group, const cJSON *benchmark)
{
    g_autofree char *name = g_strconcat(group, " > ", document_require_string(source, benchmark, "name"), NULL);
    double mean = document_figure(benchmark, "mean"), median = document_figure(benchmark, "median");
    /* One pause makes "sd" ten times the median, so the spread is the margin that Vitest shows. */
    Reading reading = {
        .name = name,
        .group = group,
        .instance = json_string(benchmark, "id"),
        .unit = "ms",
        .spread = document_figure(benchmark, "rme") / 100,
    };
    if (isnan(mean)) {
        reading.status = STATUS_FAILED;
        reading.reason = "it has no figures, as when it throws";
    }
    document_add_samples(source, reading, json_member(benchmark, "samples"), isnan(median) ? mean : median);
}

static void read_file(Source *source, const DocumentEntry *file, G_GNUC_UNUSED void *data)
{
    const cJSON *group = NULL, *benchmark = NULL;
    cJSON_ArrayForEach (group, json_member(file->json, "groups"))
        cJSON_ArrayForEach (benchmark, json_member(group, "benchmarks"))
            read_benchmark(source, document_require_string(source, group, "fullName"), benchmark);
}

static void read_vitest(Source *source)
{
    documents_read_list(source, &(DocumentList){ "files", "groups", read_file }, NULL);
}

const Reader vitest_reader = { .read = read_vitest, .marks = { "\"filepath\"" } };
