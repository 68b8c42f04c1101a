#include "bot/store/action_history.h"

#include <math.h>
#include <string.h>

#include "bot/store/action_benches.h"
#include "bot/store/json_walk.h"
#include "report/util/error.h"
#include "report/util/text.h"

#define SCRIPT_START "^\\s*+window\\.BENCHMARK_DATA\\s*+="

typedef struct {
    const char *text;
    RunTaker take;
    void *data;
    const char *suite;
    double previous_date_ms;
    unsigned ties; /* how many runs before this one have its date */
    GError **error;
} Walk;

bool is_action_history(const char *text)
{
    return g_regex_match_simple(SCRIPT_START "|^\\s*+\\{\\s*+\"(lastUpdate|repoUrl|entries)\"", text, G_REGEX_RAW, 0);
}

/* Runs are ordered by date, so those of one date are put a microsecond apart. */
static bool read_date(Walk *walk, StoredRun *run, double date_ms)
{
    const double year_9999_ms = 253370764800e3;
    if (!(date_ms >= 0 && date_ms < year_9999_ms))
        return input_error(walk->error, "a run's 'date' is not a time in milliseconds since 1970");
    walk->ties = date_ms == walk->previous_date_ms ? walk->ties + 1 : 0;
    walk->previous_date_ms = date_ms;
    g_autoptr(GDateTime) epoch = g_date_time_new_from_unix_utc(0);
    stored_run_set_date(run, g_date_time_add(epoch, (gint64)date_ms * 1000 + walk->ties));
    return true;
}

static bool read_run(Walk *walk, StoredRun *run, const cJSON *json)
{
    const cJSON *commit = json_member(json, "commit");
    const char *message = json_string(commit, "message");
    run->imported = true;
    run->commit = g_strdup(json_string(commit, "id"));
    run->subject = message ? g_strndup(message, strcspn(message, "\r\n")) : NULL;
    run->commit_url = g_strdup(json_string(commit, "url"));
    if (!read_date(walk, run, json_number(json, "date")))
        return false;
    ResultSet *results = action_benches_read(json_member(json, "benches"), json_string(json, "tool"), walk->error);
    if (results)
        stored_run_add_suite(run, walk->suite, results);
    return results != NULL;
}

static bool visit_run(const cJSON *json, const char *start, void *data)
{
    Walk *walk = data;
    g_autoptr(StoredRun) run = stored_run_new();
    if (!read_run(walk, run, json)) {
        g_prefix_error(walk->error, "line %zu: ", text_line_at(walk->text, start));
        return false;
    }
    walk->take(run, walk->data);
    return true;
}

static bool read_suite(JsonCursor *cursor, const char *name, void *data, GError **error)
{
    Walk *walk = data;
    walk->suite = name;
    walk->previous_date_ms = NAN;
    return json_cursor_each(cursor, visit_run, walk, error);
}

static bool read_section(JsonCursor *cursor, const char *key, void *walk, GError **error)
{
    if (strcmp(key, "entries") == 0)
        return json_walk_members(cursor, read_suite, walk, error);
    g_autoptr(cJSON) skipped = json_cursor_parse(cursor, error);
    return skipped != NULL;
}

bool action_history_read(const GString *text, RunTaker take, void *data, GError **error)
{
    bool is_script = g_regex_match_simple(SCRIPT_START, text->str, G_REGEX_RAW, 0);
    JsonCursor cursor = { text->str, text->str + text->len, is_script ? strchr(text->str, '=') + 1 : text->str };
    Walk walk = { .text = text->str, .take = take, .data = data, .error = error };
    return json_walk_members(&cursor, read_section, &walk, error) && json_walk_end(&cursor, error);
}
