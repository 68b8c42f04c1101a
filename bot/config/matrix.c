#include "bot/config/matrix.h"

#include <string.h>

#include "bot/config/values.h"
#include "report/util/text.h"

/* How many values the first variable has. */
static size_t count_values(char *const *matrix)
{
    size_t count = 1;
    while (matrix[count] && strncmp(matrix[count], *matrix, strcspn(*matrix, "=") + 1) == 0)
        count++;
    return count;
}

double matrix_variant_count(char *const *matrix)
{
    double count = 1;
    for (; matrix && *matrix; matrix += count_values(matrix))
        count *= (double)count_values(matrix);
    return count;
}

static Suite *make_variant(const Suite *suite, size_t number)
{
    Suite *variant = values_copy(suite);
    g_clear_pointer(&variant->matrix, g_strfreev);
    for (char **values = suite->matrix; values && *values; values += count_values(values)) {
        size_t later = (size_t)matrix_variant_count(values + count_values(values));
        const char *chosen = values[number / later % count_values(values)];
        g_auto(GStrv) parts = g_strsplit(chosen, "=", 2);
        strv_append(&variant->matrix, chosen);
        variant->env = g_environ_setenv(variant->env, parts[0], parts[1], true);
    }
    g_autofree char *ending = suite_variant(variant);
    text_replace(&variant->name, g_strconcat(suite->name, ending, NULL));
    return variant;
}

void config_expand_matrices(Config *config)
{
    g_autoptr(GPtrArray) written = config->suites;
    config->suites = g_ptr_array_new_with_free_func(values_free);
    for (unsigned i = 0; i < written->len; i++) {
        const Suite *suite = written->pdata[i];
        for (size_t number = 0; number < (size_t)matrix_variant_count(suite->matrix); number++)
            g_ptr_array_add(config->suites, make_variant(suite, number));
    }
}

char *suite_variant(const Suite *suite)
{
    g_autofree char *values = suite->matrix ? g_strjoinv("/", suite->matrix) : NULL;
    return g_strconcat(values ? "/" : "", values, NULL);
}

char *suite_without_variant(const Suite *suite, const char *name)
{
    g_autofree char *ending = suite_variant(suite);
    return g_strndup(name, strlen(name) - (g_str_has_suffix(name, ending) ? strlen(ending) : 0));
}

static gboolean append_value(const GMatchInfo *reference, GString *result, void *matrix)
{
    g_autofree char *whole = g_match_info_fetch(reference, 0), *key = g_match_info_fetch(reference, 1);
    const char *value = g_environ_getenv(matrix, key);
    g_string_append(result, value ? value : whole);
    return false;
}

char *suite_fill_in_variant(const Suite *suite, const char *text)
{
    g_autoptr(GRegex) reference = g_regex_new("\\$(?|(\\w+)|\\{(\\w+)\\})", 0, 0, NULL);
    return g_regex_replace_eval(reference, text, -1, 0, 0, append_value, suite->matrix, NULL);
}

static bool add_labelled(ResultSet *set, const Suite *suite, const Result *result, const char *ending, GError **error)
{
    g_autoptr(Params) params = NULL;
    for (unsigned i = 0; i < params_count(result->params); i++)
        params_set(&params, params_at(result->params, i)->key, params_at(result->params, i)->value);
    for (char **variable = suite->matrix; *variable; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        params_set(&params, parts[0], parts[1]);
    }
    g_autofree char *name = g_strconcat(result->name, ending, NULL);
    Reading reading = result_as_reading(result);
    reading.name = name;
    reading.params = params;
    reading.selector = result->selector ? result->selector : result->name;
    return result_set_add(set, &reading, error);
}

ResultSet *suite_label_results(const Suite *suite, ResultSet *results, GError **error)
{
    if (!suite->matrix)
        return results;
    g_autoptr(ResultSet) plain = results;
    g_autoptr(ResultSet) labelled = result_set_new_like(plain);
    g_autofree char *ending = suite_variant(suite);
    for (unsigned i = 0; i < plain->results->len; i++)
        if (!add_labelled(labelled, suite, plain->results->pdata[i], ending, error))
            return NULL;
    return g_steal_pointer(&labelled);
}
