/* Google Benchmark's JSON, CSV and console output. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/gbench_runs.h"
#include "report/formats/readers/readers.h"

static bool is_counter(const char *key)
{
    static const char *const fields[] = {
        "real_time",   "cpu_time",         "iterations",   "threads",
        "repetitions", "repetition_index", "family_index", "per_family_instance_index",
        NULL
    };
    return !g_strv_contains(fields, key);
}

/* Versions before 1.5 have no run_type. */
static const char *json_aggregate(const cJSON *entry)
{
    const char *type = json_string(entry, "run_type");
    if (!type)
        return NULL;
    return strcmp(type, "aggregate") == 0 ? json_string(entry, "aggregate_name") : "";
}

static void read_json_entry(Source *source, const cJSON *entry, const cJSON *context, void *runs)
{
    /* Two programs, or two places in one, can register the same name. */
    const char *program = json_string(context, "executable");
    const cJSON *family = json_member(entry, "family_index");
    char instance[256];
    g_snprintf(instance, sizeof instance, "%d %s", family ? family->valueint : 0, program ? basename(program) : "");

    const char *unit = json_string(entry, "time_unit");
    GbenchRow row = {
        .name = document_require_string(source, entry, "name"),
        .aggregate = json_aggregate(entry),
        .instance = instance,
        .cpu_time = json_number(entry, "cpu_time"),
        .time_unit = unit ? unit : "ns",
    };
    if (cJSON_IsTrue(json_member(entry, "error_occurred"))) {
        row.status = STATUS_FAILED;
        row.reason = json_string(entry, "error_message");
    } else if (cJSON_IsTrue(json_member(entry, "skipped"))) {
        row.status = STATUS_SKIPPED;
        row.reason = json_string(entry, "skip_message");
    } else if (json_member(entry, "big_o") || json_member(entry, "rms")) {
        return;
    } else {
        row.real_time = document_require_number(source, entry, "real_time");
    }
    gbench_add_row(runs, &row);

    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, entry)
        if (cJSON_IsNumber(member) && member->string && is_counter(member->string))
            gbench_add_counter(runs, member->string, member->valuedouble, false);
}

static void read_json(Source *source)
{
    GbenchRuns *runs = gbench_runs_new(source);
    documents_read_list(source, &(DocumentList){ "benchmarks", "real_time", read_json_entry }, runs);
    gbench_runs_finish(runs);
}

const Reader gbench_json_reader = { .read = read_json, .marks = { "\"real_time\"" } };
