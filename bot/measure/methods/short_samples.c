#include "bot/measure/methods/short_samples.h"

#include <math.h>

/* Sharing doubles a long sample. Erring costs only the quiet of sharing, so the line is well below that. */
static const double stretched = 1.35;

/* Secondary figures, such as a throughput, come from the same samples. */
static bool is_timed(const Result *result)
{
    return result->primary && result->status == STATUS_OK && role_is_speed(result->role);
}

static bool may_be_short(const Result *result)
{
    return !result->timing.gives_only_mean && result->timing.samples >= FEWEST_SHORT_SAMPLES &&
           result->timing.sample_ns <= LONGEST_SHORT_SAMPLE_NS;
}

bool short_samples_offered(const ResultSet *results)
{
    for (unsigned i = 0; i < results->results->len; i++)
        if (is_timed(results->results->pdata[i]) && may_be_short(results->results->pdata[i]))
            return true;
    return false;
}

bool short_samples_check(SuiteMeasurements *suite, const ResultSet *results)
{
    bool has_unsaid = false;
    for (unsigned i = 0; results && i < results->results->len; i++) {
        const Result *result = results->results->pdata[i];
        if (!is_timed(result))
            continue;
        Benchmark *benchmark = suite_measurement_for(suite, result)->benchmark;
        benchmark->needs_own_cpu |= !may_be_short(result);
        has_unsaid |= !benchmark->needs_own_cpu && result->timing.sample_ns == 0;
    }
    return has_unsaid;
}

void short_samples_compare(SuiteMeasurements *suite, const ResultSet *alone, const ResultSet *shared)
{
    for (unsigned i = 0; alone && i < alone->results->len; i++) {
        const Result *before = alone->results->pdata[i], *after = shared ? result_set_find(shared, before->key) : NULL;
        if (!is_timed(before) || before->timing.sample_ns > 0)
            continue;
        double ratio = after && is_timed(after) ? policy_launch_value(&suite->policy, after, after->better) /
                                                      policy_launch_value(&suite->policy, before, before->better)
                                                : INFINITY;
        suite_measurement_for(suite, before)->benchmark->needs_own_cpu |= fabs(log(ratio)) > log(stretched);
    }
}

unsigned short_samples_count(const SuiteMeasurements *suite, bool needs_own_cpu)
{
    unsigned count = 0;
    for (unsigned i = 0; i < suite->benchmarks->len; i++) {
        const Benchmark *benchmark = suite->benchmarks->pdata[i];
        count += benchmark->needs_own_cpu == needs_own_cpu && measurement_is_shown(benchmark->first);
    }
    return count;
}
