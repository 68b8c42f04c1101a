#include "bot/explain/profiler.h"

#include <math.h>
#include <sched.h>
#include <string.h>

#include "assets/sampler_cjs.h"
#include "assets/sitecustomize_py.h"
#include "bot/build/program.h"
#include "bot/build/script.h"
#include "bot/explain/definitions.h"
#include "bot/explain/perf_data.h"
#include "bot/explain/perf_record.h"
#include "bot/explain/stacks.h"
#include "bot/measure/launch.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "report/compare/explanation.h"
#include "report/util/text.h"

struct Profiler {
    const Suite *suite;
    const SuiteMeasurements *measured;
    const Harness *harness;
    UsedCode code;
    Runtime runtime;
    char *folder;    /* for the samplers, and below it for each side's samples */
    double launch_s; /* of one side, as far as is known; it sets perf's frequency */
    bool lengthens;  /* the launches of the present benchmark */
    double shift;    /* the sum over their rounds of the logarithm of the change that they showed */
    Symbols *symbols;
    GHashTable *names;
    PerfRecord perf;
};

/* A program of the project's own counts before an interpreter, which may only start it. */
static Runtime runtime_of_files(const UsedCode *code)
{
    if (!code->used[SIDE_HEAD])
        return RUNTIME_NATIVE;
    bool has_python = false, has_node = false, has_native = false, has_go = false;
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(code->used[SIDE_HEAD], NULL);
    for (char **path = paths; *path; path++) {
        bool is_own = path_below(*path, code->builds[SIDE_HEAD]->root) && !strstr(*path, "/site-packages/") &&
                      !strstr(*path, "/node_modules/");
        bool is_python = g_regex_match_simple("/python3[\\d.]*$", *path, G_REGEX_RAW, 0);
        has_python |= is_python;
        has_node |= g_regex_match_simple("/node(js)?$", *path, G_REGEX_RAW, 0);
        has_native |= is_own && !is_python && is_program(*path);
        has_go |= (is_own && program_holds(*path, ".go.buildinfo", "Go")) || g_str_has_suffix(*path, "/bin/go");
    }
    return has_go       ? RUNTIME_GO
           : has_native ? RUNTIME_NATIVE
           : has_python ? RUNTIME_PYTHON
           : has_node   ? RUNTIME_NODE
                        : RUNTIME_UNKNOWN;
}

static bool uses_perf(const Profiler *profiler)
{
    return !profiler->suite->profile && (profiler->runtime == RUNTIME_NATIVE || profiler->runtime == RUNTIME_GO);
}

/* Runs a command of ours, or the suite's `profile`, in that side's checkout. NULL when it fails. */
static GString *output_of(const Profiler *profiler, SideIndex side, const char *filter, const char *command,
                          GError **error)
{
    g_auto(Script) script = { 0 };
    script_init(&script, profiler->code.builds[side], profiler->suite, filter, SCRIPT_LAUNCHES, command);
    script.spec.timeout_s = profiler->suite->timeout_s;
    script.spec.keep_stdout = true;
    scripts_run(&script, 1);
    if (!script.result.failure)
        return g_steal_pointer(&script.result.out);
    job_error(error, "%s %s", profiler->suite->profile ? "its 'profile'" : "perf", script.result.failure);
    return NULL;
}

/* Settles on the largest buffer that the kernel allows. */
static bool check_perf(Profiler *profiler, GError **error)
{
    profiler->perf = perf_record_new(profiler->runtime == RUNTIME_GO);
    do {
        g_autofree char *probe = perf_record_probe(&profiler->perf, profiler->folder);
        g_autoptr(GString) out = output_of(profiler, SIDE_HEAD, NULL, probe, NULL);
        if (out)
            return true;
    } while (perf_record_shrink(&profiler->perf) && !interrupt_pending());
    return job_error(
        error,
        "To see which functions the time went to, install perf (linux-perf on Debian, linux-tools-generic on "
        "Ubuntu) and run 'sudo sysctl kernel.perf_event_paranoid=2'. A container must also allow perf_event_open.");
}

