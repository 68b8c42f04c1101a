/* NVBench's JSON. In its layout of 2021, states and summaries are objects keyed by their display names. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/names.h"
#include "report/formats/readers/readers.h"

static const cJSON *value_of(const cJSON *summary)
{
    const cJSON *field = json_member(summary, "value"), *item = NULL;
    cJSON_ArrayForEach (item, json_member(summary, "data"))
        if (g_strcmp0(json_string(item, "name"), "value") == 0)
            field = item;
    return json_member(field, "value");
}

/* The first of the NULL-terminated `tags` that the state has; else NAN. */
static double find_summary(const cJSON *state, const char *const *tags)
{
    for (; *tags; tags++) {
        const cJSON *summary = NULL;
        cJSON_ArrayForEach (summary, json_member(state, "summaries"))
            if (g_strcmp0(summary->string ? summary->string : json_string(summary, "tag"), *tags) == 0)
                return document_number(value_of(summary));
    }
    return NAN;
}

static const char *const time_tags[] = {
    "nv/cold/time/gpu/median",   "nv/cold/time/gpu/mean",  "Average GPU Time (Cold)",  "nv/cpu_only/time/cpu/median",
    "nv/cpu_only/time/cpu/mean", "nv/batch/time/gpu/mean", "Average GPU Time (Batch)", NULL,
};

static const char *const noise_tags[] = {
    "nv/cold/time/gpu/stdev/relative",
    "GPU Relative Standard Deviation (Cold)",
    "nv/cpu_only/time/cpu/stdev/relative",
    NULL,
};

/* NVBench's "CPU time" is the host's wall clock, so it is no METRIC_CPU_TIME. */
static const struct {
    const char *metric;
    const char *unit;
    const char *tags[4];
} further_metrics[] = {
    { "host_time", "s", { "nv/cold/time/cpu/mean", "Average CPU Time (Cold)" } },
    { "batch_time", "s", { "nv/batch/time/gpu/mean", "Average GPU Time (Batch)" } },
    { "item_rate", "items/s", { "nv/cold/bw/item_rate", "nv/cpu_only/bw/item_rate", "Element Throughput" } },
    { "bandwidth", "B/s", { "nv/cold/bw/global/bytes_per_second", "Average Global Memory Throughput" } },
};

static void read_state(Source *source, const char *family, const cJSON *state)
{
    /* Unlike its axis_values, a state's name has "2^20" for a power of two. */
    g_autoptr(Params) params = NULL;
    name_read_pairs(state->string ? state->string : document_require_string(source, state, "name"), " ", "=", &params);
    Reading reading = {
        .family = family,
        .group = family,
        .params = params,
        .unit = "s",
        .spread = find_summary(state, noise_tags),
        .timing.on_device = isnan(find_summary(state, (const char *[]){ "nv/cpu_only/time/cpu/mean", NULL })),
    };
    if (cJSON_IsTrue(json_member(state, "is_skipped"))) {
        reading.reason = json_string(state, "skip_reason");
        /* NVBench turns an exception into a skip. */
        bool threw = reading.reason && g_str_has_prefix(reading.reason, "Unexpected error");
        reading.status = threw ? STATUS_FAILED : STATUS_SKIPPED;
    }
    source_add_value(source, reading, find_summary(state, time_tags));
    for (size_t i = 0; i < G_N_ELEMENTS(further_metrics); i++)
        source_add_metric(source, &reading, further_metrics[i].metric, further_metrics[i].unit,
                          find_summary(state, further_metrics[i].tags));
}

static void read_entry(Source *source, const DocumentEntry *entry, G_GNUC_UNUSED void *data)
{
    const char *family = document_require_string(source, entry->json, "name");
    const cJSON *state = NULL;
    cJSON_ArrayForEach (state, json_member(entry->json, "states"))
        read_state(source, family, state);
    /* The document lists all devices, and each benchmark those that it ran on. */
    const cJSON *device = NULL, *used = NULL;
    cJSON_ArrayForEach (device, entry->context)
        cJSON_ArrayForEach (used, json_member(entry->json, "devices"))
            if (document_number(used) == document_figure(device, "id"))
                source_name_device(source, json_string(device, "name"));
    if (!source->results->device)
        source_name_device(source, json_string(cJSON_GetArrayItem(entry->context, 0), "name"));
}

static void read_nvbench(Source *source)
{
    documents_read_list(source, &(DocumentList){ "benchmarks", "states", read_entry, "devices" }, NULL);
}

const Reader nvbench_reader = { .read = read_nvbench, .marks = { "\"states\"" } };
