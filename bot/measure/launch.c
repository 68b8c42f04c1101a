#include "bot/measure/launch.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "bot/process/environment.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "bot/secrets.h"
#include "report/util/text.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(glob_t, globfree)

void launch_clear(Launch *launch)
{
    result_set_free(launch->results);
    g_free(launch->error);
    g_free(launch->output);
    *launch = (Launch){ 0 };
}

/* A Process, and the strings that it points to. */
typedef struct {
    const char *argv[4];
    const char *root;
    char *directory;
    char **env;
} Script;

static void script_clear(Script *script)
{
    g_free(script->directory);
    g_strfreev(script->env);
}

static Process script_init(Script *script, const Site *site, const Suite *suite, SideIndex side, const char *flags,
                           const char *command)
{
    const char *filter = site->config->filter_text;
    *script = (Script){ .argv = { "/bin/sh", flags, command }, .root = site->checkouts->roots[side] };
    script->directory = g_canonicalize_filename(suite->dir ? suite->dir : ".", script->root);
    script->env = environment_new(script->directory, suite->env);
    script->env = g_environ_setenv(script->env, "BENCHBOT_ROOT", script->root, true);
    script->env = g_environ_setenv(script->env, "BENCHBOT_FILTER", filter ? filter : "", true);
    return (Process){ .argv = script->argv, .directory = script->directory, .env = script->env };
}

static void run_scripts(const Site *site, const Script *scripts, const Process *processes, Outcome *outcomes,
                        unsigned count)
{
    gint64 start_us = g_get_real_time();
    workshop_run(site->workshop, processes, outcomes, count);
    /* The other suites need the room. */
    for (unsigned i = 0; i < count; i++) {
        if (folder_relieve_full_disk(scripts[i].root, start_us)) {
            g_free(outcomes[i].failure);
            outcomes[i].failure = g_strdup("filled the disk");
            outcomes[i].exited = false;
        }
    }
}

static char *describe_failure(const char *what, const Script *script, const Suite *suite, const Outcome *outcome)
{
    if (suite->dir && !g_file_test(script->directory, G_FILE_TEST_IS_DIR))
        return g_strdup_printf("the folder '%s' does not exist; check the suite's 'dir'", suite->dir);
    return g_strdup_printf("the %s %s", what, outcome->failure);
}

Launch launch_build(const Site *site, const Suite *suite, const char *command, SideIndex side)
{
    Script script;
    /* Without -e, a build of several lines would pass when only its last line does. */
    Process process = script_init(&script, site, suite, side, "-ec", command);
    process.timeout_s = site->config->build_timeout_s;
    g_auto(Outcome) outcome = { 0 };
    run_scripts(site, &script, &process, &outcome, 1);
    Launch launch = { .error = outcome.failure ? describe_failure("build", &script, suite, &outcome) : NULL,
                      .output = g_steal_pointer(&outcome.tail) };
    script_clear(&script);
    return launch;
}

static void find_output_files(glob_t *found, const Suite *suite, const char *directory)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *c = directory; !g_path_is_absolute(suite->output) && *c; c++)
        g_string_append_printf(pattern, "%s%c%s", strchr("\\*?[{", *c) ? "\\" : "", *c, c[1] ? "" : "/");
    g_string_append(pattern, suite->output);
    glob(pattern->str, GLOB_BRACE, NULL, found);
}

/* So that a file from the commit, the build or an earlier launch is never read as this launch's. */
static bool remove_output_files(const Suite *suite, const char *directory)
{
    g_auto(glob_t) found = { 0 };
    find_output_files(&found, suite, directory);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (g_file_test(found.gl_pathv[i], G_FILE_TEST_IS_REGULAR) && unlink(found.gl_pathv[i]) != 0)
            return false;
    return true;
}

static const Format *read_text(GString *text, const char *origin, const Suite *suite, const Script *script,
                               ResultSet *results, GError **error)
{
    secret_redact_in_place(text);
    ReadSettings settings = suite_read_settings(suite, script->root);
    return format_read(text, origin, &settings, results, error);
}