static bool write_sampler(const Profiler *profiler, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(profiler->folder, name, NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

Profiler *profiler_new(const Suite *suite, const SuiteMeasurements *measured, const Harness *harness,
                       const UsedCode *code, GError **error)
{
    Runtime runtime = runtime_of_files(code);
    /* Output in a harness's format need not come from that harness. */
    if (harness && (runtime != RUNTIME_UNKNOWN || harness->profiling.runtime == RUNTIME_OTHER))
        runtime = harness->profiling.runtime;
    if (!suite->profile && runtime == RUNTIME_OTHER)
        job_error(error, "To see which functions the time went to, give the suite '%s' a 'profile' command.",
                  suite->name);
    if (!suite->profile && (runtime == RUNTIME_UNKNOWN || runtime == RUNTIME_OTHER))
        return NULL;
    Profiler *profiler = g_new(Profiler, 1);
    *profiler = (Profiler){ suite,
                            measured,
                            harness,
                            *code,
                            runtime,
                            temp_path("profiles-XXXXXX"),
                            measured->details->round_s / 4,
                            .symbols = symbols_new(),
                            .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };
    g_mkdtemp(profiler->folder);
    if (write_sampler(profiler, "sitecustomize.py", asset_sitecustomize_py, error) &&
        write_sampler(profiler, "sampler.cjs", asset_sampler_cjs, error) &&
        (!uses_perf(profiler) || check_perf(profiler, error)))
        return profiler;
    profiler_free(profiler);
    return NULL;
}

void profiler_free(Profiler *profiler)
{
    folder_remove(profiler->folder);
    g_free(profiler->folder);
    symbols_free(profiler->symbols);
    g_hash_table_unref(profiler->names);
    g_free(profiler);
}

static char *longer_command(const Profiler *profiler)
{
    char *command = g_strdup(profiler->suite->run);
    const Profiling *profiling = profiler->harness && profiler->lengthens ? &profiler->harness->profiling : NULL;
    for (size_t i = 0; profiling && i < G_N_ELEMENTS(profiling->longer) && profiling->longer[i].pattern; i++) {
        g_autoptr(GRegex) brief = g_regex_new(profiling->longer[i].pattern, G_REGEX_RAW, 0, NULL);
        text_replace(&command,
                     g_regex_replace_literal(brief, command, -1, 0, profiling->longer[i].replacement, 0, NULL));
    }
    return command;
}

/* The same text serves both sides, and writes each one's samples into a folder that is named after its checkout. */
static char *sampled_command(const Profiler *profiler, const Row *row)
{
    g_autofree char *longer = longer_command(profiler), *run = g_shell_quote(longer);
    g_autofree char *folder = g_shell_quote(profiler->folder), *name = g_shell_quote(row->name);
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "tools=%s; export BENCHBOT_SAMPLES=\"$tools/${BENCHBOT_ROOT##*/}\"; mkdir -p \"$BENCHBOT_SAMPLES\"; ",
        folder);
    if (profiler->runtime == RUNTIME_PYTHON)
        g_string_append_printf(text,
                               "export BENCHBOT_PROFILED=%s PYTHONPATH=\"$tools${PYTHONPATH:+:$PYTHONPATH}\" "
                               "PYTEST_PLUGINS=\"sitecustomize${PYTEST_PLUGINS:+,$PYTEST_PLUGINS}\"; exec",
                               name);
    else if (profiler->runtime == RUNTIME_NODE)
        g_string_append(text, "export NODE_OPTIONS=\"--require=\\\"$tools/sampler.cjs\\\" $NODE_OPTIONS\"; exec");
    /* `go test` would strip its program, and remove it before the samples are read. */
    else if (profiler->runtime == RUNTIME_GO)
        g_string_append(text, "export GOTMPDIR=\"$BENCHBOT_SAMPLES\" GOFLAGS=\"-work -ldflags=-s=false $GOFLAGS\"; ");
    if (uses_perf(profiler)) {
        g_autofree char *perf =
            perf_record_command(&profiler->perf, profiler->launch_s, "\"$BENCHBOT_SAMPLES/perf.data\"");
        g_string_append_printf(text, "exec %s", perf);
    }
    g_string_append_printf(text, " /bin/sh -c %s", run);
    return g_string_free(text, false);
}

/* Samples of other benchmarks would pass for its own. */
static bool check_launch(const Launch *launch, const Row *row, GError **error)
{
    if (!launch->results)
        return job_error(error, "under the sampler, %s", launch->error ? launch->error : "it was interrupted");
    for (unsigned i = 0; i < launch->results->results->len; i++) {
        const Result *result = launch->results->results->pdata[i];
        if (result->status == STATUS_OK && !g_str_equal(result->name, row->name))
            return job_error(error, "a launch cannot be limited to one benchmark; pass BENCHBOT_FILTER to the harness");
    }
    return true;
}

static bool launch_sampled(Profiler *profiler, const Row *row, const char *filter, GError **error)
{
    g_autofree char *command = sampled_command(profiler, row);
    g_autoptr(GHashTable) known_names = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(known_names, row->name);
    Suite suite = *profiler->suite;
    suite.run = command;
    /* Noise slows some functions more than others, so where the sides can meet the same noise they should. */
    bool shares_cpu = g_strcmp0(profiler->measured->details->method, method_names[METHOD_TOGETHER]) == 0;
    unsigned cpu = shares_cpu && suite.cpu == CPU_ANY ? (unsigned)MAX(0, sched_getcpu()) : suite.cpu;
    LaunchPlan plan = { &suite, filter, known_names, .at_once = shares_cpu, .cpu = cpu };
    Launch launches[SIDE_COUNT] = { 0 };
    launch_builds(&plan, profiler->code.builds, launches, SIDE_COUNT);
    bool ran = check_launch(&launches[SIDE_BASE], row, error) && check_launch(&launches[SIDE_HEAD], row, error);
    const Measurement *measurement = suite_measurement_of(profiler->measured, row);
    if (ran)
        profiler->shift += log(measurement_value_in(measurement, launches[SIDE_HEAD].results) /
                               measurement_value_in(measurement, launches[SIDE_BASE].results));
    profiler->launch_s = fmax(launches[SIDE_BASE].seconds, launches[SIDE_HEAD].seconds);
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        launch_clear(&launches[side]);
    return ran;
}

static bool read_side(const Profiler *profiler, Profile *profile, SideIndex side, const char *filter, GError **error)
{
    const char *root = profiler->code.builds[side]->root, *own = profiler->suite->profile;
    g_autofree char *folder = g_strconcat(profiler->folder, strrchr(root, '/'), NULL), *quoted = g_shell_quote(folder);
    g_autofree char *command = g_strdup_printf(
        uses_perf(profiler) ? "perf script -F ip,sym,symoff,dso --no-inline --no-demangle -i %s/perf.data"
                            : "find %s -name '*.folded' -exec cat {} +",
        quoted);
    g_autofree char *recording = g_build_filename(folder, "perf.data", NULL);
    perf_data_mend(recording);
    g_autoptr(GString) text = output_of(profiler, side, filter, own ? own : command, error);
    StackReading reading = { profile, side, root, profiler->code.changed,
                             profiler->harness && !own ? profiler->harness->profiling.timing_frame : NULL };
    if (text && uses_perf(profiler))
        stacks_read_perf(&reading, text->str, profiler->symbols, profiler->names);
    else if (text)
        stacks_read_folded(&reading, text->str);
    folder_remove(folder);
    return text &&
           (profile->totals[side][profile->rounds] > 0 ||
            job_error(error, own ? "its 'profile' printed no line like 'main;parse 12'" : "no sample was taken"));
}

/* A longer launch can dilute a change that lies in a benchmark's set-up. Only a large one shows in so few rounds. */
static bool lost_the_change(const Profiler *profiler, const Profile *profile, const Row *row)
{
    static const double large_change = 0.25;
    double measured = log1p(row->change);
    return profiler->lengthens && profile->rounds == 2 && fabs(measured) > large_change &&
           profiler->shift / 2 / measured < 1.0 / 3;
}

Profile *profiler_run(Profiler *profiler, const Row *row, double allowed_s, GError **error)
{
    g_autofree char *filter = harness_select_one(profiler->harness, row->selector ? row->selector : row->name);
    g_autoptr(Profile) profile = profile_new();
    g_autoptr(GTimer) timer = g_timer_new();
    profiler->lengthens = !profiler->suite->profile;
    profiler->shift = 0;
    for (bool is_done = false; !is_done;) {
        if ((!profiler->suite->profile && !launch_sampled(profiler, row, filter, error)) ||
            !read_side(profiler, profile, SIDE_BASE, filter, error) ||
            !read_side(profiler, profile, SIDE_HEAD, filter, error))
            return NULL;
        profile->rounds++;
        if (lost_the_change(profiler, profile, row)) {
            profile_free(profile);
            profile = profile_new();
            profiler->lengthens = false;
            continue;
        }
        double after_next_s = g_timer_elapsed(timer, NULL) * (profile->rounds + 1) / profile->rounds;
        is_done = profile->rounds == MOST_PROFILE_ROUNDS || after_next_s > allowed_s || interrupt_pending() ||
                  profile_is_enough(profile, row);
    }
    const char *const roots[] = { profiler->code.builds[SIDE_BASE]->root, profiler->code.builds[SIDE_HEAD]->root };
    definitions_find(profile, roots, profiler->code.changed);
    return g_steal_pointer(&profile);
}
