#include "bot/measure/launch.h"

#include <math.h>

#include "bot/config/matrix.h"
#include "bot/measure/methods/method.h"
#include "bot/measure/output.h"
#include "bot/process/interrupt.h"
#include "bot/shell.h"
#include "report/util/text.h"

void launch_clear(Launch *launch)
{
    result_set_free(launch->results);
    g_free(launch->error);
    g_free(launch->output);
    g_clear_pointer(&launch->trace, file_trace_free);
    *launch = (Launch){ 0 };
}

void launch_rename(Launch *launch, Renames *renames)
{
    ResultSet *renamed = renames_apply(renames, launch->results);
    if (renamed) {
        result_set_free(launch->results);
        launch->results = renamed;
    }
}

bool launch_was_slowed(const Launch *launch)
{
    static const double pause_s = 20e-6; /* for each call, as seen on a virtual machine with two cores */
    return launch->trace && (double)launch->trace->calls * pause_s > 0.01 * launch->seconds;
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

/* Takes `results`. */
static void deliver(Launch *launch, const Suite *suite, ResultSet *results)
{
    g_autoptr(GError) error = NULL;
    launch->results = suite_label_results(suite, results, &error);
    launch->error = error ? g_strdup(error->message) : NULL;
}

static bool add_server_usage(const LaunchPlan *plan, const Service *service, ResultSet *results, GError **error)
{
    unsigned benchmarks = 0;
    for (unsigned i = 0; i < results->results->len; i++)
        benchmarks += ((const Result *)results->results->pdata[i])->primary;
    bool has_several = benchmarks > 1 || (plan->known_names && g_hash_table_size(plan->known_names) > 1);
    g_autofree char *whole = has_several ? suite_without_variant(plan->suite, plan->suite->name) : NULL;
    return plan->style.is_sampled || service_add_usage(service, whole, results, error);
}

/* `service` may be NULL. */
static Launch read_launch(const LaunchPlan *plan, Script *script, const Service *service)
{
    ChildResult *outcome = &script->result;
    Launch launch = { .output = g_steal_pointer(&outcome->tail),
                      .busy_threads = outcome->busy_threads,
                      .exited = outcome->exited,
                      .status = outcome->status,
                      .seconds = outcome->wall_ns / 1e9,
                      .peak_bytes = plan->style.is_only_timed || service ? 0 : outcome->peak_bytes,
                      .trace = g_steal_pointer(&outcome->trace) };
    g_autoptr(ResultSet) results = result_set_new();
    g_autoptr(GError) error = NULL;
    launch.format = outcome->exited ? output_read(plan, script, service, results, &error) : NULL;
    results->exit_status = outcome->status;

    /* Harnesses such as go test exit with an error when one benchmark fails. The others' results still count. */
    if (outcome->failure && !(launch.format && has_failed_benchmark(results)))
        launch.error = script_failure(script, plan->suite, "suite");
    else if (error || (service && !add_server_usage(plan, service, results, &error)))
        launch.error = g_strdup(error ? error->message : "");
    else
        deliver(&launch, plan->suite, g_steal_pointer(&results));
    return launch;
}

static void init_launch_script(Script *script, const LaunchPlan *plan, const Build *build, const char *command)
{
    script_init(script, build, plan->suite, plan->filter, SCRIPT_LAUNCHES, command);
    ChildSpec *spec = &script->spec;
    spec->timeout_s = plan->style.timeout_s;
    spec->env = g_environ_setenv(spec->env, "BENCHBOT_LENGTH", plan->style.length ? plan->style.length : "", true);
    spec->has_exact_peak = true;
    spec->pinned = plan->cpu != CPU_ANY;
    spec->cpu = plan->cpu;
    spec->keep_stdout = methods[plan->style.method].counter || (!plan->suite->output && !plan->style.is_only_timed);
    spec->count_threads = plan->count_threads;
    spec->watch = plan->suite->service ? WATCH_NOTHING : plan->watch;
}

/* All that precedes the launch of `script`. Returns false after filling in `launch` with a failure. */
static bool prepare(const LaunchPlan *plan, const Build *build, const Script *script, Service *service, Launch *launch)
{
    const Suite *suite = plan->suite;
    if (suite->prepare) {
        g_auto(Script) preparing = { 0 };
        script_init(&preparing, build, suite, plan->filter, SCRIPT_PREPARES, suite->prepare);
        preparing.spec.timeout_s = plan->style.timeout_s;
        if (service)
            service_attach(service, &preparing);
        scripts_run(&preparing, 1);
        launch->error = script_failure(&preparing, suite, "command 'prepare'");
        launch->output = launch->error ? g_steal_pointer(&preparing.result.tail) : NULL;
    }
    if (suite->output && !launch->error)
        launch->error = output_remove_files(suite, script);
    return !launch->error;
}

static void launch_commands(const LaunchPlan *plan, const Build *const *builds, Launch *launches, unsigned count)
{
    Script scripts[MAX_CHILDREN];
    unsigned ready = 0;
    g_autofree char *command = command_of(&plan->style);
    for (unsigned i = 0; i < count; i++) {
        init_launch_script(&scripts[ready], plan, builds[i], command);
        scripts[ready].spec.timeout_s *= count;
        if (prepare(plan, builds[i], &scripts[ready], NULL, &launches[i]))
            ready++;
        else
            script_clear(&scripts[ready]);
    }
    if (ready > 0)
        scripts_run(scripts, ready);
    for (unsigned i = 0, next = 0; i < count && next < ready; i++) {
        if (launches[i].error)
            continue;
        launches[i] = read_launch(plan, &scripts[next], NULL);
        script_clear(&scripts[next++]);
    }
}

/* What is watched is the server, whose code the launch is about. */
static void launch_with_service(const LaunchPlan *plan, const Build *build, Launch *launch)
{
    g_auto(Service) service = { 0 };
    g_auto(Script) load = { 0 };
    init_launch_script(&load, plan, build, plan->style.command);
    g_autofree char *failure = service_start(&service, build, plan->suite, plan->style.service, plan->watch);
    bool is_launched = !failure && prepare(plan, build, &load, &service, launch);
    if (is_launched) {
        service_attach(&service, &load);
        scripts_run(&load, 1);
    }
    g_autofree char *end = service_stop(&service, plan->suite);
    ChildResult *server = &service.script.result;
    if (end || failure) {
        launch_clear(launch);
        *launch = (Launch){ .error = g_strdup(end ? end : failure),
                            .output = g_steal_pointer(&server->tail),
                            .status = end ? server->status : 0 };
    } else if (is_launched) {
        *launch = read_launch(plan, &load, &service);
    }
    launch->trace = g_steal_pointer(&server->trace);
}

static void launch_sizes(const LaunchPlan *plan, const Build *build, Launch *launch)
{
    g_autoptr(ResultSet) results = result_set_new();
    g_autoptr(GError) error = NULL;
    *launch = (Launch){ .exited = true,
                        .busy_threads = NAN,
                        .trace = plan->watch != WATCH_NOTHING ? file_trace_new() : NULL };
    if (output_read_sizes(plan->suite, build, results, &error))
        deliver(launch, plan->suite, g_steal_pointer(&results));
    else
        launch->error = g_strdup(error->message);
}

static void launch_at_once(const LaunchPlan *plan, const Build *const *builds, Launch *launches, unsigned count)
{
    const Suite *suite = plan->suite;
    g_autoptr(GTimer) timer = g_timer_new();
    if (suite->sizes)
        launch_sizes(plan, *builds, launches);
    else if (suite->service)
        launch_with_service(plan, *builds, launches);
    else
        launch_commands(plan, builds, launches, count);
    for (unsigned i = 0; i < count && (suite->service || suite->prepare); i++) {
        launches[i].seconds = g_timer_elapsed(timer, NULL);
        if (launches[i].trace)
            launches[i].trace->gap = "has further commands, which are not watched";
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
    for (unsigned i = 0; i < count; i++)
        launch_rename(&launches[i], plan->renames);
}
