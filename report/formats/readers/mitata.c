/* mitata's JSON. From version 1 on, a benchmark has a run for each combination of its arguments. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"

/* Version 0 names the group, and makes up a name for one that has none. Version 1 gives its place in `layout`. */
static const char *find_group(const cJSON *benchmark, const GPtrArray *layout)
{
    const char *name = json_string(benchmark, "group");
    if (name)
        return g_str_has_prefix(name, "$mitata_group") ? NULL : name;
    double index = json_number(benchmark, "group");
    return index >= 0 && index < layout->len ? json_string(layout->pdata[(unsigned)index], "name") : NULL;
}

/* An argument can be the whole input of the benchmark, and is then no part of its name. */
static Params *read_arguments(const cJSON *run)
{
    enum { LONGEST_VALUE = 100 };
    g_autoptr(Params) all = NULL;
    document_read_params(json_member(run, "args"), &all);
    Params *params = NULL;
    for (unsigned i = 0; i < params_count(all); i++)
        if (strlen(params_at(all, i)->value) <= LONGEST_VALUE)
            params_set(&params, params_at(all, i)->key, params_at(all, i)->value);
    return params;
}

/* The run's name is its `alias` with each "$key" replaced. Arguments that this does not show follow it. */
static char *compose_name(const char *prefix, const char *name, const char *alias, const Params *params)
{
    GString *full = g_string_new(prefix);
    g_string_append(full, name);
    for (unsigned i = 0; i < params_count(params); i++) {
        g_autofree char *placeholder = g_strconcat("$", params_at(params, i)->key, NULL);
        if (!strstr(alias, placeholder))
            g_string_append_printf(full, "/%s=%s", params_at(params, i)->key, params_at(params, i)->value);
    }
    return g_string_free(full, false);
}

static void add_stats(Source *source, Reading reading, const cJSON *stats)
{
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    document_read_samples(json_member(stats, "samples"), samples);
    double median = document_figure(stats, "p50"), calls = document_figure(stats, "ticks");
    reading.mean = document_figure(stats, "avg");
    if (samples->len > 0)
        reading.timing = (Timing){ .iterations = calls, samples->len, median * calls / samples->len };
    /* A coarse clock makes the median 0. */
    if (samples->len > 0 && median != 0)
        source_add_samples(source, reading, samples);
    else
        source_add_value(source, reading, median > 0 ? median : document_require_number(source, stats, "avg"));
    source_add_metric(source, &reading, "heap", "bytes", document_figure(json_member(stats, "heap"), "avg"));
    source_add_metric(source, &reading, "gc_time", "ns", document_figure(json_member(stats, "gc"), "avg"));
}

static void read_run(Source *source, const cJSON *run, const char *alias, const char *group)
{
    const char *own_name = document_require_string(source, run, "name");
    g_autoptr(Params) params = read_arguments(run);
    g_autofree char *prefix = group ? g_strconcat(group, " > ", NULL) : g_strdup("");
    g_autofree char *name = compose_name(prefix, own_name, alias ? alias : own_name, params);
    g_autofree char *family = params && alias ? g_strconcat(prefix, alias, NULL) : NULL;
    Reading reading = { .name = name, .family = family, .group = group, .params = params, .unit = "ns" };
    source_number_duplicate(source, &reading);
    const cJSON *stats = json_member(run, "stats"), *error = json_member(run, "error");
    if (cJSON_IsObject(stats)) {
        add_stats(source, reading, stats);
        return;
    }
    const char *message = cJSON_IsString(error) ? error->valuestring : json_string(error, "message");
    reading.status = STATUS_FAILED;
    reading.reason = message ? message : "it threw an error";
    source_add(source, reading);
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    const cJSON *benchmarks = json_member(document, "benchmarks"), *benchmark = NULL, *run = NULL, *place = NULL;
    const cJSON *first = cJSON_GetArrayItem(benchmarks, 0);
    if (!json_member(first, "baseline") || !(json_member(first, "alias") || json_member(first, "warmup")))
        return;
    g_autoptr(GPtrArray) layout = g_ptr_array_new();
    cJSON_ArrayForEach (place, json_member(document, "layout"))
        g_ptr_array_add(layout, (void *)place);
    cJSON_ArrayForEach (benchmark, benchmarks) {
        const char *group = find_group(benchmark, layout);
        if (!json_member(benchmark, "runs"))
            read_run(source, benchmark, NULL, group);
        cJSON_ArrayForEach (run, json_member(benchmark, "runs"))
            read_run(source, run, json_string(benchmark, "alias"), group);
    }
}

static void read_mitata(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader mitata_reader = { .read = read_mitata, .marks = { "\"baseline\"" }, .fails_only_when_sure = true };
