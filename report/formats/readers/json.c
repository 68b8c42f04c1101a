/* benchbot's own format, in both directions. It is a superset of github-action-benchmark's custom format. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/stats/summary.h"
#include "report/util/text.h"

/* NULL when the member is missing or null. */
static const cJSON *optional(Source *source, const cJSON *entry, const char *key, int types, const char *expected)
{
    const cJSON *member = json_member(entry, key);
    if (!member || cJSON_IsNull(member))
        return NULL;
    if (member->type & types)
        return member;
    source_fail(source, "'%s' must be %s", key, expected);
    return NULL;
}

static const char *optional_string(Source *source, const cJSON *entry, const char *key)
{
    return cJSON_GetStringValue(optional(source, entry, key, cJSON_String, "a string"));
}

/* The index of the member's value in `choices`, of which the first is the default. */
static unsigned read_choice(Source *source, const cJSON *entry, const char *key, const char *const *choices)
{
    const char *word = optional_string(source, entry, key);
    if (!word)
        return 0;
    for (unsigned i = 0; choices[i]; i++)
        if (g_ascii_strcasecmp(word, choices[i]) == 0)
            return i;
    g_autofree char *suggestion = text_suggestion(word, choices);
    source_fail(source, "unknown %s '%s'; %s", key, word, suggestion);
    return 0;
}

static void read_figure(Source *source, const cJSON *figure, GArray *samples)
{
    double number = cJSON_GetNumberValue(figure);
    if (cJSON_IsString(figure) && !number_is_absent(figure->valuestring)) {
        const char *unit = number_read(source, figure->valuestring, source->settings->decimal, &number);
        if (unit && *unit)
            source_fail(source, "'%s' is not a number; give its unit as 'unit'", figure->valuestring);
    } else if (!(figure->type & (cJSON_Number | cJSON_NULL | cJSON_String))) {
        source_fail(source, "'value' must be a number, and 'samples' an array of numbers");
    }
    g_array_append_val(samples, number);
}

static GArray *read_samples(Source *source, const cJSON *entry)
{
    GArray *samples = g_array_new(false, false, sizeof(double));
    const cJSON *array = optional(source, entry, "samples", cJSON_Array, "an array of numbers");
    const cJSON *sample = NULL;
    cJSON_ArrayForEach (sample, array)
        read_figure(source, sample, samples);
    const cJSON *value = json_member(entry, "value");
    if (samples->len == 0 && value)
        read_figure(source, value, samples);
    return samples;
}

/* Other tools take any text as a range, so one that cannot be read is only a doubt. */
static double read_spread(Source *source, const cJSON *range, const GArray *samples, const char *unit)
{
    if (!range || (cJSON_IsString(range) && number_is_absent(range->valuestring)))
        return 0;
    double value = stats_median((const double *)samples->data, samples->len);
    if (cJSON_IsNumber(range))
        return fabs(range->valuedouble / value);
    if (isnan(number_spread(range->valuestring, source->settings->decimal, 1, unit)))
        texts_add(source->results->warnings, "a 'range' was ignored: it is neither a number nor like '± 3%%'");
    return number_spread(range->valuestring, source->settings->decimal, value, unit);
}

/* Several metrics of one benchmark can be primary, and yet printed names are unique. */
static char *metric_suffix(const char *metric, bool primary)
{
    return metric && primary ? g_strdup_printf(" [%s]", metric) : g_strdup("");
}

static char *without_metric_suffix(const char *name, const Reading *reading)
{
    g_autofree char *suffix = metric_suffix(reading->metric, !reading->secondary);
    return g_strndup(name, strlen(name) - (g_str_has_suffix(name, suffix) ? strlen(suffix) : 0));
}

