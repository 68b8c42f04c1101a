/* A benchmark's parameters, in the harness's order. A NULL Params is empty, and every function takes one. */
#pragma once

#include <glib.h>

#include "report/util/json.h"

typedef struct {
    char *key;
    char *value;
} Param;

typedef GArray Params;

/* Adds `key` or replaces its value, creating *params when it is NULL. Copies both strings.
 * The list stops growing once it is past LIMIT_PARAMS, for which result_set_add refuses it. */
void params_set(Params **params, const char *key, const char *value);

/* Shares the list; neither holder may change it afterwards. */
Params *params_ref(Params *params);
void params_unref(Params *params);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Params, params_unref)

unsigned params_count(const Params *params);
const Param *params_at(const Params *params, unsigned index);

/* NULL when there is no such key. */
const char *params_get(const Params *params, const char *key);

/* A copy in whose keys and values secrets are hidden. */
Params *params_without_secrets(const Params *params);

/* Adds them, without secrets, as the member "params", unless there are none. */
void params_add_to_json(const Params *params, cJSON *object);
