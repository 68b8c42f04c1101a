#include "report/compare/measurements.h"

#include <math.h>

#include "report/stats/distributions.h"
#include "report/stats/estimate.h"
#include "report/stats/summary.h"
#include "report/util/text.h"

Measurement *measurement_new(Benchmark *benchmark, const Result *result)
{
    Reading identity = result_as_reading(result);
    identity.former_name = NULL;
    Measurement *measurement = g_new(Measurement, 1);
    *measurement = (Measurement){ .benchmark = benchmark, .first = result_new(g_strdup(result->key), &identity) };
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        measurement->sides[side].values = g_array_new(false, false, sizeof(double));
    return measurement;
}

void measurement_free(void *pointer)
{
    Measurement *measurement = pointer;
    g_clear_pointer(&measurement->means, measurement_free);
    result_free(measurement->first);
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        g_free(measurement->sides[side].reason);
        g_array_unref(measurement->sides[side].values);
    }
    g_free(measurement->clash);
    profile_free(measurement->profile);
    g_clear_pointer(&measurement->parts, g_ptr_array_unref);
    g_free(measurement);
}

static void benchmark_free(void *pointer)
{
    Benchmark *benchmark = pointer;
    g_clear_pointer(&benchmark->rules, g_ptr_array_unref);
    g_free(benchmark->former_name);
    g_free(benchmark->former_selector);
    g_free(benchmark);
}

static void suite_free(void *pointer)
{
    SuiteMeasurements *suite = pointer;
    suite_details_unref(suite->details);
    g_ptr_array_unref(suite->measurements);
    g_ptr_array_unref(suite->warnings[SIDE_BASE]);
    g_ptr_array_unref(suite->warnings[SIDE_HEAD]);
    g_clear_pointer(&suite->used_files[SIDE_BASE], g_hash_table_unref);
    g_clear_pointer(&suite->used_files[SIDE_HEAD], g_hash_table_unref);
    g_clear_pointer(&suite->aligned, suite_free);
    g_clear_pointer(&suite->memory, measurement_free);
    g_ptr_array_unref(suite->history);
    g_ptr_array_unref(suite->others);
    g_hash_table_unref(suite->by_key);
    g_hash_table_unref(suite->by_benchmark);
    g_ptr_array_unref(suite->benchmarks);
    g_clear_pointer(&suite->only, g_hash_table_unref);
    g_free(suite->variant);
    g_clear_pointer(&suite->renames, g_hash_table_unref);
    g_free(suite);
}