static void read_entry(Source *source, const DocumentEntry *listed, G_GNUC_UNUSED void *data)
{
    const cJSON *entry = listed->json;
    const char *name = document_require_string(source, entry, "name");
    const char *family = optional_string(source, entry, "family");
    const char *unit = optional_string(source, entry, "unit");
    g_autoptr(Params) params = NULL;
    document_read_params(optional(source, entry, "params", cJSON_Object, "an object"), &params);
    Reading reading = {
        .family = family ? family : name,
        .group = optional_string(source, entry, "group"),
        .label = json_string(entry, "label"),
        .params = params,
        .metric = optional_string(source, entry, "metric"),
        .secondary = cJSON_IsFalse(optional(source, entry, "primary", cJSON_True | cJSON_False, "true or false")),
        .status = read_choice(source, entry, "status", status_names),
        .reason = optional_string(source, entry, "reason"),
        .unit = unit ? unit : source->settings->unit,
        .better = read_choice(source, entry, "better", better_names),
        .role = read_choice(source, entry, "metric_role", role_names),
    };
    g_autofree char *full_name = family ? without_metric_suffix(name, &reading) : NULL;
    reading.name = full_name;

    g_autoptr(GArray) samples = read_samples(source, entry);
    if (reading.status == STATUS_OK && samples->len == 0 && !json_member(entry, "samples"))
        source_fail(source, "'%s' has no 'value' or 'samples'; give one, or a 'status'", name);
    const cJSON *range = optional(source, entry, "range", cJSON_Number | cJSON_String, "a number or a string");
    reading.spread = read_spread(source, range, samples, reading.unit);
    source_add_samples(source, reading, samples);
}

static void read_json(Source *source)
{
    documents_read_list(source, &(DocumentList){ .key = "name", .read_entry = read_entry }, NULL);
}

const Reader json_reader = { .read = read_json, .marks = { "\"name\"" } };

static void write_figures(cJSON *entry, const Result *result)
{
    double value = result_median(result);
    json_add_number(entry, "value", value);
    json_add_text(entry, "unit", result->unit);
    json_add_string(entry, "better", better_names[result->better]);
    if (result->role != role_by_convention(result->metric, result->unit))
        json_add_string(entry, "metric_role", role_names[result->role]);
    if (result->spread > 0) {
        char percent[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(percent, sizeof percent, "%.6g", 100 * result->spread);
        g_autofree char *range = g_strdup_printf("± %s%%", percent);
        json_add_string(entry, "range", range);
    }
    cJSON *samples = result->samples->len > 1 ? cJSON_AddArrayToObject(entry, "samples") : NULL;
    for (unsigned i = 0; samples && i < result->samples->len; i++)
        cJSON_AddItemToArray(samples, json_new_number(g_array_index(result->samples, double, i)));
}

static cJSON *write_entry(const Result *result)
{
    cJSON *entry = cJSON_CreateObject();
    g_autofree char *suffix = metric_suffix(result->metric, result->primary);
    g_autofree char *name = g_strconcat(result->name, suffix, NULL);
    json_add_text(entry, "name", name);
    json_add_text(entry, "metric", result->metric);
    if (!result->primary)
        cJSON_AddFalseToObject(entry, "primary");
    json_add_string(entry, "status", status_names[result->status]);
    json_add_text(entry, "reason", result->reason);
    if (result->status == STATUS_OK)
        write_figures(entry, result);
    json_add_text(entry, "group", result->group);
    json_add_text(entry, "label", result->label);
    if (result->params || strcmp(result->family, name) != 0)
        json_add_text(entry, "family", result->family);
    params_add_to_json(result->params, entry);
    return entry;
}

char *format_write_json(const ResultSet *results)
{
    GString *text = g_string_new("[");
    for (unsigned i = 0; i < results->results->len; i++) {
        g_autoptr(cJSON) entry = write_entry(g_ptr_array_index(results->results, i));
        char *line = cJSON_PrintUnformatted(entry);
        g_string_append(g_string_append(text, i > 0 ? ",\n  " : "\n  "), line);
        cJSON_free(line);
    }
    return g_string_free(g_string_append(text, "\n]\n"), false);
}
