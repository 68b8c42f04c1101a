#include "report/compare/record.h"

#include <math.h>
#include <string.h>

#include "report/stats/summary.h"
#include "report/util/text.h"

/* Of one side of a suite. A harness may word them anew in every launch. */
enum { MOST_WARNINGS = 10 };

/* A configured direction is about the metric that is meant to decide, and turns no other around. */
static Better stated_better(const Measurement *measurement)
{
    const Benchmark *benchmark = measurement->benchmark;
    Better own = measurement_policy(measurement).better;
    if (own != BETTER_UNSTATED)
        return own;
    bool is_meant = benchmark->policy.metric ? measurement == benchmark->requested : measurement->first->primary;
    return is_meant ? benchmark->policy.better : BETTER_UNSTATED;
}

static void scale_values(GArray *values, double factor)
{
    for (unsigned i = 0; i < values->len; i++)
        g_array_index(values, double, i) *= factor;
}

static void adopt_unit(Measurement *measurement, const Result *result)
{
    Result *first = measurement->first;
    if (first->unit)
        scale_values(measurement->sides[SIDE_BASE].values, unit_factor(first->unit, result->unit));
    text_replace(&first->unit, g_strdup(result->unit));
    first->better = result->better;
    first->role = result->role;
    measurement->better = stated_better(measurement) != BETTER_UNSTATED ? stated_better(measurement) : result->better;
}

static char *find_clash(const Measurement *measurement, const Result *result)
{
    const Result *first = measurement->first;
    if (result->version && first->version && !g_str_equal(result->version, first->version))
        return g_strdup("the benchmark's own code differs between the sides");
    if (isnan(unit_factor(result->unit, first->unit)))
        return g_strdup_printf("the units '%s' and '%s' cannot be compared", first->unit, result->unit);
    if (result->better != first->better && stated_better(measurement) == BETTER_UNSTATED)
        return g_strdup("the sides disagree on whether higher or lower is better");
    return NULL;
}

static void set_status(Samples *samples, ResultStatus status, const char *reason)
{
    samples->present = true;
    samples->status = status;
    text_replace(&samples->reason, g_strdup(reason));
}

static void pad_values(GArray *values, unsigned length)
{
    static const double missing = NAN;
    while (values->len < length)
        g_array_append_val(values, missing);
}

static double spread_within(const Result *result)
{
    const GArray *samples = result->samples;
    double spread = stats_standard_deviation(doubles_of(samples), samples->len) /
                    fabs(stats_mean(doubles_of(samples), samples->len));
    return isfinite(spread) ? spread : result->spread;
}

/* The best of many readings of a coarse timer is the same in every launch, but the readings themselves show its tick.
 */
static void note_tick(Measurement *measurement, const Result *result)
{
    enum { FEWEST_READINGS = 20 };
    const GArray *samples = result->samples;
    double tick = samples->len >= FEWEST_READINGS ? stats_tick(doubles_of(samples), samples->len) : 0;
    if (tick > 0 && (measurement->tick == 0 || tick < measurement->tick))
        measurement->tick = tick;
}

/* Takes in all of a result but its values. Returns what to multiply those by: NAN when they are of no use. */
static double record_result(Measurement *measurement, SideIndex side, const Result *result)
{
    Samples *samples = &measurement->sides[side];
    /* A label may hold a figure, and then the head's is of more use. */
    if (result->label && !samples->present && (side == SIDE_HEAD || !measurement->first->label))
        text_replace(&measurement->first->label, g_strdup(result->label));
    samples->failures += result->status == STATUS_FAILED ? MAX(1, result->failures) : 0;
    samples->launches += MAX(1, MAX(result->failures, result->launches));
    /* A failure outranks a value, which outranks a skip. */
    if (!samples->present || samples->status == STATUS_SKIPPED ||
        (samples->status == STATUS_OK && result->status == STATUS_FAILED))
        set_status(samples, result->status, result->reason);
    if (result->status != STATUS_OK) {
        if (!measurement->first->unit)
            adopt_unit(measurement, result);
        return NAN;
    }

    measurement->on_device |= result->timing.on_device;
    samples->iterations = fmax(samples->iterations, result->timing.iterations);
    if (samples->values->len == 0) {
        samples->spread = spread_within(result);
        note_tick(measurement, result);
    }
    bool has_values = measurement->sides[SIDE_BASE].values->len > 0 || measurement->sides[SIDE_HEAD].values->len > 0;
    if (has_values && !measurement->clash)
        measurement->clash = find_clash(measurement, result);
    /* Values are kept in the head's unit. */
    if (!has_values || (side == SIDE_HEAD && samples->values->len == 0))
        adopt_unit(measurement, result);
    double factor = unit_factor(result->unit, measurement->first->unit);
    measurement->step = fmax(measurement->step, result->step * factor);
    return factor;
}

