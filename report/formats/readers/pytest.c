/* The JSON of pytest-benchmark and of pytest-codspeed. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"

/* Any object can be a parameter. Long ones, and those written with their address, make no column. */
static bool are_plain(const Params *params)
{
    enum { LONGEST_VALUE = 80 };
    for (unsigned i = 0; i < params_count(params); i++) {
        const char *value = params_at(params, i)->value;
        if (strlen(value) > LONGEST_VALUE || strstr(value, "UNSERIALIZABLE"))
            return false;
    }
    return params != NULL;
}

static Params *read_params(const cJSON *entry)
{
    Params *params = NULL;
    document_read_params(json_member(entry, "params"), &params);
    if (are_plain(params))
        return params;
    g_clear_pointer(&params, params_unref);
    const char *id = json_string(entry, "param");
    if (id)
        params_set(&params, "id", id);
    return params;
}

/* Of a name like "path/test_file.py::Class::test_name[id]", all before the id. */
static char *family_of(const char *name)
{
    const char *test = strstr(name, "::");
    return g_strndup(name, (size_t)(strchrnul(test ? test : name, '[') - name));
}

/* Its file and class; NULL when it has neither. */
static char *scope_of(const char *family)
{
    const char *last = g_strrstr(family, "::");
    return last ? g_strndup(family, (size_t)(last - family)) : NULL;
}

static void read_entry(Source *source, const DocumentEntry *entry, G_GNUC_UNUSED void *data)
{
    const char *name = document_require_string(source, entry->json, "fullname");
    g_autofree char *family = family_of(name), *scope = scope_of(family);
    const char *group = json_string(entry->json, "group");

    const cJSON *stats = json_member(entry->json, "stats");
    g_autoptr(Params) params = read_params(entry->json);
    double iterations = document_figure(stats, "iterations"), rounds = document_figure(stats, "rounds");
    Reading reading = {
        .name = name,
        .family = family,
        .group = group ? group : scope,
        .params = params,
        .selector = json_string(entry->json, "name"),
        .unit = "s",
        .timing = { iterations * rounds, rounds, 1e9 * iterations * document_figure(stats, "median") },
        .mean = document_figure(stats, "mean"),
        .spread = document_figure(stats, "stddev") / document_figure(stats, "mean"),
    };
    document_add_samples(source, reading, json_member(stats, "data"), document_require_number(source, stats, "median"));

    const cJSON *extra = NULL;
    cJSON_ArrayForEach (extra, json_member(entry->json, "extra_info"))
        if (extra->string)
            source_add_counter(source, &reading, extra->string, cJSON_GetNumberValue(extra));
}

static void read_pytest(Source *source)
{
    documents_read_list(source, &(DocumentList){ "benchmarks", "fullname", .read_entry = read_entry }, NULL);
}

const Reader pytest_reader = { .read = read_pytest, .marks = { "\"fullname\"" } };

static void read_codspeed_entry(Source *source, const DocumentEntry *entry, G_GNUC_UNUSED void *data)
{
    const char *name = document_require_string(source, entry->json, "uri");
    g_autofree char *family = family_of(name), *scope = scope_of(family);
    const cJSON *stats = json_member(entry->json, "stats");
    double median = document_require_number(source, stats, "median_ns"), mean = document_figure(stats, "mean_ns");
    double iterations = document_figure(stats, "iter_per_round"), rounds = document_figure(stats, "rounds");
    Reading reading = {
        .name = name,
        .family = family,
        .group = scope,
        .selector = json_string(entry->json, "name"),
        .unit = "ns",
        .timing = { iterations * rounds, rounds, iterations * median },
        .mean = mean,
        .spread = document_figure(stats, "stdev_ns") / mean,
    };
    source_add_value(source, reading, median);
}

static void read_codspeed(Source *source)
{
    documents_read_list(source, &(DocumentList){ "benchmarks", "uri", .read_entry = read_codspeed_entry }, NULL);
}

const Reader pytest_codspeed_reader = { .read = read_codspeed, .marks = { "\"median_ns\"" } };
