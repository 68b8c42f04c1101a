#include "bot/run/memory_search.h"

#include <math.h>

#include "bot/log.h"
#include "report/compare/memory.h"

/* In one round of `count` benchmarks; NAN when it failed. */
static double growth_in(Run *run, const SuiteMeasurements *measured, void *const *benchmarks, unsigned count)
{
    g_auto(Experiment) experiment = run_experiment(run);
    experiment.has_no_warm_up = true;
    ExperimentSuite *suite = experiment_add_rows(&experiment, run_suite(run, measured), measured, NULL, 0);
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(suite->benchmarks, benchmarks[i]);
    suite->rounds = 1;
    g_autoptr(Measurements) part = experiment_run(&experiment);
    return memory_growth_bytes(part->suites->pdata[0]);
}

/* Halves the benchmarks, for as long as one half holds most of the growth. */
static void search_suite(Run *run, SuiteMeasurements *measured)
{
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    bool has_new = false;
    for (unsigned i = 0; i < measured->benchmarks->len; i++) {
        Benchmark *benchmark = measured->benchmarks->pdata[i];
        has_new |= !benchmark->listed[SIDE_BASE];
        if (benchmark->listed[SIDE_BASE] && benchmark->listed[SIDE_HEAD] && measurement_is_shown(benchmark->first))
            g_ptr_array_add(shared, benchmark);
    }
    double most_of_it = memory_growth_bytes(measured) / 2;
    void *const *suspects = shared->pdata;
    unsigned count = shared->len;
    if (count == 0 || (measured->launches.filter == FILTER_USELESS && measured->benchmarks->len > 1))
        return;
    if (has_new && growth_in(run, measured, suspects, count) < most_of_it) {
        g_clear_pointer(&measured->memory, measurement_free);
        return;
    }
    while (count > 1) {
        unsigned half = count / 2;
        bool in_first = growth_in(run, measured, suspects, half) >= most_of_it;
        if (in_first == (growth_in(run, measured, suspects + half, count - half) >= most_of_it))
            return;
        suspects += in_first ? 0 : half;
        count = in_first ? half : count - half;
    }
    measured->memory_grew_in = *suspects;
}

void memory_search(Run *run)
{
    double alpha = measurements_alpha(run->all, run->request->config->false_alarm_rate);
    for (unsigned i = 0; i < run->all->suites->len && !run->all->cancelled; i++) {
        SuiteMeasurements *measured = run->all->suites->pdata[i];
        if (!memory_grew(measured, alpha, &(Finding){ 0 }))
            continue;
        log_info("%s: looking for the benchmark that takes more memory", measured->details->name);
        search_suite(run, measured);
    }
}
