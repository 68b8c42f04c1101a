#include <string.h>

#include "bot/commands/baseline_tasks.h"
#include "bot/log.h"
#include "bot/store/action_history.h"
#include "report/util/text.h"

typedef struct {
    Store *store;
    const Options *options;
    const char *name;
    GPtrArray *entries;
    bool has_history, has_results;
} Import;

static void take_run(StoredRun *run, void *data)
{
    Import *import = data;
    run->platform = g_strdup(import->options->platform);
    g_ptr_array_add(import->entries, entry_for_run(import->name, run));
}

static bool read_history(Import *import, const GString *text, const char *path, GError **error)
{
    const Options *options = import->options;
    import->has_history = true;
    if (options->commit || options->date || options->suites || options->better)
        return input_error(
            error,
            "'%s' is a history, which has its own commits, dates, suites and directions; drop --commit, --date, --suite and --better",
            path);
    unsigned before = import->entries->len;
    if (!action_history_read(text, take_run, import, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    return import->entries->len > before || input_error(error, "%s: this history holds no runs", path);
}

/* A full id need not be in this clone, nor need there be one. */
static bool set_commit(StoredRun *run, git_repository *clone, const char *revision, GError **error)
{
    g_autoptr(git_commit) commit = clone ? repository_commit(clone, revision, NULL) : NULL;
    if (commit)
        stored_run_set_commit(run, commit);
    else
        run->commit = g_ascii_strdown(revision, -1);
    return (text_is_commit_id(run->commit) && (!clone || strlen(run->commit) >= ENTRY_COMMIT_DIGITS)) ||
           input_error(error, "'%s' is not a commit that is known here; give its full id", revision);
}

static bool set_date(StoredRun *run, const char *text, GError **error)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autofree char *with_time = g_strconcat(text, strpbrk(text, "Tt ") ? "" : "T00:00:00", NULL);
    GDateTime *date = g_date_time_new_from_iso8601(with_time, utc);
    if (!date)
        return input_error(error, "--date takes a date like 2026-01-31 or 2026-01-31T14:00:00Z, not '%s'", text);
    stored_run_set_date(run, date);
    return true;
}

static bool read_results(Import *import, const GString *text, const char *path, GError **error)
{
    const Options *options = import->options;
    import->has_results = true;
    g_autoptr(StoredRun) run = stored_run_new();
    g_auto(FileSettings) settings = { 0 };
    if ((options->commit && !set_commit(run, store_clone(import->store), options->commit, error)) ||
        (options->date && !set_date(run, options->date, error)) ||
        !options_load_file_settings(options, &settings, error))
        return false;
    ResultSet *results = file_settings_parse(&settings, text, path, error);
    if (!results)
        return false;
    for (unsigned i = 0; i < results->warnings->len; i++)
        log_warning("%s: %s", path, (const char *)results->warnings->pdata[i]);
    policy_apply(&settings.policy, results);
    run->imported = true;
    stored_run_add_suite(run, options->suites ? options->suites[0] : NULL, results);
    take_run(run, import);
    return true;
}

static bool read_file(Import *import, const char *path, GError **error)
{
    g_autoptr(GString) text = text_read_file(strcmp(path, "-") == 0 ? "/dev/stdin" : path, error);
    if (!text || !(is_action_history(text->str) ? read_history : read_results)(import, text, path, error))
        return false;
    return !(import->has_history && import->has_results) ||
           input_error(error, "import histories and result files in separate calls");
}

bool baseline_import(Store *store, const Options *options, GError **error)
{
    if (g_strv_length(options->arguments) < 3)
        return input_error(error, "name the baseline and the file, like 'benchbot baseline import main results.json'");
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(entry_free);
    Import import = { .store = store, .options = options, .name = options->arguments[1], .entries = entries };
    for (char **path = options->arguments + 2; *path; path++)
        if (!read_file(&import, *path, error))
            return false;

    unsigned added = 0;
    if (!store_import(store, import.name, entries, import.has_results && !options->date, &added, error))
        return false;
    g_autoptr(GString) summary = g_string_new(options->dry_run ? "Would import" : "Imported");
    g_string_append_printf(summary, " %u run%s as '%s' into %s", added, added == 1 ? "" : "s", import.name,
                           store_place(store));
    if (added < entries->len)
        g_string_append_printf(summary, "; %u already there", entries->len - added);
    return output_text("-", g_string_append(summary, ".\n")->str, error);
}
