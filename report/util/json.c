#include "report/util/json.h"

#include <math.h>
#include <string.h>

#include "report/util/decimal.h"
#include "report/util/secrets.h"

const cJSON *json_member(const cJSON *object, const char *key)
{
    /* cJSON's own search calls strcmp on every member, which is a tenth of reading a large file. */
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object)
        if (!member->string || (member->string[0] == key[0] && strcmp(member->string, key) == 0))
            return member->string ? member : NULL;
    return NULL;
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
    g_autoptr(GString) digits = g_string_new(NULL);
    decimal_append_exact(digits, number);
    return cJSON_CreateRaw(digits->str);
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

void json_add_text(cJSON *object, const char *key, const char *value)
{
    g_autofree char *redacted = secret_redact(value);
    json_add_string(object, key, redacted);
}