Measurements *measurements_new(void)
{
    Measurements *all = g_new(Measurements, 1);
    *all = (Measurements){
        .baselines = g_array_new(false, false, sizeof(Revision)),
        .suites = g_ptr_array_new_with_free_func(suite_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(all->baselines, (GDestroyNotify)revision_clear);
    return all;
}

void measurements_free(Measurements *all)
{
    run_context_clear(&all->context);
    revision_clear(&all->base);
    revision_clear(&all->head);
    g_array_unref(all->baselines);
    g_ptr_array_unref(all->suites);
    g_ptr_array_unref(all->warnings);
    g_ptr_array_unref(all->notes);
    g_free(all);
}

void measurements_add_remarks(Measurements *all, const Measurements *more)
{
    texts_add_all(all->warnings, more->warnings);
    texts_add_all(all->notes, more->notes);
    all->cancelled |= more->cancelled;
}

SuiteMeasurements *measurements_add_suite(Measurements *all, const char *name, const Policy *policy)
{
    SuiteMeasurements *suite = g_new(SuiteMeasurements, 1);
    *suite = (SuiteMeasurements){
        .details = suite_details_new(name),
        .policy = *policy,
        .whole = { .policy.chosen = true, .suite_policy = &suite->policy },
        .launches.busy_threads = { NAN, NAN },
        .benchmarks = g_ptr_array_new_with_free_func(benchmark_free),
        .measurements = g_ptr_array_new_with_free_func(measurement_free),
        .warnings = { g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free) },
        .history = g_ptr_array_new(),
        .others = g_ptr_array_new(),
        .by_key = g_hash_table_new(g_str_hash, g_str_equal),
        .by_benchmark = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    suite->details->platform = g_strdup(all->context.platform);
    g_ptr_array_add(all->suites, suite);
    return suite;
}

unsigned suite_test_count(const SuiteMeasurements *suite)
{
    unsigned count = 0;
    for (unsigned i = 0; i < suite->measurements->len; i++)
        count += measurement_is_tested(suite->measurements->pdata[i]);
    return count;
}

double measurements_alpha(const Measurements *all, double false_alarm_rate)
{
    unsigned tests = 0;
    for (unsigned i = 0; i < all->suites->len; i++)
        tests += suite_test_count(all->suites->pdata[i]);
    return measurements_alpha_of(all, false_alarm_rate, tests);
}

double measurements_alpha_of(const Measurements *all, double false_alarm_rate, unsigned tests)
{
    return (1 - MEANS_SHARE) * false_alarm_rate / MAX(1, all->context.shard_count) / MAX(1, tests);
}

Benchmark *suite_find_benchmark(const SuiteMeasurements *suite, const Result *result)
{
    g_autofree char *key = result_benchmark_key(result);
    return g_hash_table_lookup(suite->by_benchmark, key);
}

static Benchmark *benchmark_for(SuiteMeasurements *suite, const Result *result)
{
    g_autofree char *key = result_benchmark_key(result);
    Benchmark *benchmark = g_hash_table_lookup(suite->by_benchmark, key);
    if (!benchmark) {
        benchmark = g_new(Benchmark, 1);
        *benchmark = (Benchmark){ policy_for_benchmark(&suite->policy, result->name), &suite->policy,
                                  .rules = policy_matching_rules(&suite->policy, result->name) };
        benchmark->policy.chosen &= !suite->only || g_hash_table_contains(suite->only, result->name);
        g_ptr_array_add(suite->benchmarks, benchmark);
        g_hash_table_insert(suite->by_benchmark, g_steal_pointer(&key), benchmark);
    }
    return benchmark;
}

Measurement *suite_measurement_of(const SuiteMeasurements *suite, const Row *row)
{
    g_autofree char *key = result_key(row->name, row->family, row->params, row->metric);
    return g_hash_table_lookup(suite->by_key, key);
}

Measurement *suite_measurement_for(SuiteMeasurements *suite, const Result *result)
{
    Measurement *measurement = g_hash_table_lookup(suite->by_key, result->key);
    Benchmark *benchmark = measurement ? measurement->benchmark : benchmark_for(suite, result);
    if (result->former_name && !benchmark->former_name) {
        benchmark->former_name = g_strdup(result->former_name);
        benchmark->former_selector = g_strdup(result->selector);
    }
    if (measurement)
        return measurement;
    measurement = measurement_new(benchmark, result);
    g_ptr_array_add(suite->measurements, measurement);
    g_hash_table_insert(suite->by_key, measurement->first->key, measurement);
    measurement->watched =
        result->metric && (g_str_equal(result->metric, METRIC_SERVER_REQUEST_CPU) ||
                           (suite->policy.watch && g_strv_contains(suite->policy.watch, result->metric)));
    measurement->is_ignored = measurement_policy(measurement).ignored;
    if (g_strcmp0(result->metric, METRIC_PLAIN_MEAN) == 0)
        benchmark->plain = measurement;
    if (!benchmark->first)
        benchmark->first = measurement;
    if (result->primary && !benchmark->main)
        benchmark->main = measurement;
    if (result->metric && g_strcmp0(result->metric, benchmark->policy.metric) == 0)
        benchmark->requested = measurement;
    return measurement;
}

Measurement *benchmark_decider(const Benchmark *benchmark)
{
    return benchmark->requested && benchmark->requested->decides ? benchmark->requested : benchmark->main;
}

MetricPolicy measurement_policy(const Measurement *measurement)
{
    const Benchmark *benchmark = measurement->benchmark;
    const Measurement *own = measurement == benchmark->plain ? benchmark_decider(benchmark) : measurement->summarised;
    own = own ? own : measurement;
    return policy_for_metric(benchmark->suite_policy, benchmark->rules, own->first, own->decides);
}

double measurement_threshold(const Measurement *measurement)
{
    MetricPolicy policy = measurement_policy(measurement);
    double base = policy.min_change > 0 ? fabs(known_median(measurement->sides[SIDE_BASE].values)) : 0;
    /* A change of just that amount counts. */
    return base > 0 ? fmax(policy.threshold, policy.min_change / base * (1 - 1e-9)) : policy.threshold;
}

const Measurement *measurement_wall_time(const Measurement *measurement)
{
    const Measurement *main = measurement->benchmark->main;
    if (main && g_strcmp0(measurement->first->metric, METRIC_CPU_TIME) == 0 && main->first->role == ROLE_TIME)
        return main;
    return measurement->first->role == ROLE_TIME || measurement->first->role == ROLE_RATE ? measurement : NULL;
}

const char *benchmark_selector(const Benchmark *benchmark)
{
    const Result *first = benchmark->first->first;
    return first->selector ? first->selector : first->name;
}

ResultSet *suite_head_results(const SuiteMeasurements *suite)
{
    ResultSet *results = result_set_new();
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        const Samples *head = &measurement->sides[SIDE_HEAD];
        g_autoptr(GArray) values = known_values(head->values);
        Reading reading = result_as_reading(measurement->first);
        reading.secondary = !measurement->decides;
        reading.better = measurement->better;
        reading.status = head->status;
        reading.reason = head->reason;
        reading.samples = doubles_of(values);
        reading.sample_count = values->len;
        reading.step = measurement->step;
        reading.failures = head->failures;
        reading.launches = head->launches;
        reading.spread = values->len == 1 ? head->spread : 0;
        /* Each was in a set before, so only the limit on their number could refuse one. */
        if (head->present &&
            !(suite->shared_cpu && !measurement->decides && !measurement->is_from_plain && role_is_speed(reading.role)))
            result_set_add(results, &reading, NULL);
    }
    texts_add_all(results->warnings, suite->warnings[SIDE_HEAD]);
    results->is_partial = suite->is_partial;
    results->exit_status = suite->broke_off;
    return results;
}

bool measurement_is_shown(const Measurement *measurement)
{
    return measurement->benchmark->policy.chosen && !measurement->benchmark->policy.ignored;
}

bool measurement_is_comparable(const Measurement *measurement)
{
    const Samples *base = &measurement->sides[SIDE_BASE], *head = &measurement->sides[SIDE_HEAD];
    return !measurement->clash && base->values->len > 0 && head->values->len > 0 && head->status == STATUS_OK;
}

bool measurement_is_tested(const Measurement *measurement)
{
    return measurement_is_shown(measurement) && !measurement->is_ignored && measurement_is_comparable(measurement) &&
           (measurement->decides || measurement->watched ||
            (measurement != measurement->benchmark->plain && !isnan(measurement_policy(measurement).limit)));
}

bool measurement_fails_more(const Measurement *measurement)
{
    const Samples *base = &measurement->sides[SIDE_BASE], *head = &measurement->sides[SIDE_HEAD];
    if (head->failures == 0 || base->failures == 0)
        return head->failures > 0;
    if (head->failures == head->launches && 2 * base->failures < base->launches)
        return true;
    return fisher_p(head->failures, head->launches, base->failures, base->launches) <= INTERVAL_MISS_RATE;
}

double measurement_value_in(const Measurement *measurement, const ResultSet *set)
{
    const Result *result = set ? result_set_find(set, measurement->first->key) : NULL;
    return result ? result_median(result) * unit_factor(result->unit, measurement->first->unit) : NAN;
}

GArray *known_values(const GArray *values)
{
    GArray *known = g_array_sized_new(false, false, sizeof(double), values->len);
    for (unsigned i = 0; i < values->len; i++)
        if (isfinite(doubles_of(values)[i]))
            g_array_append_vals(known, doubles_of(values) + i, 1);
    return known;
}

unsigned known_count(const GArray *values)
{
    unsigned count = 0;
    for (unsigned i = 0; i < values->len; i++)
        count += isfinite(doubles_of(values)[i]) != 0;
    return count;
}

double known_median(const GArray *values)
{
    g_autoptr(GArray) known = known_values(values);
    return stats_median(doubles_of(known), known->len);
}

double samples_noise(const Samples *samples)
{
    g_autoptr(GArray) known = known_values(samples->values);
    double noise = stats_standard_deviation(doubles_of(known), known->len) / fabs(known_median(known));
    return isfinite(noise) ? noise : known->len == 1 && samples->spread > 0 ? samples->spread : NAN;
}
