#include <math.h>
#include <string.h>

#include "report/compare/summarise.h"
#include "report/saved/saved.h"
#include "report/saved/schema.h"
#include "report/util/error.h"
#include "report/util/json.h"
#include "report/util/limits.h"
#include "report/util/text.h"

enum { MAX_SHARDS = 1000 };

/* Each function here starts its error with the rest of the path to the fault: ".base.value: expected a number". */
static bool read_object(const Field *fields, const cJSON *json, void *target, GError **error);

static bool expected(GError **error, const char *what)
{
    return input_error(error, ": expected %s", what);
}

static bool check_array(const cJSON *json, unsigned limit, GError **error)
{
    if (!cJSON_IsArray(json))
        return expected(error, "an array");
    if ((unsigned)cJSON_GetArraySize(json) > limit)
        return input_error(error, ": it is over the limit of %u entries", limit);
    return true;
}

static bool read_text(const Field *field, const cJSON *json, char **text, GError **error)
{
    if (!cJSON_IsString(json))
        return expected(error, "a string");
    if (field->is_valid && !field->is_valid(json->valuestring))
        return expected(error, field->expected);
    *text = g_strdup(json->valuestring);
    return true;
}

static bool read_texts(const Field *field, const cJSON *json, GPtrArray *texts, GError **error)
{
    if (!check_array(json, field->limit ? field->limit : LIMIT_RESULTS, error))
        return false;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json) {
        if (!cJSON_IsString(entry))
            return expected(error, "only strings");
        if (field->is_valid && !field->is_valid(entry->valuestring))
            return expected(error, field->expected);
        g_ptr_array_add(texts, g_strdup(entry->valuestring));
    }
    return true;
}

static bool read_number(const cJSON *json, double *number, GError **error)
{
    *number = cJSON_GetNumberValue(json);
    return cJSON_IsNull(json) || isfinite(*number) || expected(error, "a finite number");
}

static bool read_numbers(const cJSON *json, GArray *numbers, GError **error)
{
    if (!cJSON_IsArray(json))
        return expected(error, "an array");
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json) {
        double number = NAN;
        if (!read_number(entry, &number, error))
            return false;
        g_array_append_val(numbers, number);
    }
    return true;
}

static bool read_interval(const cJSON *json, double *ends, GError **error)
{
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != 2)
        return expected(error, "[low, high]");
    return read_number(json->child, &ends[0], error) && read_number(json->child->next, &ends[1], error);
}

static bool read_count(const cJSON *json, unsigned *count, GError **error)
{
    double number = cJSON_GetNumberValue(json);
    if (!(number >= 0 && number <= G_MAXINT && number == floor(number)))
        return expected(error, "a whole number that is not negative");
    *count = (unsigned)number;
    return true;
}

static bool read_choice(const Field *field, const cJSON *json, unsigned *choice, GError **error)
{
    /* An empty first name stands for "not stated", which is written as null. */
    const char *const *stated = field->names + !*field->names[0];
    for (const char *const *name = stated; *name; name++) {
        if (g_strcmp0(*name, cJSON_GetStringValue(json)) == 0) {
            *choice = (unsigned)(name - field->names);
            return true;
        }
    }
    g_autofree char *names = g_strjoinv(", ", (char **)stated);
    return input_error(error, ": expected one of: %s", names);
}

static bool read_params(const cJSON *json, Params **params, GError **error)
{
    if (!cJSON_IsObject(json))
        return expected(error, "an object");
    if (cJSON_GetArraySize(json) > LIMIT_PARAMS)
        return input_error(error, ": it is over the limit of %d parameters", LIMIT_PARAMS);
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json) {
        if (!cJSON_IsString(entry))
            return expected(error, "only strings");
        params_set(params, entry->string, entry->valuestring);
    }
    return true;
}

static bool read_list(void *owner, const Field *field, const cJSON *json, GError **error)
{
    if (!check_array(json, field->limit, error))
        return false;
    unsigned index = 0;
    for (const cJSON *entry = json->child; entry; entry = entry->next, index++) {
        if (!read_object(field->fields, entry, field->add(owner), error)) {
            g_prefix_error(error, "[%u]", index);
            return false;
        }
    }
    return true;
}

static bool read_value(void *owner, const Field *field, const cJSON *json, void *member, GError **error)
{
    switch (field->type) {
    case FIELD_TEXT:
        return read_text(field, json, member, error);
    case FIELD_TEXTS:
        return read_texts(field, json, *(GPtrArray **)member, error);
    case FIELD_NUMBER:
        return read_number(json, member, error);
    case FIELD_NUMBERS:
        return read_numbers(json, *(GArray **)member, error);
    case FIELD_INTERVAL:
        return read_interval(json, member, error);
    case FIELD_COUNT:
        return read_count(json, member, error);
    case FIELD_FLAG:
        *(bool *)member = cJSON_IsTrue(json);
        return cJSON_IsBool(json) || expected(error, "true or false");
    case FIELD_CHOICE:
        return read_choice(field, json, member, error);
    case FIELD_PARAMS:
        return read_params(json, member, error);
    case FIELD_SIDE:
        ((Side *)member)->present = true;
        return read_object(field->fields, json, member, error);
    case FIELD_OBJECT:
    case FIELD_NAMED:
    case FIELD_GEOMEAN:
        return read_object(field->fields, json, member, error);
    case FIELD_LIST:
        return read_list(owner, field, json, error);
    }
    g_assert_not_reached();
}

