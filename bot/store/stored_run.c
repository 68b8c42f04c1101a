#include "bot/store/stored_run.h"

#include "bot/error.h"
#include "bot/secrets.h"
#include "bot/store/stored_results.h"

static void suite_free(void *pointer)
{
    StoredSuite *suite = pointer;
    g_free(suite->name);
    g_free(suite->command);
    g_strfreev(suite->env);
    result_set_free(suite->results);
    g_free(suite);
}

StoredRun *stored_run_new(void)
{
    StoredRun *run = g_new0(StoredRun, 1);
    run->date = g_date_time_new_now_utc();
    run->suites = g_ptr_array_new_with_free_func(suite_free);
    return run;
}

void stored_run_free(void *pointer)
{
    StoredRun *run = pointer;
    if (!run)
        return;
    g_clear_pointer(&run->date, g_date_time_unref);
    g_free(run->commit);
    g_clear_pointer(&run->commit_date, g_date_time_unref);
    g_free(run->subject);
    g_free(run->commit_url);
    g_free(run->platform);
    g_free(run->machine);
    g_free(run->filter);
    g_ptr_array_unref(run->suites);
    g_free(run);
}

static StoredSuite *append_suite(StoredRun *run, const char *name, ResultSet *results)
{
    StoredSuite *suite = g_new(StoredSuite, 1);
    *suite = (StoredSuite){ .name = g_strdup(name), .results = results };
    g_ptr_array_add(run->suites, suite);
    return suite;
}

void stored_run_add_suite(StoredRun *run, const char *name, const char *command, const char *const *env,
                          ResultSet *results)
{
    StoredSuite *suite = append_suite(run, name, results);
    suite->command = secret_redact(command);
    suite->env = g_new0(char *, (env ? g_strv_length((char **)env) : 0) + 1);
    for (size_t i = 0; env && env[i]; i++)
        suite->env[i] = secret_redact_variable(env[i]);
}

const StoredSuite *stored_run_suite(const StoredRun *run, const char *name)
{
    for (unsigned i = 0; i < run->suites->len; i++) {
        const StoredSuite *suite = run->suites->pdata[i];
        if (g_strcmp0(suite->name, name) == 0)
            return suite;
    }
    return NULL;
}

void stored_run_set_date(StoredRun *run, GDateTime *date)
{
    GDateTime *utc = g_date_time_to_utc(date);
    /* In the first and last hours of the calendar there may be no such time in UTC. */
    g_date_time_unref(run->date);
    run->date = utc ? utc : g_date_time_ref(date);
    g_date_time_unref(date);
}

static void add_date(cJSON *object, const char *key, GDateTime *date)
{
    g_autofree char *text = date ? g_date_time_format_iso8601(date) : NULL;
    json_add_string(object, key, text);
}

static void add_flag(cJSON *object, const char *key, bool flag)
{
    if (flag)
        cJSON_AddTrueToObject(object, key);
}

static cJSON *suite_to_json(const StoredSuite *suite)
{
    cJSON *json = cJSON_CreateObject();
    json_add_string(json, "name", suite->name);
    json_add_string(json, "command", suite->command);
    if (suite->env && *suite->env)
        cJSON_AddItemToObject(json, "env",
                              cJSON_CreateStringArray((const char *const *)suite->env, (int)g_strv_length(suite->env)));
    cJSON_AddItemToObject(json, "results", stored_results_to_json(suite->results));
    return json;
}

char *stored_run_to_json(const StoredRun *run)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    json_add_number(json, "schema", STORED_RUN_SCHEMA);
    add_date(json, "date", run->date);
    json_add_string(json, "commit", run->commit);
    add_date(json, "commit_date", run->commit_date);
    json_add_string(json, "subject", run->subject);
    json_add_string(json, "commit_url", run->commit_url);
    add_flag(json, "dirty", run->dirty);
    json_add_string(json, "platform", run->platform);
    json_add_string(json, "machine", run->machine);
    json_add_string(json, "filter", run->filter);
    add_flag(json, "imported", run->imported);
    cJSON *suites = cJSON_AddArrayToObject(json, "suites");
    for (unsigned i = 0; i < run->suites->len; i++)
        cJSON_AddItemToArray(suites, suite_to_json(run->suites->pdata[i]));

    g_autofree char *printed = cJSON_Print(json);
    g_autofree char *valid = g_utf8_make_valid(printed, -1);
    return g_strconcat(valid, "\n", NULL);
}

static GDateTime *read_date(const cJSON *object, const char *key)
{
    const char *text = json_string(object, key);
    return text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
}

static bool read_suite(StoredRun *run, const cJSON *json, GError **error)
{
    const char *name = json_string(json, "name");
    if (stored_run_suite(run, name))
        return input_error(error, "two of its suites have the same name");
    ResultSet *results = stored_results_from_json(json_member(json, "results"), error);
    if (!results)
        return false;
    StoredSuite *suite = append_suite(run, name, results);
    suite->command = g_strdup(json_string(json, "command"));

    g_autoptr(GStrvBuilder) env = g_strv_builder_new();
    const cJSON *variable = NULL;
    cJSON_ArrayForEach (variable, json_member(json, "env"))
        if (cJSON_IsString(variable))
            g_strv_builder_add(env, variable->valuestring);
    suite->env = g_strv_builder_end(env);
    return true;
}

static bool read_run(StoredRun *run, const cJSON *json, GError **error)
{
    enum { MOST_SUITES = 10000 };
    double schema = json_number(json, "schema");
    if (schema > STORED_RUN_SCHEMA)
        return job_error(error,
                         "it has schema %g, from a newer version of benchbot than this one, which reads schema %d; "
                         "upgrade benchbot",
                         schema, STORED_RUN_SCHEMA);
    const cJSON *suites = json_member(json, "suites");
    if (schema != STORED_RUN_SCHEMA || !cJSON_IsArray(suites) || cJSON_GetArraySize(suites) > MOST_SUITES)
        return input_error(error, "it is not a stored run");
    GDateTime *date = read_date(json, "date");
    if (!date)
        return input_error(error, "its 'date' is not in ISO 8601");

    stored_run_set_date(run, date);
    run->commit = g_strdup(json_string(json, "commit"));
    run->commit_date = read_date(json, "commit_date");
    run->subject = g_strdup(json_string(json, "subject"));
    run->commit_url = g_strdup(json_string(json, "commit_url"));
    run->dirty = cJSON_IsTrue(json_member(json, "dirty"));
    run->platform = g_strdup(json_string(json, "platform"));
    run->machine = g_strdup(json_string(json, "machine"));
    run->filter = g_strdup(json_string(json, "filter"));
    run->imported = cJSON_IsTrue(json_member(json, "imported"));
    const cJSON *suite = NULL;
    cJSON_ArrayForEach (suite, suites)
        if (!read_suite(run, suite, error))
            return false;
    return true;
}

StoredRun *stored_run_from_json(const char *text, GError **error)
{
    g_autoptr(cJSON) json = json_parse(text, error);
    g_autoptr(StoredRun) run = stored_run_new();
    return json && read_run(run, json, error) ? g_steal_pointer(&run) : NULL;
}
