#include <string.h>

#include "bot/error.h"
#include "bot/store/json_walk.h"
#include "bot/store/stored_results.h"
#include "bot/store/stored_run.h"
#include "report/util/secrets.h"

enum { MOST_SUITES = 10000 };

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

static void add_strings(cJSON *object, const char *key, char **strings, unsigned count)
{
    cJSON *array = count > 0 ? cJSON_AddArrayToObject(object, key) : NULL;
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *redacted = secret_redact(strings[i]);
        cJSON_AddItemToArray(array, cJSON_CreateString(redacted));
    }
}

static cJSON *suite_to_json(const StoredSuite *suite)
{
    cJSON *json = cJSON_CreateObject();
    json_add_string(json, "name", suite->name);
    json_add_text(json, "command", suite->command);
    json_add_string(json, "method", suite->method);
    add_strings(json, "env", suite->env, suite->env ? g_strv_length(suite->env) : 0);
    add_strings(json, "warnings", (char **)suite->results->warnings->pdata, suite->results->warnings->len);
    add_flag(json, "partly_read", suite->results->is_partial);
    add_flag(json, "broke_off", suite->results->exit_status != 0);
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
    json_add_text(json, "subject", run->subject);
    json_add_text(json, "commit_url", run->commit_url);
    add_flag(json, "dirty", run->dirty);
    json_add_string(json, "platform", run->platform);
    json_add_string(json, "machine", run->machine);
    json_add_text(json, "filter", run->filter);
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

/* An object that is being read: its long member goes to `target`, and the others to `rest`. */
typedef struct {
    cJSON *rest;
    void *target;
    bool has_long_member;
} Parts;

static void parts_clear(Parts *parts)
{
    cJSON_Delete(parts->rest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

static bool read_suite_member(JsonCursor *cursor, const char *key, void *data, GError **error)
{
    Parts *parts = data;
    if (strcmp(key, "results") != 0)
        return json_walk_keep(cursor, key, parts->rest, error);
    parts->has_long_member = true;
    return stored_results_read(cursor, parts->target, error);
}

static char **read_strings(const cJSON *array)
{
    g_autoptr(GStrvBuilder) strings = g_strv_builder_new();
    const cJSON *element = NULL;
    cJSON_ArrayForEach (element, array)
        if (cJSON_IsString(element))
            g_strv_builder_add(strings, element->valuestring);
    return g_strv_builder_end(strings);
}

static bool read_suite(JsonCursor *cursor, StoredRun *run, GError **error)
{
    g_autoptr(ResultSet) results = result_set_new();
    g_auto(Parts) parts = { .rest = cJSON_CreateObject(), .target = results };
    if (!json_walk_members(cursor, read_suite_member, &parts, error))
        return false;
    const char *name = json_string(parts.rest, "name");
    if (!parts.has_long_member || run->suites->len == MOST_SUITES || stored_run_suite(run, name))
        return input_error(error, "suite %u is malformed", run->suites->len + 1);
    StoredSuite *suite = stored_run_add_suite(run, name, g_steal_pointer(&results));
    suite->command = g_strdup(json_string(parts.rest, "command"));
    suite->method = g_strdup(json_string(parts.rest, "method"));
    suite->env = read_strings(json_member(parts.rest, "env"));
    g_auto(GStrv) warnings = read_strings(json_member(parts.rest, "warnings"));
    for (char **warning = warnings; *warning; warning++)
        g_ptr_array_add(suite->results->warnings, g_strdup(*warning));
    suite->results->is_partial = cJSON_IsTrue(json_member(parts.rest, "partly_read"));
    suite->results->exit_status = cJSON_IsTrue(json_member(parts.rest, "broke_off"));
    return true;
}

static bool read_suites(JsonCursor *cursor, StoredRun *run, GError **error)
{
    if (!json_cursor_expect(cursor, '[', error))
        return false;
    do {
        if (!read_suite(cursor, run, error))
            return false;
    } while (json_cursor_accept(cursor, ','));
    return json_cursor_expect(cursor, ']', error);
}

/* The schema is checked as soon as it is known, since what follows a later one may be anything. */
static bool read_run_member(JsonCursor *cursor, const char *key, void *data, GError **error)
{
    Parts *parts = data;
    if (strcmp(key, "suites") == 0) {
        parts->has_long_member = true;
        return read_suites(cursor, parts->target, error);
    }
    if (!json_walk_keep(cursor, key, parts->rest, error))
        return false;
    double schema = json_number(parts->rest, "schema");
    if (schema > STORED_RUN_SCHEMA)
        return job_error(error,
                         "it has schema %g, from a newer version of benchbot than this one, which reads schema %d; "
                         "upgrade benchbot",
                         schema, STORED_RUN_SCHEMA);
    return true;
}

static bool read_facts(StoredRun *run, const cJSON *json, GError **error)
{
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
    return true;
}

static bool read_run(StoredRun *run, const char *text, GError **error)
{
    JsonCursor cursor = { text, text + strlen(text), text };
    g_auto(Parts) parts = { .rest = cJSON_CreateObject(), .target = run };
    if (!json_walk_members(&cursor, read_run_member, &parts, error) || !json_walk_end(&cursor, error))
        return false;
    if (json_number(parts.rest, "schema") != STORED_RUN_SCHEMA || !parts.has_long_member)
        return input_error(error, "it is not a stored run");
    return read_facts(run, parts.rest, error);
}

StoredRun *stored_run_from_json(const char *text, GError **error)
{
    g_autoptr(StoredRun) run = stored_run_new();
    return read_run(run, text, error) ? g_steal_pointer(&run) : NULL;
}
