#include "report/model/params.h"

#include <stdbool.h>
#include <string.h>

#include "report/util/limits.h"
#include "report/util/secrets.h"

static void param_clear(void *element)
{
    Param *param = element;
    g_free(param->key);
    g_free(param->value);
}

static Param *find(const Params *params, const char *key)
{
    for (unsigned i = 0; i < params_count(params); i++)
        if (strcmp(params_at(params, i)->key, key) == 0)
            return &g_array_index(params, Param, i);
    return NULL;
}

void params_set(Params **params, const char *key, const char *value)
{
    if (params_count(*params) > LIMIT_PARAMS)
        return;
    char *copy = g_strdup(value);
    Param *known = find(*params, key);
    if (known) {
        g_free(known->value);
        known->value = copy;
        return;
    }
    if (!*params) {
        *params = g_array_new(false, false, sizeof(Param));
        g_array_set_clear_func(*params, param_clear);
    }
    Param param = { g_strdup(key), copy };
    g_array_append_val(*params, param);
}

Params *params_ref(Params *params)
{
    return params ? g_array_ref(params) : NULL;
}

void params_unref(Params *params)
{
    if (params)
        g_array_unref(params);
}

unsigned params_count(const Params *params)
{
    return params ? params->len : 0;
}

const Param *params_at(const Params *params, unsigned index)
{
    return &g_array_index(params, Param, index);
}

const char *params_get(const Params *params, const char *key)
{
    const Param *param = find(params, key);
    return param ? param->value : NULL;
}

Params *params_without_secrets(const Params *params)
{
    Params *shown = NULL;
    for (unsigned i = 0; i < params_count(params); i++) {
        g_autofree char *key = secret_redact(params_at(params, i)->key);
        g_autofree char *value = secret_redact(params_at(params, i)->value);
        params_set(&shown, key, value);
    }
    return shown;
}

void params_add_to_json(const Params *params, cJSON *object)
{
    g_autoptr(Params) shown = params_without_secrets(params);
    cJSON *members = shown ? cJSON_AddObjectToObject(object, "params") : NULL;
    for (unsigned i = 0; i < params_count(shown); i++)
        json_add_string(members, params_at(shown, i)->key, params_at(shown, i)->value);
}
