#include "bot/run/run.h"

#include <math.h>
#include <string.h>

#include "bot/harness/harness.h"
#include "bot/measure/methods/method.h"
#include "bot/process/folders.h"
#include "report/compare/judge.h"
#include "report/util/text.h"

/* The most that layout is taken to do. It can double the time of a tight loop, but hardly triple it. Between builds
 * that were aligned to cache lines, we have seen 6%. */
static const double layout_factors[] = { [ALIGNED_NOT] = 3, [ALIGNED_TO_LINES] = 1.1 };

bool run_open(Run *run, const RunRequest *request, bool uses_cache, GError **error)
{
    *run = (Run){ request, .random = g_rand_new_with_seed(request->seed), .budget.total_s = request->config->budget_s };
    if (!stored_runs_open(&run->stored, request, error))
        return false;
    if (request->config->suites->len == 0)
        return true;
    if (!builds_check_out(&run->builds, request, uses_cache, false, error))
        return false;
    /* The head goes first: if it does not build, the baseline need not. */
    Build *base = run->builds.of[SIDE_BASE], *head = run->builds.of[SIDE_HEAD];
    build_make(head, request->config, request->config->suites, NULL);
    if (base && !request->confirm)
        build_make(base, request->config, request->config->suites, head);
    run->setup = setup_start(request->config, head);
    return true;
}

void run_clear(Run *run)
{
    setup_clear(&run->setup);
    g_clear_pointer(&run->all, measurements_free);
    g_clear_pointer(&run->random, g_rand_free);
    builds_clear(&run->builds);
    stored_runs_clear(&run->stored);
}

Experiment run_experiment(Run *run)
{
    const Config *config = run->request->config;
    return (Experiment){ config,
                         &run->request->context,
                         { run->builds.of[SIDE_BASE], run->builds.of[SIDE_HEAD] },
                         g_array_new(false, false, sizeof(ExperimentSuite)),
                         run->random,
                         config->false_alarm_rate,
                         &run->budget,
                         run->setup.machines,
                         .most_s = INFINITY,
                         .data = run };
}

const Suite *run_suite(const Run *run, const SuiteMeasurements *measured)
{
    return config_find_suite(run->request->config, measured->details->name, NULL);
}

bool run_needs_plain_pass(const Suite *suite, const SuiteMeasurements *measured)
{
    const Harness *harness = harness_find(measured->launches.harness);
    bool is_shortened = harness && harness->plain_length && suite->run && strstr(suite->run, "BENCHBOT_LENGTH");
    bool is_confined = suite->cpu != CPU_ANY || g_str_equal(measured->details->method, method_names[METHOD_TOGETHER]);
    bool has_speeds = false;
    for (unsigned i = 0; i < measured->measurements->len; i++) {
        const Measurement *measurement = measured->measurements->pdata[i];
        has_speeds |= measurement->decides && measurement_wall_time(measurement);
    }
    return has_speeds && (is_shortened || is_confined);
}

UsedCode run_used_code(const Run *run, const SuiteMeasurements *measured)
{
    return (UsedCode){ { run->builds.of[SIDE_BASE], run->builds.of[SIDE_HEAD] },
                       { measured->used_files[SIDE_BASE], measured->used_files[SIDE_HEAD] },
                       run->builds.changed,
                       .user_root = sources_user_root(&run->request->sources) };
}

GPtrArray *run_interim_rows(const Run *run, const SuiteMeasurements *measured,
                            bool (*wanted)(const Row *row, const SuiteMeasurements *measured))
{
    GPtrArray *rows = judge_interim(run->all, measured, run->request->config->false_alarm_rate);
    for (unsigned i = rows->len; i-- > 0;)
        if (run->all->cancelled || !wanted(rows->pdata[i], measured))
            g_ptr_array_remove_index(rows, i);
    return rows;
}

static void warn_of_shared_file(const Run *run, const char *suite, const char *path, GPtrArray *warnings)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        const Build *build = run->builds.of[side];
        if (path_below(path, build->root)) {
            texts_add(warnings,
                      "The other side of '%s' used '%s' from the checkout of %s, so both may have run the same code. "
                      "Give each side its own environment, such as a venv in its checkout.",
                      suite, path_below(path, build->root), build->title);
            return;
        }
    }
    texts_add(warnings,
              "Both sides of '%s' used '%s' instead of their own checkouts, so they may have run the same code. Look "
              "for an installed copy, PYTHONPATH, cargo's target-dir or an absolute path.",
              suite, path);
}

static bool has_cpu_figure(const SuiteMeasurements *measured)
{
    for (unsigned i = 0; i < measured->measurements->len; i++) {
        const Measurement *measurement = measured->measurements->pdata[i];
        if (measurement_is_tested(measurement) && !measurement->on_device)
            return true;
    }
    return false;
}

void run_check_code(Measurements *all, void *data)
{
    Run *run = data;
    bool may_check_layout = false, may_profile = false, needs_plain = false;
    for (unsigned i = 0; i < all->suites->len; i++) {
        SuiteMeasurements *measured = all->suites->pdata[i];
        const Suite *suite = run_suite(run, measured);
        bool is_timed_pair =
            !methods[suite->method].counter && !suite->sizes && has_cpu_figure(measured) && !measured->history->len;
        needs_plain |= run_needs_plain_pass(suite, measured);
        may_profile |= is_timed_pair && suite->explain != EXPLAIN_NEVER;
        if (!measured->used_files[SIDE_BASE] || !measured->used_files[SIDE_HEAD])
            continue;
        UsedCode code = run_used_code(run, measured);
        const char *shared = used_code_find_shared(&code);
        measured->runs_same_code = shared != NULL;
        if (shared)
            warn_of_shared_file(run, suite->name, shared, all->warnings);
        MovedCode moved =
            is_timed_pair && suite->layout_check == LAYOUT_CHECK_AUTO ? used_code_find_moved(&code) : (MovedCode){ 0 };
        measured->align_flag = alignment_next_flag(moved.alignment, moved.compiler);
        measured->layout_reach = measured->align_flag ? log(layout_factors[moved.alignment]) : 0;
        may_check_layout |= measured->align_flag != NULL;
    }
    run->budget.reserves[RESERVE_LAYOUT] = may_check_layout ? LAYOUT_RESERVE : 0;
    run->budget.reserves[RESERVE_PLAIN] = needs_plain ? PLAIN_RESERVE : 0;
    run->budget.reserves[RESERVE_PROFILES] = may_profile ? PROFILE_RESERVE : 0;
}
