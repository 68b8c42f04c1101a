/* BenchmarkDotNet's JSON, full or brief. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/names.h"
#include "report/formats/readers/readers.h"
#include "report/util/match.h"

static const char *string_or_empty(const cJSON *entry, const char *key)
{
    const char *string = json_string(entry, key);
    return string ? string : "";
}

/* From "Type.Title: Job(Runtime=.NET 8.0) [N=10]". A job without a name gets a made-up one, which is left out. */
static char *find_job(const cJSON *entry)
{
    static Expression job = { .source = "^(?|Job-[A-Z]++\\((.*?)\\)|(.*?))(?: \\[.*\\])?$" };
    const char *display = string_or_empty(entry, "DisplayInfo");
    g_autofree char *title = g_strconcat(string_or_empty(entry, "MethodTitle"), ": ", NULL);
    const char *start = strstr(display, title);
    g_auto(GStrv) match = start ? expression_match(&job, start + strlen(title)) : NULL;
    return g_strdup(match ? match[1] : "");
}

static void add_metrics(Source *source, const Reading *reading, const cJSON *entry)
{
    source_add_metric(source, reading, "allocated", "bytes",
                      document_figure(json_member(entry, "Memory"), "BytesAllocatedPerOperation"));
    const cJSON *metric = NULL;
    cJSON_ArrayForEach (metric, json_member(entry, "Metrics")) {
        const cJSON *descriptor = json_member(metric, "Descriptor");
        const char *id = json_string(descriptor, "Id");
        if (!id || strcmp(id, "Allocated Memory") == 0 || isnan(document_figure(metric, "Value")))
            continue;
        Reading further = reading_for_metric(reading, id, json_string(descriptor, "Unit"));
        further.better = cJSON_IsTrue(json_member(descriptor, "TheGreaterTheBetter")) ? BETTER_HIGHER : BETTER_LOWER;
        source_add_value(source, further, document_figure(metric, "Value"));
    }
}

static void read_entry(Source *source, const DocumentEntry *entry, G_GNUC_UNUSED void *data)
{
    const char *space = string_or_empty(entry->json, "Namespace");
    g_autofree char *type =
        g_strconcat(space, *space ? "." : "", document_require_string(source, entry->json, "Type"), NULL);
    g_autofree char *method = g_strconcat(type, ".", document_require_string(source, entry->json, "Method"), NULL);
    g_autofree char *job = find_job(entry->json);
    g_autoptr(Params) params = NULL;
    name_read_pairs(string_or_empty(entry->json, "Parameters"), "&", "=", &params);
    if (*job && strcmp(job, "DefaultJob") != 0)
        params_set(&params, params_get(params, "job") ? "dotnet.job" : "job", job);

    Reading reading = { .family = method, .group = type, .selector = method, .params = params, .unit = "ns" };
    reading.alias = json_string(entry->json, "FullName");
    /* Different arguments can print alike. */
    source_number_duplicate(source, &reading);
    const cJSON *statistics = json_member(entry->json, "Statistics");
    if (!cJSON_IsObject(statistics)) {
        reading.status = STATUS_FAILED;
        reading.reason = "it has no statistics; see BenchmarkDotNet's log";
        source_add(source, reading);
        return;
    }
    reading.spread = document_figure(statistics, "StandardDeviation") / document_figure(statistics, "Mean");
    document_add_samples(source, reading, json_member(statistics, "OriginalValues"),
                         document_require_number(source, statistics, "Median"));
    add_metrics(source, &reading, entry->json);
}

static void read_benchmarkdotnet(Source *source)
{
    documents_read_list(source, &(DocumentList){ "Benchmarks", "Method", .read_entry = read_entry }, NULL);
}

const Reader benchmarkdotnet_reader = { .read = read_benchmarkdotnet, .marks = { "\"Benchmarks\"" } };