static const Format *read_output_files(const Suite *suite, const Script *script, ResultSet *results, GError **error)
{
    g_auto(glob_t) found = { 0 };
    find_output_files(&found, suite, script->directory);
    const Format *format = NULL;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autoptr(GString) text = text_read_file(path, error);
        const char *origin = g_str_has_prefix(path, script->root) ? path + strlen(script->root) + 1 : path;
        format = text ? read_text(text, origin, suite, script, results, error) : NULL;
        if (!format)
            return NULL;
    }
    if (!format)
        input_error(error, "the suite did not write '%s'; check its 'output'", suite->output);
    return format;
}

static const Format *read_usage(const Suite *suite, const Outcome *outcome, ResultSet *results, GError **error)
{
    const Reading readings[] = {
        { .unit = "ns", .samples = &outcome->wall_ns },
        { .unit = "ns", .samples = &outcome->cpu_ns, .metric = METRIC_CPU_TIME, .secondary = true },
        { .unit = "B", .samples = &outcome->peak_bytes, .metric = "peak_memory", .secondary = true },
    };
    g_autofree char *name = secret_redact(suite->name);
    for (size_t i = 0; i < G_N_ELEMENTS(readings); i++) {
        Reading reading = readings[i];
        reading.name = reading.group = name;
        reading.sample_count = 1;
        if (!result_set_add(results, &reading, error))
            return NULL;
    }
    return format_find(FORMAT_COMMAND);
}

static bool times_the_command(const Suite *suite)
{
    return g_strcmp0(suite->format, FORMAT_COMMAND) == 0;
}

static bool has_failed_benchmark(const ResultSet *results)
{
    for (unsigned i = 0; i < results->results->len; i++)
        if (((const Result *)results->results->pdata[i])->status == STATUS_FAILED)
            return true;
    return false;
}

static Launch read_launch(const Suite *suite, const Script *script, Outcome *outcome)
{
    Launch launch = { .output = g_steal_pointer(&outcome->tail), .busy_threads = outcome->busy_threads };
    g_autoptr(ResultSet) results = result_set_new();
    g_autoptr(GError) error = NULL;
    if (outcome->exited && times_the_command(suite))
        launch.format = read_usage(suite, outcome, results, &error);
    else if (outcome->exited && suite->output)
        launch.format = read_output_files(suite, script, results, &error);
    else if (outcome->exited)
        launch.format = read_text(outcome->out, "the suite's output", suite, script, results, &error);

    /* Harnesses such as go test exit with an error when one benchmark fails. The others' results still count. */
    if (outcome->failure && !(launch.format && has_failed_benchmark(results)))
        launch.error = describe_failure("suite", script, suite, outcome);
    else if (error)
        launch.error = g_strdup(error->message);
    else
        launch.results = g_steal_pointer(&results);
    return launch;
}

/* Launches `count` sides at once. */
static void launch_sides(const Site *site, const Suite *suite, const RoundPlan *plan, const SideIndex *sides,
                         unsigned count, Launch *launches)
{
    Script scripts[SIDE_COUNT];
    Process processes[SIDE_COUNT] = { 0 };
    Outcome outcomes[SIDE_COUNT];
    bool fresh = true;
    for (unsigned i = 0; i < count; i++) {
        processes[i] = script_init(&scripts[i], site, suite, sides[i], "-c", suite->run);
        processes[i].timeout_s = suite->timeout_s * count;
        processes[i].pinned = plan->cpu != CPU_ANY;
        processes[i].cpu = plan->cpu;
        processes[i].keep_stdout = !suite->output && !times_the_command(suite);
        processes[i].count_threads = plan->count_threads;
        fresh &= !suite->output || remove_output_files(suite, scripts[i].directory);
    }
    if (fresh)
        run_scripts(site, scripts, processes, outcomes, count);
    for (unsigned i = 0; i < count; i++) {
        if (fresh) {
            launches[sides[i]] = read_launch(suite, &scripts[i], &outcomes[i]);
            outcome_clear(&outcomes[i]);
        } else {
            launches[sides[i]].error =
                g_strdup_printf("an old '%s' is in the way, and cannot be removed", suite->output);
        }
        script_clear(&scripts[i]);
    }
}

void launch_round(const Site *site, const Suite *suite, const RoundPlan *plan, Launch launches[SIDE_COUNT])
{
    unsigned at_once = plan->together ? plan->side_count : 1;
    for (unsigned i = 0; i < plan->side_count && !interrupt_pending(); i += at_once)
        launch_sides(site, suite, plan, plan->order + i, at_once, launches);
}