/* A harness reports a skip or a failure once, under the main metric, and it holds for the others too. */
static void inherit_status(Samples *samples, const Samples *main_samples)
{
    samples->failures = MAX(samples->failures, main_samples->failures);
    samples->launches = MAX(samples->launches, main_samples->launches);
    if (main_samples->status == STATUS_FAILED || (!samples->present && main_samples->status == STATUS_SKIPPED))
        set_status(samples, main_samples->status, main_samples->reason);
}

/* The requested metric decides unless that would leave a side without the figure that it does have. */
static bool requested_metric_decides(const Benchmark *benchmark)
{
    for (SideIndex side = 0; side < SIDE_COUNT && benchmark->requested && benchmark->main; side++)
        if (benchmark->requested->sides[side].values->len == 0 && benchmark->main->sides[side].values->len > 0)
            return false;
    return benchmark->requested != NULL;
}

/* Statuses, and which metric decides, depend on a benchmark's other metrics, so this follows every addition. */
static void relate_metrics(Measurement *measurement)
{
    const Benchmark *benchmark = measurement->benchmark;
    bool is_main = measurement->first->primary;
    measurement->decides = requested_metric_decides(benchmark) ? measurement == benchmark->requested : is_main;
    for (SideIndex side = 0; side < SIDE_COUNT && !is_main && benchmark->main; side++)
        inherit_status(&measurement->sides[side], &benchmark->main->sides[side]);
}

/* Repetitions that add up to so little were cut short for the sake of their best one. */
static bool is_brief(const SuiteMeasurements *suite, const Result *result)
{
    static const double least_ns = 20e6;
    const Timing *timing = &result->timing;
    double timed_ns = result->role == ROLE_TIME ? timing->iterations * result_mean(result) : 0;
    return timing->samples >= 3 && timed_ns > 0 &&
           (timed_ns < least_ns || (timing->on_one_cpu && suite->launches.has_spare_cpus));
}

/* Where the sides share a CPU, the mean of a launch holds the other side's turns, so its summary has to do. */
static void record_mean(const SuiteMeasurements *suite, Measurement *measurement, SideIndex side, const Result *result,
                        double factor)
{
    if (result->role != ROLE_TIME && result->role != ROLE_RATE)
        return;
    measurement->is_brief = (measurement->is_brief || !measurement->means) && is_brief(suite, result);
    if (!measurement->means)
        measurement->means = measurement_new(measurement->benchmark, result);
    Measurement *means = measurement->means;
    means->summarised = measurement;
    if (side == SIDE_HEAD || !means->first->unit)
        adopt_unit(means, measurement->first);
    means->better = measurement->better;
    double value =
        factor * (suite->launches.shares_cpu ? policy_launch_value(&suite->policy, result, measurement->better)
                                             : result_mean(result));
    pad_values(means->sides[side].values, suite->details->rounds);
    g_array_append_val(means->sides[side].values, value);
}

typedef enum { AS_LAUNCH, AS_SAMPLES } Recording;

static void record_set(SuiteMeasurements *suite, SideIndex side, const ResultSet *set, Recording recording)
{
    if (!set)
        return;
    for (unsigned i = 0; i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        Measurement *measurement = suite_measurement_for(suite, result);
        GArray *values = measurement->sides[side].values;
        double factor = record_result(measurement, side, result);
        if (isnan(factor))
            continue;
        if (recording == AS_SAMPLES) {
            g_array_append_vals(values, result->samples->data, result->samples->len);
            scale_values(values, factor);
        } else {
            double value = factor * policy_launch_value(&suite->policy, result, measurement->better);
            pad_values(values, suite->details->rounds);
            g_array_append_val(values, value);
            record_mean(suite, measurement, side, result, factor);
        }
    }
    for (unsigned i = 0; i < suite->measurements->len; i++)
        relate_metrics(suite->measurements->pdata[i]);
    if (suite->warnings[side]->len < MOST_WARNINGS)
        texts_add_all(suite->warnings[side], set->warnings);
    suite->is_partial |= side == SIDE_HEAD && set->is_partial;
}

/* A launch that ends badly may have crashed before it reached some benchmarks, and a failure that it did report does
 * not excuse that. `head` is the launch's results, or NULL for all launches. */
