/* A file from airspeed velocity's results folder, in version 1 or 2 of its layout. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"
#include "report/util/match.h"

typedef struct {
    Source *source;
    const cJSON *columns;   /* version 2's headings for a benchmark's array */
    GHashTable *non_finite; /* NaN is a skip, and null a failure */
} AsvFile;

/* In version 1 a benchmark is an object, or just its result. */
static const cJSON *field(const AsvFile *file, const cJSON *benchmark, const char *name)
{
    if (cJSON_IsObject(benchmark))
        return json_member(benchmark, name);
    if (!file->columns)
        return g_str_equal(name, "result") ? benchmark : NULL;
    const cJSON *value = benchmark->child, *heading = file->columns->child;
    for (; value && heading && g_strcmp0(cJSON_GetStringValue(heading), name) != 0; heading = heading->next)
        value = value->next;
    return heading ? value : NULL;
}

/* The file has no units, but asv chooses a benchmark's kind by how its function's name starts. */
static const char *unit_of(const Source *source, const char *name)
{
    static Expression kind = {
        .source = "(?:^|\\.)(?:(time(?:raw)?_|Time(?:raw)?[A-Z_])|(?:peak)?mem_|(?:Peak)?Mem[A-Z_])[^.]*+$",
    };
    g_auto(GStrv) match = expression_match(&kind, name);
    return !match ? source->settings->unit : *match[1] ? "s" : "bytes";
}

/* Parameters are Python's reprs, and have no names here. Returns the name as asv shows it: "time_join(10, 'list')". */
static char *name_combination(const char *family, const GPtrArray *values, Params **params)
{
    GString *name = g_string_new(family);
    for (unsigned i = 0; i < values->len; i++) {
        const char *value = cJSON_IsString(values->pdata[i]) ? cJSON_GetStringValue(values->pdata[i]) : "";
        g_autofree char *key = g_strdup_printf("param%u", i + 1);
        params_set(params, key, value);
        g_string_append_printf(name, "%s%s%s", i == 0 ? "(" : ", ", value, i + 1 == values->len ? ")" : "");
    }
    return g_string_free(name, false);
}

/* Moves `values`, one from each of `lists`, on to the next combination. The last varies fastest. */
static bool next_combination(GPtrArray *values, const cJSON *lists)
{
    for (unsigned i = values->len; i-- > 0;) {
        const cJSON *next = ((const cJSON *)values->pdata[i])->next;
        values->pdata[i] = (void *)(next ? next : cJSON_GetArrayItem(lists, (int)i)->child);
        if (next)
            return true;
    }
    return false;
}

static void add_combination(const AsvFile *file, const cJSON *benchmark, const GPtrArray *values, const cJSON *result,
                            const cJSON *samples)
{
    const char *family = benchmark->string;
    g_autoptr(Params) params = NULL;
    g_autofree char *name = name_combination(family, values, &params);
    const char *last_dot = strrchr(family, '.');
    g_autofree char *group = last_dot ? g_strndup(family, (size_t)(last_dot - family)) : NULL;
    Reading reading = {
        .name = name, .family = family, .group = group, .params = params, .unit = unit_of(file->source, family)
    };
    reading.version = cJSON_GetStringValue(field(file, benchmark, "version"));
    reading.role = g_strcmp0(reading.unit, "bytes") == 0 ? ROLE_MEMORY : ROLE_UNSTATED;
    source_number_duplicate(file->source, &reading);
    if (g_hash_table_contains(file->non_finite, result)) {
        reading.status = STATUS_SKIPPED;
        reading.reason = "asv skipped it";
    } else if (!cJSON_IsNumber(result)) {
        reading.status = STATUS_FAILED;
        reading.reason = "it has no result; asv's --show-stderr tells why";
    }
    document_add_samples(file->source, reading, samples, cJSON_GetNumberValue(result));
}

/* Results and samples are lists with an entry for each combination, or null for all of them. */
static void read_benchmark(const AsvFile *file, const cJSON *benchmark)
{
    const cJSON *lists = field(file, benchmark, "params"), *list = NULL;
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    cJSON_ArrayForEach (list, lists) {
        if (!list->child)
            return;
        g_ptr_array_add(values, list->child);
    }
    const cJSON *results = field(file, benchmark, "result"), *samples = field(file, benchmark, "samples");
    bool is_listed = cJSON_IsArray(results), has_more = true;
    const cJSON *result = is_listed ? results->child : results;
    samples = samples && is_listed ? samples->child : samples;
    while (has_more && (result || !is_listed) && source_count_item(file->source)) {
        add_combination(file, benchmark, values, result, samples);
        has_more = next_combination(values, lists);
        result = is_listed ? result->next : result;
        samples = samples ? samples->next : NULL;
    }
    if (has_more || (is_listed && result))
        source_fail(file->source, "'%s' does not have one result for each combination of its parameters",
                    benchmark->string);
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    const cJSON *results = json_member(document, "results"), *benchmark = NULL;
    if (!json_member(document, "commit_hash") || !json_member(document, "params") || !cJSON_IsObject(results))
        return;
    g_autoptr(GHashTable) non_finite = document_find_non_finite(source, document);
    AsvFile file = { source, json_member(document, "result_columns"), non_finite };
    cJSON_ArrayForEach (benchmark, results)
        read_benchmark(&file, benchmark);
}

static void read_asv(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader asv_reader = { .read = read_asv, .marks = { "\"commit_hash\"" }, .fails_only_when_sure = true };
