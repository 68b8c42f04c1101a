#include "bot/config/config.h"

#include <string.h>

#include "bot/config/matrix.h"
#include "bot/config/values.h"
#include "bot/shell.h"
#include "report/util/error.h"
#include "report/util/text.h"

Config *config_new(void)
{
    Config *config = values_new(&config_section);
    config->suites = g_ptr_array_new_with_free_func(values_free);
    config->defaults = values_new(&suite_section);
    return config;
}

void config_free(Config *config)
{
    if (!config)
        return;
    values_free(config->defaults);
    g_free(config->filter_text);
    g_free(config->suite_builds);
    g_clear_pointer(&config->filter, g_regex_unref);
    values_free(config);
}

void config_use_command(Config *config, char **words)
{
    Suite *suite = g_steal_pointer(&config->defaults);
    config->defaults = values_new(&suite_section);
    config->defaults->env = g_strdupv(suite->env);
    suite->run = words[1] ? shell_join(words) : g_strdup(words[0]);
    suite->name = g_utf8_make_valid(suite->run, -1);
    suite->format = g_strdup(FORMAT_COMMAND);
    g_ptr_array_set_size(config->suites, 0);
    g_ptr_array_add(config->suites, suite);
}

/* The defaults, then the suites; NULL past the last. */
static Suite *suite_or_defaults(const Config *config, unsigned index)
{
    if (index == 0)
        return config->defaults;
    return index <= config->suites->len ? config->suites->pdata[index - 1] : NULL;
}

static bool override(Config *config, const char *name, const char *text, GError **error)
{
    const Key *key = section_find(&config_section, name);
    if (key)
        return value_set(config, key, text, error);
    key = section_find(&suite_section, name);
    Suite *suite = NULL;
    for (unsigned i = 0; key && (suite = suite_or_defaults(config, i)); i++)
        if (!value_set(suite, key, text, error))
            return false;
    return true;
}

static bool add_variable(Config *config, const char *assignment, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (g_strv_length(parts) != 2)
        return input_error(error, "--env takes KEY=VALUE, not '%s'", assignment);
    Suite *suite = NULL;
    for (unsigned i = 0; (suite = suite_or_defaults(config, i)); i++) {
        if (g_environ_getenv(suite->matrix, parts[0]))
            return input_error(error, "%s is a variable of a matrix; choose a value with --suite %s", parts[0],
                               assignment);
        if (!value_set_variable(&suite->env, parts[0], parts[1], error))
            return false;
    }
    return true;
}

bool config_override(Config *config, const ConfigRequest *request, GError **error)
{
    for (const Override *wanted = request->overrides; wanted->key; wanted++) {
        if (!override(config, wanted->key, wanted->text, error)) {
            g_prefix_error(error, "--%s: ", wanted->option);
            return false;
        }
    }
    for (char **assignment = request->env; assignment && *assignment; assignment++)
        if (!add_variable(config, *assignment, error))
            return false;
    config->filter_text = g_strdup(request->filter);
    if (request->filter && !(config->filter = pattern_compile(request->filter, error))) {
        g_prefix_error(error, "--filter: ");
        return false;
    }

    return true;
}

Suite *config_find_suite(const Config *config, const char *name, GError **error)
{
    g_autofree const char **names = g_new0(const char *, config->suites->len + 1);
    for (unsigned i = 0; i < config->suites->len; i++) {
        Suite *suite = config->suites->pdata[i];
        if (strcmp(suite->name, name) == 0)
            return suite;
        names[i] = suite->name;
    }
    g_autofree char *suggestion = names[0] ? text_suggestion(name, names) : g_strdup("the configuration has none");
    input_error(error, "unknown suite '%s'; %s", name, suggestion);
    return NULL;
}

static char *describe_builds(const Config *config)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < config->suites->len; i++) {
        const Suite *suite = config->suites->pdata[i];
        g_autofree char *variables = suite->env ? g_strjoinv("\n", suite->env) : g_strdup("");
        g_string_append_printf(text, "%s\n%s\n%s\n", suite->dir ? suite->dir : ".", variables,
                               suite->build ? suite->build : "");
    }
    return g_string_free(text, false);
}

static bool is_named(const Suite *suite, const char *word)
{
    g_autofree char *written = suite_without_variant(suite, suite->name);
    return g_str_equal(word, suite->name) || g_str_equal(word, written);
}

/* Sorts the words into `names` and the `values` of variables. */
static bool sort_words(const Config *config, char **words, char ***names, char ***values, GError **error)
{
    for (; words && *words; words++) {
        bool is_name = false;
        g_auto(GStrv) choices = NULL;
        for (unsigned i = 0; i < config->suites->len; i++) {
            const Suite *suite = config->suites->pdata[i];
            is_name |= is_named(suite, *words);
            for (char **value = suite->matrix; value && *value; value++)
                strv_add(&choices, *value);
        }
        if (!is_name && choices && strchr(*words, '=')) {
            g_autofree char *suggestion = text_suggestion(*words, (const char *const *)choices);
            if (!g_strv_contains((const char *const *)choices, *words))
                return input_error(error, "no matrix has '%s'; %s", *words, suggestion);
        } else if (!is_name && !config_find_suite(config, *words, error)) {
            return false;
        }
        strv_add(is_name ? names : values, *words);
    }
    return true;
}

/* For each variable among `values`, it must have one of those given. */
static bool is_chosen(const Suite *suite, char **names, char **values)
{
    bool chosen = !names;
    for (char **name = names; name && *name; name++)
        chosen |= is_named(suite, *name);
    for (char **value = values; value && *value; value++) {
        g_autofree char *key = g_strndup(*value, strcspn(*value, "="));
        const char *own = g_environ_getenv(suite->matrix, key);
        g_autofree char *assignment = g_strconcat(key, "=", own, NULL);
        chosen &= own ? g_strv_contains((const char *const *)values, assignment) : names != NULL;
    }
    return chosen;
}

bool config_select_suites(Config *config, char **words, unsigned shard, unsigned shard_count, GError **error)
{
    g_auto(GStrv) names = NULL;
    g_auto(GStrv) values = NULL;
    if (!sort_words(config, words, &names, &values, error))
        return false;
    unsigned before = config->suites->len, chosen = 0;
    config->had_several_suites = before > 1;
    text_replace(&config->suite_builds, describe_builds(config));
    for (unsigned i = 0; i < config->suites->len;) {
        if (is_chosen(config->suites->pdata[i], names, values) && chosen++ % shard_count == shard - 1)
            i++;
        else
            g_ptr_array_remove_index(config->suites, i);
    }
    config->lacks_suites = config->suites->len < before;
    return !values || chosen > 0 || input_error(error, "none of these suites has all these values in its matrix");
}

Policy config_policy(const Config *config, const Suite *suite)
{
    return (Policy){
        .threshold = suite->threshold,
        .rules = config->rules,
        .filter = config->filter,
        .group_by = (const char *const *)suite->group_by,
        .better = suite->better,
        .metric = suite->metric,
        .watch = (const char *const *)suite->watch,
        .summary = suite->summary,
    };
}

ReadSettings suite_read_settings(const Suite *suite, const char *root)
{
    return (ReadSettings){
        .format = suite->format,
        .patterns = suite->patterns,
        .columns = &suite->columns,
        .unit = suite->unit,
        .decimal = *(suite->decimal ? suite->decimal : ""),
        .root = root,
        .command = suite->run,
    };
}
