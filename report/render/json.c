/* The JSON report. Each entry of a list is built and printed alone, on a line of its own, so memory stays small. */
#include <math.h>

#include "report/model/json.h"
#include "report/render/render.h"
#include "report/saved/schema.h"

static cJSON *new_object(const Field *fields, const void *source);

static cJSON *new_text(const char *text)
{
    if (g_utf8_validate(text, -1, NULL))
        return cJSON_CreateStringReference(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return cJSON_CreateString(valid);
}

static cJSON *new_texts(const GPtrArray *texts)
{
    cJSON *array = cJSON_CreateArray();
    for (unsigned i = 0; i < texts->len; i++)
        cJSON_AddItemToArray(array, new_text(texts->pdata[i]));
    return array;
}

static cJSON *new_numbers(const double *numbers, unsigned count)
{
    cJSON *array = cJSON_CreateArray();
    for (unsigned i = 0; i < count; i++)
        cJSON_AddItemToArray(array, json_new_number(numbers[i]));
    return array;
}

static cJSON *new_params(const Params *params)
{
    cJSON *object = cJSON_CreateObject();
    for (unsigned i = 0; i < params_count(params); i++)
        cJSON_AddItemToObject(object, params_at(params, i)->key, new_text(params_at(params, i)->value));
    return object;
}

/* NULL when the value is unknown, or is empty and need not be written. */
static cJSON *new_value(const Field *field, const void *source)
{
    const void *member = (const char *)source + field->offset;
    const double *numbers = member;
    bool always = field->presence != FIELD_OPTIONAL;
    switch (field->type) {
    case FIELD_TEXT: {
        const char *text = *(char *const *)member;
        return text ? new_text(text) : NULL;
    }
    case FIELD_TEXTS: {
        const GPtrArray *texts = *(GPtrArray *const *)member;
        return texts->len || always ? new_texts(texts) : NULL;
    }
    case FIELD_NUMBER:
        return isfinite(*numbers) ? json_new_number(*numbers) : NULL;
    case FIELD_NUMBERS: {
        const GArray *array = *(GArray *const *)member;
        return array->len ? new_numbers((const double *)array->data, array->len) : NULL;
    }
    case FIELD_INTERVAL:
        return isfinite(numbers[0]) && isfinite(numbers[1]) ? new_numbers(numbers, 2) : NULL;
    case FIELD_COUNT:
        return *(const unsigned *)member || always ? json_new_number(*(const unsigned *)member) : NULL;
    case FIELD_FLAG:
        return *(const bool *)member || always ? cJSON_CreateBool(*(const bool *)member) : NULL;
    case FIELD_CHOICE: {
        const char *name = field->names[*(const unsigned *)member];
        return *name ? cJSON_CreateStringReference(name) : NULL;
    }
    case FIELD_PARAMS:
        return new_params(*(Params *const *)member);
    case FIELD_OBJECT:
        return new_object(field->fields, member);
    case FIELD_SIDE:
        return ((const Side *)member)->present ? new_object(field->fields, member) : NULL;
    case FIELD_GEOMEAN:
        return ((const Geomean *)member)->count ? new_object(field->fields, member) : NULL;
    case FIELD_LIST:
        break;
    }
    g_assert_not_reached();
}

/* NULL when the member is left out. */
static cJSON *new_member(const Field *field, const void *source)
{
    cJSON *value = new_value(field, source);
    return value || field->presence == FIELD_OPTIONAL ? value : cJSON_CreateNull();
}

static cJSON *new_object(const Field *fields, const void *source)
{
    cJSON *object = cJSON_CreateObject();
    for (const Field *field = fields; field->key; field++) {
        cJSON *value = new_member(field, source);
        if (value)
            cJSON_AddItemToObjectCS(object, field->key, value);
    }
    return object;
}

static void append_printed(GString *out, const cJSON *json)
{
    char *text = cJSON_PrintBuffered(json, 1000, false);
    g_string_append(out, text);
    cJSON_free(text);
}

static void append_list(GString *out, const Field *field, const Report *report)
{
    const GPtrArray *list = G_STRUCT_MEMBER(GPtrArray *, report, field->offset);
    g_string_append_printf(out, ",\n \"%s\": [", field->key);
    for (unsigned i = 0; i < list->len; i++) {
        g_autoptr(cJSON) entry = new_object(field->fields, list->pdata[i]);
        g_string_append(out, i ? ",\n  " : "\n  ");
        append_printed(out, entry);
    }
    g_string_append(out, list->len ? "\n ]" : "]");
}

char *render_json(const Report *report)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "{\n \"schema\": %d", REPORT_SCHEMA);
    for (const Field *field = report_fields; field->key; field++) {
        if (field->type == FIELD_LIST) {
            append_list(out, field, report);
            continue;
        }
        g_autoptr(cJSON) value = new_member(field, report);
        if (value) {
            g_string_append_printf(out, ",\n \"%s\": ", field->key);
            append_printed(out, value);
        }
    }
    g_string_append(out, "\n}\n");
    return g_string_free(out, false);
}