static void fail_lost_benchmarks(SuiteMeasurements *suite, const ResultSet *head)
{
    g_autofree char *reason =
        g_strdup_printf("it gave no result before the suite exited with status %d", suite->broke_off);
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        Measurement *measurement = suite->measurements->pdata[i];
        Samples *samples = &measurement->sides[SIDE_HEAD];
        bool is_missing = head ? !result_set_find(head, measurement->first->key) : !samples->present;
        if (is_missing && measurement == measurement->benchmark->main &&
            measurement->sides[SIDE_BASE].values->len > 0) {
            set_status(samples, STATUS_FAILED, reason);
            samples->failures++;
            samples->launches++;
        }
    }
    for (unsigned i = 0; i < suite->measurements->len; i++)
        relate_metrics(suite->measurements->pdata[i]);
}

void record_listing(SuiteMeasurements *suite, SideIndex side, const ResultSet *results)
{
    for (unsigned i = 0; results && i < results->results->len; i++) {
        const Result *result = results->results->pdata[i];
        Benchmark *benchmark = suite_measurement_for(suite, result)->benchmark;
        benchmark->listed[side] = true;
        /* The quicker side's counts, so that a slowdown does not cost its benchmark rounds. */
        double cost_ns = result->status == STATUS_OK && g_strcmp0(result->unit, "ns") == 0
                             ? result->timing.iterations * stats_mean(doubles_of(result->samples), result->samples->len)
                             : 0;
        if (cost_ns > 0 && (benchmark->cost_ns == 0 || cost_ns < benchmark->cost_ns))
            benchmark->cost_ns = cost_ns;
        if (result->timing.sample_ns > 0 &&
            (benchmark->sample_ns == 0 || result->timing.sample_ns < benchmark->sample_ns))
            benchmark->sample_ns = result->timing.sample_ns;
    }
}

/* Nothing tells which of them went, or came. */
static void keep_namesakes_apart(SuiteMeasurements *suite, const ResultSet *base, const ResultSet *head)
{
    g_autoptr(GHashTable) before = namesakes_count(base);
    g_autoptr(GHashTable) after = namesakes_count(head);
    for (unsigned i = 0; base && head && (before || after) && i < suite->measurements->len; i++) {
        Measurement *measurement = suite->measurements->pdata[i];
        unsigned old = namesakes_of(before, measurement->first->name),
                 new = namesakes_of(after, measurement->first->name);
        if (old != new && !measurement->clash && measurement->sides[SIDE_BASE].present &&
            measurement->sides[SIDE_HEAD].present)
            measurement->clash =
                g_strdup_printf("the baseline has %u benchmark%s of this name, and the head %u", old, plural(old), new);
    }
}

void record_round(SuiteMeasurements *suite, const ResultSet *base, const ResultSet *head)
{
    /* Where the head never ran, its suite's error says so; the baseline's benchmarks were not removed. */
    if (!head && suite->details->rounds == 0)
        return;
    record_set(suite, SIDE_HEAD, head, AS_LAUNCH);
    record_set(suite, SIDE_BASE, base, AS_LAUNCH);
    if (suite->details->rounds == 0)
        keep_namesakes_apart(suite, base, head);
    if (head && head->exit_status != 0 && !head->ran_to_end) {
        suite->broke_off = head->exit_status;
        fail_lost_benchmarks(suite, head);
    }
    suite->details->rounds++;
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        for (SideIndex side = suite->history->len > 0 ? SIDE_HEAD : SIDE_BASE; side < SIDE_COUNT; side++) {
            for (const Measurement *own = suite->measurements->pdata[i]; own; own = own->means)
                pad_values(own->sides[side].values, own->sides[side].values->len > 0 ? suite->details->rounds : 0);
        }
    }
}

void record_memory(SuiteMeasurements *suite, const double peak_bytes[SIDE_COUNT])
{
    if (!(peak_bytes[SIDE_BASE] > 0 && peak_bytes[SIDE_HEAD] > 0))
        return;
    if (!suite->memory) {
        Result identity = { .key = (char *)"",
                            .name = suite->details->name,
                            .family = suite->details->name,
                            .metric = (char *)METRIC_PROCESS_MEMORY,
                            .unit = (char *)"B",
                            .better = BETTER_LOWER,
                            .role = ROLE_MEMORY,
                            .samples = &(GArray){ 0 } };
        suite->memory = measurement_new(&suite->whole, &identity);
        adopt_unit(suite->memory, &identity);
    }
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        suite->memory->sides[side].present = true;
        g_array_append_vals(suite->memory->sides[side].values, &peak_bytes[side], 1);
    }
}

/* Against stored runs, the baseline's values stay. `from` may be NULL, for no values. */
static void take_values(const SuiteMeasurements *suite, Measurement *to, const Measurement *from)
{
    to->is_from_plain = true;
    for (SideIndex side = suite->history->len > 0 ? SIDE_HEAD : SIDE_BASE; from && side < SIDE_COUNT; side++) {
        const GArray *values = from->sides[side].values;
        g_array_append_vals(g_array_set_size(to->sides[side].values, 0), values->data, values->len);
        scale_values(to->sides[side].values, unit_factor(from->first->unit, to->first->unit));
        to->sides[side].present |= values->len > 0;
    }
}

