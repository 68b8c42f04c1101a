#include "bot/measure/methods/method.h"

#include <math.h>

#include "assets/count_instructions.h"
#include "bot/harness/harness.h"

static const char *unlike_one_busy_thread(const LaunchFacts *facts)
{
    const double *threads = facts->busy_threads;
    if (fmin(threads[SIDE_BASE], threads[SIDE_HEAD]) < 0.5)
        return "it mostly waits";
    /* Node.js and Go compile, collect or keep watch beside the one thread that runs the benchmarks. */
    const Harness *harness = harness_find(facts->harness);
    double most = harness && (harness->runtime == RUNTIME_NODE || harness->runtime == RUNTIME_GO) ? 3 : 1.5;
    return fmax(threads[SIDE_BASE], threads[SIDE_HEAD]) > most ? "it uses several threads" : NULL;
}

const Method methods[METHOD_COUNT] = {
    [METHOD_ALTERNATE] = { 0 },
    [METHOD_TOGETHER] = {
        .metric = METRIC_CPU_TIME,
        .shares_cpu = true,
        .note = "With the method together the sides share one CPU, so wall times are about doubled.",
        .merit = "it is CPU-bound on one thread, and quieter so; the sides must not share a port or a file",
        .objection = unlike_one_busy_thread,
    },
    [METHOD_INSTRUCTIONS] = { .counter = asset_count_instructions, .most_rounds = 3 },
};
