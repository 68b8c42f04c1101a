#include "bot/measure/batches.h"

#include <math.h>
#include <string.h>

#include "bot/harness/filters.h"
#include "report/compare/rounds.h"
#include "report/util/text.h"

/* Of the names in one filter. Far below the system's limit on a variable, since C++'s regular expressions recurse. */
enum { MOST_SELECTOR_BYTES = 8000 };

static void batch_free(void *pointer)
{
    Batch *batch = pointer;
    g_ptr_array_unref(batch->members);
    g_free(batch->filter);
    g_free(batch);
}

static const char *selector_of(const Measurement *measurement)
{
    return measurement->first->selector ? measurement->first->selector : measurement->first->name;
}

static char *filter_for(const Batch *batch, const Harness *harness)
{
    g_autoptr(GPtrArray) selectors = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < batch->members->len; i++)
        texts_add(selectors, "%s", selector_of(batch->members->pdata[i]));
    return harness ? harness->select(selectors) : filter_of_names(selectors);
}

GPtrArray *batches_plan(const SuiteMeasurements *suite, const Harness *harness, unsigned first_size, unsigned size)
{
    GPtrArray *batches = g_ptr_array_new_with_free_func(batch_free);
    struct {
        Batch *batch;
        unsigned room;
        size_t bytes;
        const char *last;
    } filling[2] = { 0 }, *open = NULL;
    double typical_ns = rounds_typical_cost_ns(suite);
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        Measurement *measurement = suite->measurements->pdata[i];
        if (!measurement_is_wanted(measurement))
            continue;
        const char *selector = selector_of(measurement);
        bool needs_own_cpu = measurement->benchmark->needs_own_cpu;
        open = &filling[needs_own_cpu];
        if (g_strcmp0(open->last, selector) != 0) {
            if (open->room == 0 || open->bytes > MOST_SELECTOR_BYTES) {
                open->batch = g_memdup2(&(Batch){ g_ptr_array_new(), .needs_own_cpu = needs_own_cpu }, sizeof(Batch));
                open->room = batches->len == 0 ? first_size : size;
                open->bytes = 0;
                g_ptr_array_add(batches, open->batch);
            }
            open->bytes += strlen(selector);
            open->last = selector;
        }
        open->room -= MIN(open->room, benchmark_weight(measurement->benchmark, typical_ns));
        g_ptr_array_add(open->batch->members, measurement);
    }
    for (unsigned i = 0; i < batches->len; i++)
        ((Batch *)batches->pdata[i])->filter = filter_for(batches->pdata[i], harness);
    return batches;
}

unsigned suite_weight(const SuiteMeasurements *suite)
{
    double typical_ns = rounds_typical_cost_ns(suite);
    unsigned weight = 0;
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        weight +=
            measurement == measurement->benchmark->first ? benchmark_weight(measurement->benchmark, typical_ns) : 0;
    }
    return weight;
}

unsigned batch_size_for(unsigned count, double all_s, unsigned few, double few_s)
{
    enum { TIMES_THE_START_UP = 6 };
    /* The few may be quicker than most, so at least a quarter of their time is put down to start-up. */
    double each_s = (all_s - few_s) / (count - few), start_s = fmax(few_s - few * each_s, few_s / 4);
    return each_s > 0 ? (unsigned)fmax(1, fmin(count, round(TIMES_THE_START_UP * start_s / each_s))) : count;
}

bool batch_runs_on(const Batch *batch, SideIndex side)
{
    for (unsigned i = 0; i < batch->members->len; i++)
        if (((const Measurement *)batch->members->pdata[i])->benchmark->listed[side])
            return true;
    return false;
}

const char *batch_find_missing(const Batch *batch, SideIndex side, const ResultSet *results)
{
    for (unsigned i = 0; i < batch->members->len; i++) {
        const Measurement *member = batch->members->pdata[i];
        if (member->benchmark->listed[side] && !result_set_find(results, member->first->key))
            return member->first->name;
    }
    return NULL;
}

void batch_collect(const Batch *batch, const SuiteMeasurements *suite, const ResultSet *results, ResultSet *round)
{
    g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < batch->members->len; i++)
        g_hash_table_add(asked, ((const Measurement *)batch->members->pdata[i])->benchmark);
    for (unsigned i = 0; i < results->results->len; i++) {
        const Result *result = results->results->pdata[i];
        Reading reading = result_as_reading(result);
        /* Each was in a set before, and a whole launch held them all. */
        if (g_hash_table_contains(asked, suite_find_benchmark(suite, result)))
            result_set_add(round, &reading, NULL);
    }
    texts_add_all(round->warnings, results->warnings);
    round->is_partial |= results->is_partial;
}
