#include "bot/explain/profiler.h"

#include <math.h>
#include <string.h>

#include "bot/build/program.h"
#include "bot/build/script.h"
#include "bot/explain/definitions.h"
#include "bot/explain/perf_data.h"
#include "bot/explain/perf_record.h"
#include "bot/explain/stacks.h"
#include "bot/harness/harness.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "report/compare/batches.h"
#include "report/compare/explanation.h"
#include "report/util/text.h"

struct Profiler {
    const Suite *suite;
    const SuiteMeasurements *measured;
    const Harness *harness;
    UsedCode code;
    Runtime runtime;
    char *folder; /* for each side's samples */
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

/* Runs a command of ours in that side's checkout. NULL when it fails. */
static GString *output_of(const Profiler *profiler, SideIndex side, const char *command, GError **error)
{
    g_auto(Script) script = { 0 };
    script_init(&script, profiler->code.builds[side], profiler->suite, NULL, SCRIPT_LAUNCHES, command);
    script.spec.timeout_s = profiler->suite->timeout_s;
    script.spec.keep_stdout = true;
    scripts_run(&script, 1);
    if (!script.result.failure)
        return g_steal_pointer(&script.result.out);
    job_error(error, "reading the samples %s", script.result.failure);
    return NULL;
}

/* Settles on the largest buffer that the kernel allows. */
static bool check_perf(Profiler *profiler, GError **error)
{
    profiler->perf = perf_record_new(profiler->runtime == RUNTIME_GO);
    do {
        g_autofree char *probe = perf_record_probe(&profiler->perf, profiler->folder);
        g_autoptr(GString) out = output_of(profiler, SIDE_HEAD, probe, NULL);
        if (out)
            return true;
    } while (perf_record_shrink(&profiler->perf) && !interrupt_pending());
    return job_error(
        error,
        "To see which functions the time went to, install perf (linux-perf on Debian, linux-tools-generic on "
        "Ubuntu) and run 'sudo sysctl kernel.perf_event_paranoid=2'. A container must also allow perf_event_open.");
}

Profiler *profiler_new(const Suite *suite, const SuiteMeasurements *measured, const UsedCode *code, GError **error)
{
    const Harness *harness = suite->service ? NULL : harness_find(measured->launches.harness);
    Runtime runtime = runtime_of_files(code);
    /* Output in a harness's format need not come from that harness. */
    if (harness && (runtime != RUNTIME_UNKNOWN || harness->runtime == RUNTIME_OTHER))
        runtime = harness->runtime;
    if (!suite->profile && runtime == RUNTIME_OTHER)
        job_error(error, "To see which functions the time went to, give the suite '%s' a 'profile' command.",
                  suite->name);
    if (!suite->profile && (runtime == RUNTIME_UNKNOWN || runtime == RUNTIME_OTHER))
        return NULL;
    Profiler *profiler = g_new(Profiler, 1);
    *profiler = (Profiler){ suite,
                            measured,
                            suite->profile ? NULL : harness,
                            *code,
                            runtime,
                            temp_path("profiles-XXXXXX"),
                            symbols_new(),
                            .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };
    g_mkdtemp(profiler->folder);
    if (!uses_perf(profiler) || check_perf(profiler, error))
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

/* Shell text that gives each side a folder for its samples, named after its checkout. */
static GString *start_command(const Profiler *profiler)
{
    g_autofree char *folder = g_shell_quote(profiler->folder);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "export BENCHBOT_SAMPLES=%s/\"${BENCHBOT_ROOT##*/}\"; mkdir -p \"$BENCHBOT_SAMPLES\"; ",
                    folder);
    return text;
}

/* Has the programs that follow in `text` sample themselves, or be fit for perf. */
static void add_hooks(const Profiler *profiler, const Row *row, GString *text)
{
    g_autofree char *benchmark = row_without_variant(row, row->name),
                    *former = row_without_variant(row, row->former_name);
    g_autofree char *both = g_strjoin("\n", benchmark, former, NULL), *name = g_shell_quote(both);
    if (profiler->runtime == RUNTIME_PYTHON)
        g_string_append_printf(text,
                               "export BENCHBOT_PROFILED=%s PYTHONPATH=\"$BENCHBOT_HOOKS${PYTHONPATH:+:$PYTHONPATH}\" "
                               "PYTEST_PLUGINS=\"sitecustomize${PYTEST_PLUGINS:+,$PYTEST_PLUGINS}\"; ",
                               name);
    else if (profiler->runtime == RUNTIME_NODE)
        g_string_append(text, "export NODE_OPTIONS=\"--require=\\\"$BENCHBOT_HOOKS/sampler.cjs\\\" $NODE_OPTIONS\"; ");
    /* `go test` would strip its program, and remove it before the samples are read. */
    else if (profiler->runtime == RUNTIME_GO)
        g_string_append(text, "export GOTMPDIR=\"$BENCHBOT_SAMPLES\" GOFLAGS=\"-work -ldflags=-s=false $GOFLAGS\"; ");
}

/* NULL when the suite has no service. */
static char *sampled_service(const Profiler *profiler, const Row *row)
{
    const Suite *suite = profiler->suite;
    if (!suite->service || suite->profile)
        return g_strdup(suite->service);
    GString *text = start_command(profiler);
    add_hooks(profiler, row, text);
    g_string_append_printf(text, "export BENCHBOT_SAMPLES_WHILE=\"$BENCHBOT_SAMPLES/loading\"\n%s", suite->service);
    return g_string_free(text, false);
}

/* The same text serves both sides. A server is sampled only under load: perf joins it, and a hook waits for a file. */
static char *sampled_command(const Profiler *profiler, const Row *row, double launch_s)
{
    const Suite *suite = profiler->suite;
    g_autofree char *run = g_shell_quote(suite->profile ? suite->profile : suite->run);
    GString *text = start_command(profiler);
    if (suite->profile)
        g_string_append(text, "exec >\"$BENCHBOT_SAMPLES/own.folded\"; ");
    else if (!suite->service)
        add_hooks(profiler, row, text);
    g_autofree char *perf =
        perf_record_command(&profiler->perf, launch_s,
                            suite->service ? "\"$BENCHBOT_SAMPLES/perf.data\" -p $BENCHBOT_SERVICE_PIDS"
                                           : "\"$BENCHBOT_SAMPLES/perf.data\"");
    const char *wrapper = uses_perf(profiler)                 ? perf
                          : suite->service && !suite->profile ? "/bin/sh \"$BENCHBOT_HOOKS/sampled-load.sh\""
                                                              : "";
    g_string_append_printf(text, "exec %s /bin/sh -c %s", wrapper, run);
    return g_string_free(text, false);
}

static const char *why_no_samples(const Profiler *profiler)
{
    return profiler->suite->profile ? "its 'profile' printed no line like 'main;parse 12'"
           : profiler->runtime == RUNTIME_PYTHON
               ? "no sample was taken; a command must add to PYTHONPATH, and not replace it"
           : profiler->runtime == RUNTIME_NODE
               ? "no sample was taken; a command must add to NODE_OPTIONS, and not replace it"
               : "no sample was taken";
}

/* One benchmark's profile, as it grows. */
typedef struct {
    const Profiler *profiler;
    const Row *row;
    Profile *profile;
    double samples_per_s[SIDE_COUNT]; /* in the last round; 0 when that is not known */
    bool is_lengthened, lost_the_change;
    GError *error;
} Sampling;

static bool read_side(Sampling *sampling, SideIndex side)
{
    const Profiler *profiler = sampling->profiler;
    const char *root = profiler->code.builds[side]->root;
    g_autofree char *folder = g_strconcat(profiler->folder, strrchr(root, '/'), NULL), *quoted = g_shell_quote(folder);
    g_autofree char *command = g_strdup_printf(
        uses_perf(profiler) ? "perf script -F time,ip,sym,symoff,dso --no-inline --no-demangle -i %s/perf.data"
                            : "find %s -name '*.folded' -exec cat {} +",
        quoted);
    g_autofree char *recording = g_build_filename(folder, "perf.data", NULL);
    perf_data_mend(recording);
    g_autoptr(GString) text = output_of(profiler, side, command, &sampling->error);
    StackReading reading = { sampling->profile, side, root, profiler->code.changed,
                             profiler->harness ? profiler->harness->timing_frame : NULL };
    if (text && uses_perf(profiler))
        sampling->samples_per_s[side] = stacks_read_perf(&reading, text->str, profiler->symbols, profiler->names);
    else if (text)
        stacks_read_folded(&reading, text->str);
    folder_remove(folder);
    return text && (sampling->profile->totals[side][sampling->profile->rounds] > 0 ||
                    job_error(&sampling->error, "%s", why_no_samples(profiler)));
}

/* Samples of other benchmarks would pass for its own. */
static bool check_alone(Sampling *sampling, const SuiteMeasurements *sampled)
{
    const Suite *suite = sampling->profiler->suite;
    for (unsigned i = 0; i < sampled->measurements->len && !suite->profile && sampling->row->is_main; i++) {
        const Measurement *measurement = sampled->measurements->pdata[i];
        if (!g_str_equal(measurement->first->name, sampling->row->name) &&
            measurement->sides[SIDE_BASE].values->len + measurement->sides[SIDE_HEAD].values->len > 0)
            return job_error(
                &sampling->error,
                suite->service
                    ? "its load has several benchmarks; give each a suite of its own"
                    : "a launch cannot be limited to one benchmark; pass BENCHBOT_FILTER to the harness, with a 'filter-separator' if that takes a list");
    }
    return true;
}

/* A longer launch can dilute a change that lies in a benchmark's set-up. Only a large one shows in so few rounds. */
static bool lost_the_change(const SuiteMeasurements *sampled, const Row *row)
{
    static const double large_change = 0.25;
    const Measurement *again = suite_measurement_of(sampled, row);
    double measured = log1p(row->change);
    return again && fabs(measured) > large_change &&
           log(known_median(again->sides[SIDE_HEAD].values) / known_median(again->sides[SIDE_BASE].values)) / measured <
               1.0 / 3;
}

/* perf samples only a program that runs. Where the slower side gave fewer samples a second, it spent the difference
 * elsewhere, and that must not be spread over the functions that compute. */
static void add_waiting(Sampling *sampling)
{
    Profile *profile = sampling->profile;
    SideIndex slower = sampling->row->verdict == VERDICT_REGRESSED ? SIDE_HEAD : SIDE_BASE;
    double idleness = sampling->samples_per_s[!slower] / sampling->samples_per_s[slower] - 1;
    /* Two launches of one program differ by a few percent. */
    if (!isfinite(idleness) || idleness < 0.1)
        return;
    SampledFunction *waiting = profile_function(profile, FUNCTION_WAITING, NULL);
    profile_add(profile, slower, &waiting, 1, idleness * profile->totals[slower][profile->rounds]);
}

static bool read_round(const SuiteMeasurements *sampled, void *data)
{
    Sampling *sampling = data;
    if (!check_alone(sampling, sampled) || !read_side(sampling, SIDE_BASE) || !read_side(sampling, SIDE_HEAD))
        return false;
    if (!sampled->launches.shares_cpu && sampling->row->is_main)
        add_waiting(sampling);
    sampling->profile->rounds++;
    sampling->lost_the_change =
        sampling->is_lengthened && sampling->profile->rounds == 2 && lost_the_change(sampled, sampling->row);
    return !sampling->lost_the_change && !profile_is_enough(sampling->profile, sampling->row);
}

static void take_samples(Sampling *sampling, const Experiment *experiment)
{
    profile_free(sampling->profile);
    sampling->profile = profile_new();
    g_autoptr(Measurements) all = experiment_run(experiment);
    const SuiteDetails *details = ((const SuiteMeasurements *)all->suites->pdata[0])->details;
    const char *failure = details->head.error ? details->head.error : details->base.error;
    if (!sampling->error && (failure || sampling->profile->rounds == 0))
        job_error(&sampling->error, "under %s, %s",
                  sampling->profiler->suite->profile ? "its 'profile'" : "the sampler",
                  failure ? failure : "it was interrupted");
}

Profile *profiler_run(Profiler *profiler, Experiment *experiment, const Row *row, GError **error)
{
    const char *length = profiler->harness ? profiler->harness->profile_length : NULL;
    Sampling sampling = { profiler, row, .is_lengthened = length != NULL };
    ExperimentSuite *suite = experiment_add_rows(experiment, profiler->suite, profiler->measured, &row, 1);
    g_autofree char *command =
        sampled_command(profiler, row, batches_estimate_s(profiler->measured, &suite->benchmarks, 1) / SIDE_COUNT);
    /* Noise slows some functions more than others, so where the sides can meet the same noise they should. */
    bool shares_cpu =
        !profiler->suite->profile && g_str_equal(profiler->measured->details->method, method_names[METHOD_TOGETHER]);
    suite->style.method = shares_cpu ? METHOD_TOGETHER : METHOD_ALTERNATE;
    g_autofree char *service = sampled_service(profiler, row);
    suite->style.command = command;
    suite->style.service = service;
    suite->style.is_sampled = true;
    suite->style.length = length;
    if (row->mean == MEAN_SHOWN) {
        experiment_suite_make_plain(suite);
        sampling.is_lengthened = false;
    }
    suite->style.is_only_timed |= profiler->suite->profile != NULL;
    suite->rounds = MOST_PROFILE_ROUNDS;
    experiment->runs_all_rounds = experiment->has_no_warm_up = true;
    experiment->after_round = read_round;
    experiment->data = &sampling;
    take_samples(&sampling, experiment);
    if (sampling.lost_the_change) {
        suite->style.length = NULL;
        sampling.is_lengthened = false;
        take_samples(&sampling, experiment);
    }
    if (sampling.error) {
        g_propagate_error(error, sampling.error);
        profile_free(sampling.profile);
        return NULL;
    }
    const char *const roots[] = { profiler->code.builds[SIDE_BASE]->root, profiler->code.builds[SIDE_HEAD]->root };
    definitions_find(sampling.profile, roots, profiler->code.changed);
    return sampling.profile;
}
