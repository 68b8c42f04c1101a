#include "report/model/json.h"

#include <math.h>
#include <string.h>

#include "report/model/error.h"

static size_t non_finite_length(const char *text)
{
    static const char *const words[] = { "NaN", "-NaN", "Infinity", "-Infinity" };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_has_prefix(text, words[i]))
            return strlen(words[i]);
    return 0;
}

static char *replace_non_finite(const char *text)
{
    GString *out = g_string_new(NULL);
    bool in_string = false;
    while (*text) {
        size_t length = in_string ? 0 : non_finite_length(text);
        if (length > 0) {
            g_string_append(out, "null");
            text += length;
            continue;
        }
        in_string ^= *text == '"';
        if (*text == '\\' && text[1])
            g_string_append_c(out, *text++);
        g_string_append_c(out, *text++);
    }
    return g_string_free(out, false);
}

static void set_syntax_error(const char *text, const char *position, GError **error)
{
    size_t line = 1;
    const char *line_start = text;
    for (const char *c = text; c < position; c++) {
        if (*c == '\n') {
            line++;
            line_start = c + 1;
        }
    }
    input_error(error, "line %zu, column %ld: %s", line, g_utf8_pointer_to_offset(line_start, position) + 1,
                *position ? "not valid JSON" : "the JSON is cut off");
}

cJSON *json_parse(const char *text, GError **error)
{
    const char *position = text;
    cJSON *json = cJSON_ParseWithOpts(text, &position, true);
    g_autofree char *replaced = NULL;
    if (!json && non_finite_length(position) > 0) {
        text = replaced = replace_non_finite(text);
        json = cJSON_ParseWithOpts(text, &position, true);
    }
    if (!json)
        set_syntax_error(text, position, error);
    return json;
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_string(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_member(object, key));
}

double json_number(const cJSON *object, const char *key)
{
    double number = cJSON_GetNumberValue(json_member(object, key));
    return isfinite(number) ? number : NAN;
}

cJSON *json_new_number(double number)
{
    if (!isfinite(number))
        return cJSON_CreateNull();
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", number), NULL) != number)
        g_ascii_dtostr(digits, sizeof digits, number);
    return cJSON_CreateRaw(digits);
}

void json_add_string(cJSON *object, const char *key, const char *value)
{
    if (value)
        cJSON_AddStringToObject(object, key, value);
}

void json_add_number(cJSON *object, const char *key, double number)
{
    if (isfinite(number))
        cJSON_AddItemToObject(object, key, json_new_number(number));
}