static bool read_member(const Field *field, const cJSON *json, void *target, GError **error)
{
    if (!json || cJSON_IsNull(json))
        return field->presence != FIELD_REQUIRED || input_error(error, ": it is missing");
    return field->presence >= FIELD_DERIVED || read_value(target, field, json, (char *)target + field->offset, error);
}

static bool read_object(const Field *fields, const cJSON *json, void *target, GError **error)
{
    if (!cJSON_IsObject(json))
        return expected(error, "an object");
    for (const Field *field = fields; field->key; field++) {
        if (!read_member(field, json_member(json, field->key), target, error)) {
            g_prefix_error(error, ".%s", field->key);
            return false;
        }
    }
    return true;
}

static bool check_schema(const cJSON *json, GError **error)
{
    double schema = json_number(json, "schema");
    if (schema > REPORT_SCHEMA)
        return input_error(error, "it has schema %g, and this benchbot reads only up to %d; use a newer benchbot",
                           schema, REPORT_SCHEMA);
    if (schema != REPORT_SCHEMA)
        return input_error(error, "it is not a saved report; make one with 'benchbot run --json FILE'");
    return true;
}

static bool has_value(const Side *side)
{
    return side->present && side->status == STATUS_OK && isfinite(side->value);
}

static bool check_row(const Report *report, const Row *row, GError **error)
{
    if (row->verdict == VERDICT_UNCOMPARED)
        return input_error(error, ".verdict: only a whole report can be 'uncompared'");
    if (row->limit_state != LIMIT_NONE && (isnan(row->limit) || !has_value(&row->head) ||
                                           (row->limit_state == LIMIT_CROSSED && row->verdict != VERDICT_REGRESSED)))
        return input_error(error, ".limit_state: it does not fit the limit, the head's value or the verdict");
    if (row_is_compared(row) && row->limit_state != LIMIT_CROSSED && !(has_value(&row->base) && has_value(&row->head)))
        return input_error(error, ".verdict: '%s' needs a value on both sides", verdict_names[row->verdict]);
    if ((row->explanation.samples > 0 || row->explanation.causes) &&
        !(row_is_flagged(row) && row_has_ratio(row) && row->relative != 1))
        return input_error(error, ".causes: only a benchmark that changed by a ratio has any");
    if (row->others->len > report->baselines->len)
        return input_error(error, ".baselines: it has more values than the report has baselines");
    return true;
}

static void default_text(char **text, const char *fallback)
{
    if (!*text)
        *text = g_strdup(fallback);
}

static void fill_in_defaults(Row *row)
{
    row->primary = row->is_main || row->watched;
    if (row->explanation.samples > 0)
        explanation_start(&row->explanation);
    default_text(&row->family, row->name);
    default_text(&row->group, row->family);
    default_text(&row->unit, "");
    if (row->better == BETTER_UNSTATED)
        row->better = unit_better(row->unit);
}

static bool check_and_summarise(Report *report, GError **error)
{
    if (report->context.shard > report->context.shard_count || report->context.shard_count > MAX_SHARDS ||
        (report->context.shard == 0 && report->context.shard_count > 0))
        return input_error(error, ".shard: expected 1 to shard_count, which is at most %d", MAX_SHARDS);
    for (unsigned i = 0; i < report->rows->len; i++) {
        if (!check_row(report, report->rows->pdata[i], error)) {
            g_prefix_error(error, ".benchmarks[%u]", i);
            return false;
        }
        fill_in_defaults(report->rows->pdata[i]);
    }
    /* Release 0.1 wrote no kind, but gave only stored runs a note, and only a run of its own suites. */
    Revision *base = &report->base;
    if (base->kind == REVISION_UNKNOWN && (base->commit || base->label))
        base->kind = base->note ? REVISION_STORED : report->suites->len > 0 ? REVISION_MEASURED : REVISION_FILE;
    report_summarise(report);
    return true;
}

static bool read_bisection(Report *report, const cJSON *json, GError **error)
{
    if (!json_member(json, "outcome"))
        return true;
    Bisection *bisection = report->bisection = bisection_new();
    if (!read_object(bisection_fields, json, bisection, error))
        return false;
    if (bisection->outcome >= BISECT_FOUND && bisection->candidates->len == 0)
        return input_error(error, ".candidates: that outcome needs at least one");
    Row *row = bisection->confirmation->len > 0 ? bisection->confirmation->pdata[0] : NULL;
    if (row && !check_row(report, row, error)) {
        g_prefix_error(error, ".confirmation[0]");
        return false;
    }
    if (row)
        fill_in_defaults(row);
    return true;
}

Report *saved_report_parse(const char *text, GError **error)
{
    g_autoptr(cJSON) json = json_parse(text, error);
    if (!json || !check_schema(json, error))
        return NULL;
    g_autoptr(Report) report = report_new();
    if (!read_object(report_fields, json, report, error) || !read_bisection(report, json, error) ||
        !check_and_summarise(report, error))
        return NULL;
    return g_steal_pointer(&report);
}

Report *saved_report_load(const char *path, GError **error)
{
    g_autoptr(GString) text = text_read_file(path, error);
    if (!text)
        return NULL;
    Report *report = saved_report_parse(text->str, error);
    if (!report)
        g_prefix_error(error, "cannot read the report '%s': ", path);
    return report;
}
