#include "bot/measure/launch.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bot/build/script.h"
#include "bot/measure/methods/method.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "bot/shell.h"
#include "report/formats/several_files.h"
#include "report/util/text.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(glob_t, globfree)

void launch_clear(Launch *launch)
{
    result_set_free(launch->results);
    g_free(launch->error);
    g_free(launch->output);
    g_clear_pointer(&launch->trace, file_trace_free);
    *launch = (Launch){ 0 };
}

bool launch_was_slowed(const Launch *launch)
{
    static const double pause_s = 20e-6; /* for each call, as seen on a virtual machine with two cores */
    return launch->trace && (double)launch->trace->calls * pause_s > 0.01 * launch->seconds;
}

static void find_output_files(glob_t *found, const Suite *suite, const char *directory)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *c = directory; !g_path_is_absolute(suite->output) && *c; c++)
        g_string_append_printf(pattern, "%s%c%s", strchr("\\*?[{", *c) ? "\\" : "", *c, c[1] ? "" : "/");
    g_string_append(pattern, suite->output);
    glob(pattern->str, GLOB_BRACE, NULL, found);
}

/* A path that is absolute or holds ".." says outright where it leads, and names one file. */
static bool escapes_through_link(const char *path, const Suite *suite, const char *root)
{
    g_autofree char *folder = g_path_get_dirname(path), *real = realpath(folder, NULL);
    g_autofree char *spelled = g_canonicalize_filename(folder, NULL);
    bool is_inside = real && (g_str_equal(real, root) || path_below(real, root));
    return !is_inside && !g_path_is_absolute(suite->output) && g_strcmp0(real, spelled) != 0;
}

/* So that a file from the commit, the build or an earlier launch is never read as this launch's. Returns why that
 * cannot be done, or NULL. */
static char *remove_output_files(const Suite *suite, const Script *script)
{
    g_auto(glob_t) found = { 0 };
    find_output_files(&found, suite, script->directory);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        if (escapes_through_link(path, suite, script->root))
            return g_strdup_printf("the output '%s' leads out of the checkout through a link, where benchbot deletes "
                                   "nothing; have the suite write it inside the checkout",
                                   suite->output);
        if (unlink(path) != 0)
            return g_strdup_printf("an old '%s' is in the way, and cannot be removed", suite->output);
    }
    return NULL;
}

static const Format *read_text(const GString *text, const char *origin, const LaunchPlan *plan, const Script *script,
                               ResultSet *results, GError **error)
{
    ReadSettings settings = suite_read_settings(plan->suite, script->root);
    settings.known_names = plan->known_names;
    return format_read(text, origin, &settings, results, error);
}

static const Format *read_output_files(const LaunchPlan *plan, const Script *script, ResultSet *results, GError **error)
{
    const Suite *suite = plan->suite;
    g_auto(glob_t) found = { 0 };
    find_output_files(&found, suite, script->directory);
    const Format *format = NULL;
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)result_set_free);
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autoptr(GString) text = text_read_file(path, error);
        const char *origin = g_str_has_prefix(path, script->root) ? path + strlen(script->root) + 1 : path;
        g_ptr_array_add(sets, result_set_new());
        g_ptr_array_add(origins, (char *)origin);
        format = text ? read_text(text, origin, plan, script, sets->pdata[sets->len - 1], error) : NULL;
        if (!format)
            return NULL;
    }
    if (!format)
        input_error(error, "the suite did not write '%s'; check its 'output'", suite->output);
    return format && files_join(sets, origins, results, error) ? format : NULL;
}

static const Format *read_usage(const Suite *suite, const ChildResult *outcome, ResultSet *results, GError **error)
{
    const Reading readings[] = {
        { .unit = "ns", .samples = &outcome->wall_ns },
        { .unit = "ns", .samples = &outcome->cpu_ns, .metric = METRIC_CPU_TIME, .secondary = true },
        { .unit = "B", .samples = &outcome->peak_bytes, .metric = METRIC_PEAK_MEMORY, .secondary = true },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(readings); i++) {
        Reading reading = readings[i];
        reading.name = reading.group = suite->name;
        reading.sample_count = 1;
        if (!result_set_add(results, &reading, error))
            return NULL;
    }
    return format_find(FORMAT_COMMAND);
}

static const Format *read_count(const LaunchPlan *plan, const ChildResult *outcome, ResultSet *results, GError **error)
{
    const Suite *suite = plan->suite;
    const char *name = method_names[plan->style.method];
    double count = g_ascii_strtod(outcome->out->str, NULL);
    if (!(count > 0) && !outcome->failure)
        input_error(error, "no %s were counted", name);
    Reading reading = { .name = suite->name, .group = suite->name, .unit = name, .samples = &count, .sample_count = 1 };
    return count > 0 && result_set_add(results, &reading, error) ? format_find(FORMAT_COMMAND) : NULL;
}

