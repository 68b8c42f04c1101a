#include "report/compare/batches.h"

#include <math.h>
#include <string.h>

#include "report/stats/summary.h"

enum {
    /* Of the names in one filter. Far below the system's limit on a variable, since C++'s regular expressions recurse.
     */
    MOST_SELECTOR_BYTES = 8000,
    TIMES_THE_START_UP = 6, /* is how long the benchmarks of a batch take */
};

/* A launch of both sides takes `start_s`, and `unit_s` for each unit of weight. */
typedef struct {
    double start_s, unit_s, typical_ns;
} Costs;

static double typical_cost_ns(const GPtrArray *benchmarks)
{
    g_autofree double *costs = g_new(double, benchmarks->len);
    size_t count = 0;
    for (unsigned i = 0; i < benchmarks->len; i++) {
        costs[count] = ((const Benchmark *)benchmarks->pdata[i])->cost_ns;
        count += costs[count] > 0;
    }
    return stats_median(costs, count);
}

/* A typical benchmark weighs 1. A harness spends about as long again on preparing a brief one. */
static double weight_of(const Benchmark *benchmark, const Costs *costs)
{
    return fmax(1, benchmark->cost_ns / (2 * costs->typical_ns));
}

static Costs costs_of(const SuiteMeasurements *suite)
{
    const LaunchFacts *facts = &suite->launches;
    Costs costs = { .typical_ns = typical_cost_ns(suite->benchmarks) };
    double weight = 0;
    for (unsigned i = 0; i < suite->benchmarks->len; i++)
        weight += weight_of(suite->benchmarks->pdata[i], &costs);
    costs.unit_s = fmax(0, facts->whole_s - facts->probe_s) / fmax(1, weight - 1);
    /* The probe's benchmark may be quicker than most, so at least a quarter of its time is put down to start-up. */
    costs.start_s = fmax(facts->probe_s - costs.unit_s, facts->probe_s / 4);
    return costs;
}

static GPtrArray *batches_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *batches_plan(const SuiteMeasurements *suite, const GPtrArray *wanted)
{
    Costs costs = costs_of(suite);
    double most_s = suite->launches.can_split ? TIMES_THE_START_UP * costs.start_s : INFINITY;
    struct {
        GPtrArray *batch;
        double seconds;
        size_t bytes;
        const char *last;
    } filling[2] = { 0 }, *open = NULL;
    GPtrArray *batches = batches_new();
    for (unsigned i = 0; i < wanted->len; i++) {
        Benchmark *benchmark = wanted->pdata[i];
        const char *selector = benchmark_selector(benchmark);
        open = &filling[benchmark->needs_own_cpu];
        bool is_new = g_strcmp0(open->last, selector) != 0;
        if (!open->batch || (is_new && (open->seconds > most_s || open->bytes > MOST_SELECTOR_BYTES))) {
            memset(open, 0, sizeof *open);
            open->batch = g_ptr_array_new();
            g_ptr_array_add(batches, open->batch);
        }
        open->bytes += is_new ? strlen(selector) : 0;
        open->seconds += costs.unit_s * weight_of(benchmark, &costs);
        open->last = selector;
        g_ptr_array_add(open->batch, benchmark);
    }
    return batches;
}

GPtrArray *batches_probe(const GPtrArray *wanted)
{
    GPtrArray *batches = NULL;
    const char *selector = NULL;
    for (unsigned i = 0; i < wanted->len; i++) {
        Benchmark *benchmark = wanted->pdata[i];
        if (!batches && benchmark->listed[SIDE_HEAD]) {
            selector = benchmark_selector(benchmark);
            batches = batches_new();
            g_ptr_array_add(batches, g_ptr_array_new());
        }
        if (batches && g_str_equal(benchmark_selector(benchmark), selector))
            g_ptr_array_add(batches->pdata[0], benchmark);
    }
    return batches;
}

double batches_estimate_s(const SuiteMeasurements *suite, GPtrArray *const *batches, unsigned count)
{
    Costs costs = costs_of(suite);
    double seconds = count * costs.start_s;
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = 0; j < batches[i]->len; j++)
            seconds += costs.unit_s * weight_of(batches[i]->pdata[j], &costs);
    return seconds;
}
