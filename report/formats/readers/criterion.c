/* Criterion's own files. Unlike its console output they hold every sample, so the best one can stand for a launch. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/names.h"
#include "report/formats/readers/readers.h"
#include "report/stats/summary.h"
#include "report/util/text.h"

static void read_samples(Source *source, const char *name, const cJSON *document)
{
    g_autoptr(GArray) counts = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    document_read_samples(json_member(document, "iters"), counts);
    document_read_samples(json_member(document, "times"), times);
    if (times->len == 0 || counts->len != times->len) {
        source_fail(source, "the 'iters' and 'times' of '%s' are empty, or differ in number", name);
        return;
    }
    g_autoptr(Params) params = NULL;
    g_autofree char *family = name_split_params(name, '=', &params);
    g_autofree char *group = strchr(name, '/') ? g_strndup(name, strcspn(name, "/")) : NULL;
    Reading reading = { .name = name,
                        .family = family,
                        .group = group,
                        .params = params,
                        .unit = "ns",
                        .timing.sample_ns = stats_median((const double *)times->data, times->len) };
    for (unsigned i = 0; i < times->len; i++) {
        reading.mean += g_array_index(times, double, i);
        reading.timing.iterations += g_array_index(counts, double, i);
        g_array_index(times, double, i) /= g_array_index(counts, double, i);
    }
    reading.mean /= reading.timing.iterations;
    source_add_samples(source, reading, times);
}

/* `data` is the name from the last benchmark.json, until its samples have come. */
static void read_document(Source *source, const cJSON *document, void *data)
{
    char **name = data;
    const char *id = json_string(document, "full_id");
    if (id && *name)
        source_fail(source, "the sample.json of '%s' is missing", *name);
    if (id)
        text_replace(name, g_strdup(id));
    if (!json_member(document, "iters"))
        return;
    if (*name)
        read_samples(source, *name, document);
    else
        source_fail(source, "these samples have no name; put their benchmark.json before them, in the same text");
    g_clear_pointer(name, g_free);
}

static void read_criterion(Source *source)
{
    g_autofree char *name = NULL;
    documents_read(source, read_document, &name);
    if (name)
        source_fail(source, "the sample.json of '%s' is missing; put it after its benchmark.json, in the same text",
                    name);
}

const Reader criterion_reader = { .read = read_criterion,
                                  .marks = { "\"full_id\"", "\"sampling_mode\"" },
                                  .fails_only_when_sure = true };