static char *command_of(const LaunchStyle *style)
{
    const char *counter = methods[style->method].counter;
    return counter ? shell_join((char *[]){ (char *)"exec", (char *)"/bin/sh", (char *)"-c", (char *)counter,
                                            (char *)"sh", (char *)style->command, NULL })
                   : g_strdup(style->command);
}

static bool has_failed_benchmark(const ResultSet *results)
{
    for (unsigned i = 0; i < results->results->len; i++)
        if (((const Result *)results->results->pdata[i])->status == STATUS_FAILED)
            return true;
    return false;
}

static Launch read_launch(const LaunchPlan *plan, Script *script)
{
    const Suite *suite = plan->suite;
    ChildResult *outcome = &script->result;
    Launch launch = { .output = g_steal_pointer(&outcome->tail),
                      .busy_threads = outcome->busy_threads,
                      .exited = outcome->exited,
                      .status = outcome->status,
                      .seconds = outcome->wall_ns / 1e9,
                      .peak_bytes = plan->style.is_only_timed ? 0 : outcome->peak_bytes,
                      .trace = g_steal_pointer(&outcome->trace) };
    g_autoptr(ResultSet) results = result_set_new();
    g_autoptr(GError) error = NULL;
    if (outcome->exited && methods[plan->style.method].counter)
        launch.format = read_count(plan, outcome, results, &error);
    else if (outcome->exited && plan->style.is_only_timed)
        launch.format = read_usage(suite, outcome, results, &error);
    else if (outcome->exited && suite->output)
        launch.format = read_output_files(plan, script, results, &error);
    else if (outcome->exited)
        launch.format = read_text(outcome->out, "the suite's output", plan, script, results, &error);

    /* Harnesses such as go test exit with an error when one benchmark fails. The others' results still count. */
    if (outcome->failure && !(launch.format && has_failed_benchmark(results)))
        launch.error = script_failure(script, suite, "suite");
    else if (error)
        launch.error = g_strdup(error->message);
    else
        launch.results = g_steal_pointer(&results);
    if (launch.results)
        launch.results->exit_status = outcome->status;
    return launch;
}

static void launch_at_once(const LaunchPlan *plan, const Build *const *builds, Launch *launches, unsigned count)
{
    const Suite *suite = plan->suite;
    Script scripts[MAX_CHILDREN];
    g_autofree char *command = command_of(&plan->style);
    g_autofree char *obstacle = NULL;
    for (unsigned i = 0; i < count; i++) {
        script_init(&scripts[i], builds[i], suite, plan->filter, SCRIPT_LAUNCHES, command);
        ChildSpec *spec = &scripts[i].spec;
        spec->timeout_s = plan->style.timeout_s * count;
        spec->env = g_environ_setenv(spec->env, "BENCHBOT_LENGTH", plan->style.length ? plan->style.length : "", true);
        spec->has_exact_peak = true;
        spec->pinned = plan->cpu != CPU_ANY;
        spec->cpu = plan->cpu;
        spec->keep_stdout = methods[plan->style.method].counter || (!suite->output && !plan->style.is_only_timed);
        spec->count_threads = plan->count_threads;
        spec->watch = plan->watch;
        if (suite->output && !obstacle)
            obstacle = remove_output_files(suite, &scripts[i]);
    }
    if (!obstacle)
        scripts_run(scripts, count);
    for (unsigned i = 0; i < count; i++) {
        if (!obstacle)
            launches[i] = read_launch(plan, &scripts[i]);
        else
            launches[i].error = g_strdup(obstacle);
        script_clear(&scripts[i]);
    }
}

/* Being watched may be what made it fail, as it would sudo, or run out of time. */
static void retry_unwatched(const LaunchPlan *plan, const Build *build, Launch *launch)
{
    bool was_too_slow = !launch->exited && launch->seconds >= 0.9 * plan->style.timeout_s && launch_was_slowed(launch);
    if (!launch->error || !launch->trace || !(launch->status != 0 || was_too_slow) || interrupt_pending())
        return;
    LaunchPlan unwatched = *plan;
    unwatched.watch = WATCH_NOTHING;
    launch_clear(launch);
    launch_at_once(&unwatched, &build, launch, 1);
    launch->failed_when_watched = !launch->error;
}

void launch_builds(const LaunchPlan *plan, const Build *const *builds, Launch *launches, unsigned count)
{
    unsigned at_once = plan->at_once ? count : 1;
    for (unsigned i = 0; i < count && !interrupt_pending(); i += at_once) {
        launch_at_once(plan, builds + i, launches + i, at_once);
        retry_unwatched(plan, builds[i], &launches[i]);
    }
}
