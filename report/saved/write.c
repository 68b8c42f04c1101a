/* The JSON report, written as it is walked: a tree of it would take several times its size. */
#include <math.h>
#include <string.h>

#include "report/saved/saved.h"
#include "report/saved/schema.h"
#include "report/util/decimal.h"
#include "report/util/json.h"
#include "report/util/secrets.h"

static void append_object(GString *out, const Field *fields, const void *source);

static void append_text(GString *out, const char *text)
{
    g_autofree char *repaired = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    cJSON string = { .type = cJSON_String, .valuestring = repaired ? repaired : (char *)text };
    /* At worst every byte becomes \u00XX; cJSON asks for 5 bytes to spare, beside the quotes. */
    size_t start = out->len, room = 6 * strlen(string.valuestring) + 8;
    g_string_set_size(out, start + room);
    cJSON_PrintPreallocated(&string, out->str + start, (int)room, false);
    g_string_truncate(out, start + strlen(out->str + start));
}

static void append_untrusted(GString *out, const char *text)
{
    g_autofree char *redacted = secret_may_be_in(text) ? secret_redact(text) : NULL;
    append_text(out, redacted ? redacted : text);
}

static void append_texts(GString *out, const GPtrArray *texts, bool is_exact)
{
    g_string_append_c(out, '[');
    for (unsigned i = 0; i < texts->len; i++)
        (is_exact ? append_text : append_untrusted)(i ? g_string_append_c(out, ',') : out, texts->pdata[i]);
    g_string_append_c(out, ']');
}

static void append_numbers(GString *out, const double *numbers, unsigned count)
{
    g_string_append_c(out, '[');
    for (unsigned i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(out, ',');
        if (isfinite(numbers[i]))
            decimal_append_exact(out, numbers[i]);
        else
            g_string_append(out, "null");
    }
    g_string_append_c(out, ']');
}

static void append_params(GString *out, const Params *params)
{
    g_string_append_c(out, '{');
    for (unsigned i = 0; i < params_count(params); i++) {
        append_untrusted(i ? g_string_append_c(out, ',') : out, params_at(params, i)->key);
        append_untrusted(g_string_append_c(out, ':'), params_at(params, i)->value);
    }
    g_string_append_c(out, '}');
}

/* An entry to a line, so that a person can read it and grep can search it. */
static void append_list(GString *out, const Field *fields, const GPtrArray *list)
{
    g_string_append_c(out, '[');
    for (unsigned i = 0; i < list->len; i++)
        append_object(g_string_append(out, i ? ",\n  " : "\n  "), fields, list->pdata[i]);
    g_string_append(out, list->len ? "\n ]" : "]");
}

/* False for what is unknown, and for what is empty and need not be written. */
static bool has_value(const Field *field, const void *member)
{
    const double *numbers = member;
    bool always = field->presence != FIELD_OPTIONAL;
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_NAMED:
        return *(char *const *)member != NULL;
    case FIELD_TEXTS:
        return always || (*(GPtrArray *const *)member)->len > 0;
    case FIELD_NUMBER:
        return isfinite(numbers[0]);
    case FIELD_NUMBERS:
        return always || (*(GArray *const *)member)->len > 0;
    case FIELD_INTERVAL:
        return isfinite(numbers[0]) && isfinite(numbers[1]);
    case FIELD_COUNT:
        return always || *(const unsigned *)member > 0;
    case FIELD_FLAG:
        return always || *(const bool *)member;
    case FIELD_CHOICE:
        return *field->names[*(const unsigned *)member] != '\0';
    case FIELD_SIDE:
        return ((const Side *)member)->present;
    case FIELD_GEOMEAN:
        return ((const Geomean *)member)->count > 0;
    case FIELD_LIST:
        return *(GPtrArray *const *)member != NULL;
    default:
        return true;
    }
}

static void append_value(GString *out, const Field *field, const void *member)
{
    switch (field->type) {
    case FIELD_TEXT:
        /* A commit or an address stays whole, even when a secret-looking variable holds it. */
        (field->is_exact ? append_text : append_untrusted)(out, *(char *const *)member);
        break;
    case FIELD_TEXTS:
        append_texts(out, *(GPtrArray *const *)member, field->is_exact);
        break;
    case FIELD_NUMBER:
        decimal_append_exact(out, *(const double *)member);
        break;
    case FIELD_NUMBERS: {
        const GArray *numbers = *(GArray *const *)member;
        append_numbers(out, (const double *)numbers->data, numbers->len);
        break;
    }
    case FIELD_INTERVAL:
        append_numbers(out, member, 2);
        break;
    case FIELD_COUNT:
        decimal_append_fixed(out, *(const unsigned *)member, 0);
        break;
    case FIELD_FLAG:
        g_string_append(out, *(const bool *)member ? "true" : "false");
        break;
    case FIELD_CHOICE:
        append_text(out, field->names[*(const unsigned *)member]);
        break;
    case FIELD_PARAMS:
        append_params(out, *(Params *const *)member);
        break;
    case FIELD_OBJECT:
    case FIELD_NAMED:
    case FIELD_SIDE:
    case FIELD_GEOMEAN:
        append_object(out, field->fields, member);
        break;
    case FIELD_LIST:
        append_list(out, field->fields, *(GPtrArray *const *)member);
        break;
    }
}

static void append_members(GString *out, const Field *fields, const void *source, const char *comma, const char *colon)
{
    const char *separator = "";
    for (const Field *field = fields; field->key; field++) {
        const void *member = (const char *)source + field->offset;
        bool known = has_value(field, member);
        if (!known && (field->presence == FIELD_OPTIONAL || field->presence == FIELD_DERIVED_IF_ANY))
            continue;
        g_string_append_c(g_string_append(out, separator), '"');
        g_string_append(g_string_append_c(g_string_append(out, field->key), '"'), colon);
        if (known)
            append_value(out, field, member);
        else
            g_string_append(out, "null");
        separator = comma;
    }
}

static void append_object(GString *out, const Field *fields, const void *source)
{
    g_string_append_c(out, '{');
    append_members(out, fields, source, ",", ":");
    g_string_append_c(out, '}');
}

char *saved_report_text(const Report *report)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "{\n \"schema\": %d,\n ", REPORT_SCHEMA);
    if (report->bisection) {
        append_members(out, bisection_fields, report->bisection, ",\n ", ": ");
        g_string_append(out, ",\n ");
    }
    append_members(out, report_fields, report, ",\n ", ": ");
    return g_string_free(g_string_append(out, "\n}\n"), false);
}
