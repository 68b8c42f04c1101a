#include "bot/store/action_names.h"

#include <string.h>

#include "report/util/match.h"

/* Of a name's parts, the first few may be missing. */
enum { MOST_PARTS_LEFT_OUT = 16 };

char *result_key_without_number(const Result *result, unsigned *number)
{
    g_autofree char *name = name_without_number(result->name, number),
                    *family = name_without_number(result->family, NULL);
    return result_key(name, family, result->params, result->metric);
}

static char *key_of_name(const char *name, const char *metric)
{
    return result_key(name, name, NULL, metric);
}

static char *key_of_parts(const char *family, const Params *params, const char *metric)
{
    g_autofree char *name = result_compose_name(family, params);
    return result_key(name, family, params, metric);
}

/* The action leaves out the package, target or test case with which benchbot begins a name. Takes `key`. */
static void add_with_ends(GPtrArray *keys, char *key)
{
    g_ptr_array_add(keys, key);
    const char *end = key;
    for (unsigned parts = 0; parts < MOST_PARTS_LEFT_OUT && (end = strpbrk(end, "./:")); parts++)
        g_ptr_array_add(keys, g_strdup(++end));
}

/* It keeps neither BenchmarkDotNet's job nor Luau's VM, and of JMH's modes only the unit. NULL when none applies. */
static char *key_without_settings(const Result *head)
{
    const char *job = params_get(head->params, "dotnet.job") ? "dotnet.job" : "job";
    const char *mode = params_get(head->params, "jmh.mode") ? "jmh.mode" : "mode";
    g_autoptr(Params) kept = NULL;
    bool differs = false;
    for (unsigned i = 0; i < params_count(head->params); i++) {
        const Param *param = params_at(head->params, i);
        bool is_dropped = g_str_equal(param->key, job) || g_str_equal(param->key, "vm");
        bool is_other_time =
            g_str_equal(param->key, mode) && (g_str_equal(param->value, "sample") || g_str_equal(param->value, "ss"));
        differs |= is_dropped || is_other_time;
        if (!is_dropped)
            params_set(&kept, param->key, is_other_time ? "avgt" : param->value);
    }
    g_autofree char *family = name_without_number(head->family, NULL);
    return differs ? key_of_parts(family, kept, head->metric) : NULL;
}

GPtrArray *action_keys_of(const Result *head)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = name_without_number(head->name, NULL);
    add_with_ends(keys, result_key_without_number(head, NULL));
    /* A key has the parameters in order, and the action's name has them as they were printed. */
    if (params_count(head->params) > 1)
        add_with_ends(keys, key_of_name(name, head->metric));
    if (head->alias)
        g_ptr_array_add(keys, key_of_name(head->alias, head->metric));
    char *without_settings = key_without_settings(head);
    if (without_settings)
        g_ptr_array_add(keys, without_settings);
    /* Release 0.1 imported Go's "Name (package)" as it stood. */
    if (head->group && g_str_has_prefix(name, head->group) && name[strlen(head->group)] == '.') {
        g_autofree char *suffixed = g_strdup_printf("%s (%s)", name + strlen(head->group) + 1, head->group);
        g_ptr_array_add(keys, key_of_name(suffixed, head->metric));
    }
    return keys;
}

/* Shop.Cart.Add(Items: 10, Name: "a") */
char *action_key_with_parameters(const Result *imported)
{
    static Expression call = { .source = "^([^(]++)\\((\\w++: .*)\\)$" };
    static Expression argument = { .source = "^(\\w++): (?|\"(.*?)\"|'(.*?)'|(.*?))(?:, (\\w++: .*))?$" };
    g_autofree char *name = name_without_number(imported->name, NULL);
    g_auto(GStrv) parts = expression_match(&call, name);
    if (!parts)
        return NULL;
    g_autoptr(Params) params = NULL;
    for (g_autofree char *rest = g_strdup(parts[2]); *rest;) {
        g_auto(GStrv) match = expression_match(&argument, rest);
        if (!match)
            return NULL;
        params_set(&params, match[1], g_str_equal(match[2], "null") ? "?" : match[2]);
        g_strlcpy(rest, match[3], strlen(rest));
    }
    return key_of_parts(parts[1], params, imported->metric);
}