/* With one figure for each launch, the values are the means. */
static bool means_add_nothing(const Measurement *timed)
{
    const GArray *values = timed->sides[SIDE_HEAD].values, *means = timed->means->sides[SIDE_HEAD].values;
    return values->len == 0 || (timed->decides && memcmp(values->data, means->data, values->len * sizeof(double)) == 0);
}

static void record_plain_mean(SuiteMeasurements *suite, Benchmark *benchmark, const SuiteMeasurements *plain)
{
    const Measurement *decider = benchmark_decider(benchmark), *timed = decider ? measurement_wall_time(decider) : NULL;
    if (!timed || !timed->means || (plain == suite && means_add_nothing(timed)))
        return;
    Result identity = *timed->first;
    g_autofree char *key = result_key(identity.name, identity.family, identity.params, METRIC_PLAIN_MEAN);
    identity.key = key;
    identity.metric = (char *)METRIC_PLAIN_MEAN;
    identity.primary = false;
    Measurement *mean = suite_measurement_for(suite, &identity);
    const Measurement *again = g_hash_table_lookup(plain->by_key, timed->first->key);
    adopt_unit(mean, &identity);
    mean->better = timed->better;
    mean->is_brief = again && again->is_brief;
    take_values(suite, mean, again ? again->means : NULL);
}

void record_plain(SuiteMeasurements *suite, const SuiteMeasurements *plain)
{
    for (unsigned i = 0; i < suite->measurements->len && plain != suite; i++) {
        Measurement *count = suite->measurements->pdata[i];
        const Measurement *again = g_hash_table_lookup(plain->by_key, count->first->key);
        if (count->first->role == ROLE_COUNT && !count->decides && again && again->sides[SIDE_HEAD].values->len > 0)
            take_values(suite, count, again);
    }
    for (unsigned i = 0; i < suite->benchmarks->len; i++)
        record_plain_mean(suite, suite->benchmarks->pdata[i], plain);
}

void record_left_out(const GPtrArray *benchmarks)
{
    for (unsigned i = 0; i < benchmarks->len; i++)
        ((Benchmark *)benchmarks->pdata[i])->rounds_left_out++;
}

void record_side(SuiteMeasurements *suite, SideIndex side, const ResultSet *results)
{
    g_autoptr(ResultSet) head = side == SIDE_BASE ? suite_head_results(suite) : NULL;
    g_autoptr(GHashTable) renames = renames_find(results, head, suite->policy.rules);
    g_autoptr(ResultSet) renamed = renames_apply(renames, results);
    record_set(suite, side, renamed ? renamed : results, AS_SAMPLES);
    keep_namesakes_apart(suite, results, head);
}

/* What the latest run that has a value of it says; NULL when none has. */
static const Result *latest_value(const GPtrArray *history, const char *key)
{
    for (unsigned i = history->len; i-- > 0;) {
        const Result *result = result_set_find(history->pdata[i], key);
        if (result && result->status == STATUS_OK)
            return result;
    }
    return NULL;
}

/* The last run, with earlier ones standing in where it has no value and the head has. */
static ResultSet *without_holes(const SuiteMeasurements *suite, const GPtrArray *history)
{
    const ResultSet *last = history->pdata[history->len - 1];
    ResultSet *whole = result_set_new_like(last);
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        const Result *result =
            measurement->sides[SIDE_HEAD].values->len > 0 ? latest_value(history, measurement->first->key) : NULL;
        Reading reading = result ? result_as_reading(result) : (Reading){ 0 };
        if (result)
            result_set_add(whole, &reading, NULL);
    }
    for (unsigned i = 0; i < last->results->len; i++) {
        const Result *result = last->results->pdata[i];
        Reading reading = result_as_reading(result);
        if (!result_set_find(whole, result->key))
            result_set_add(whole, &reading, NULL);
    }
    return whole;
}

void record_history(SuiteMeasurements *suite, const GPtrArray *history)
{
    g_ptr_array_extend(suite->history, (GPtrArray *)history, NULL, NULL);
    g_autoptr(ResultSet) base = history->len > 0 ? without_holes(suite, history) : NULL;
    record_side(suite, SIDE_BASE, base);
    if (suite->broke_off)
        fail_lost_benchmarks(suite, NULL);
}

void record_column(SuiteMeasurements *suite, unsigned index, const ResultSet *results)
{
    g_ptr_array_set_size(suite->others, (int)index);
    g_ptr_array_add(suite->others, (ResultSet *)results);
}
