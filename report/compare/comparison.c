/* Matching results across sides and rounds. */
#include "report/compare/tracks.h"

#include <math.h>
#include <string.h>

#include "report/stats/summary.h"

static void track_free(void *pointer)
{
    Track *track = pointer;
    g_free(track->key);
    g_free(track->own_group);
    g_free(track);
}

static void benchmark_free(void *pointer)
{
    Benchmark *benchmark = pointer;
    g_ptr_array_unref(benchmark->tracks);
    g_free(benchmark);
}

Comparison *comparison_new(Report *report, const char *suite, const Policy *policy)
{
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){
        .report = report,
        .hidden = report_new(),
        .suite = g_strdup(suite),
        .policy = policy,
        .tracks = g_ptr_array_new_with_free_func(track_free),
        .by_key = g_hash_table_new(g_str_hash, g_str_equal),
        .benchmarks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, benchmark_free),
    };
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    if (!comparison)
        return;
    report_free(comparison->hidden);
    g_free(comparison->suite);
    g_ptr_array_unref(comparison->tracks);
    g_hash_table_unref(comparison->by_key);
    g_hash_table_unref(comparison->benchmarks);
    g_free(comparison);
}

static Benchmark *benchmark_for(Comparison *comparison, const Result *result)
{
    g_autofree char *key = result_key(result->name, result->family, result->params, NULL);
    Benchmark *benchmark = g_hash_table_lookup(comparison->benchmarks, key);
    if (!benchmark) {
        benchmark = g_new(Benchmark, 1);
        *benchmark = (Benchmark){ policy_treatment(comparison->policy, result->name), g_ptr_array_new() };
        g_hash_table_insert(comparison->benchmarks, g_steal_pointer(&key), benchmark);
    }
    return benchmark;
}

static Track *track_for(Comparison *comparison, const Result *result)
{
    Track *track = g_hash_table_lookup(comparison->by_key, result->key);
    if (track)
        return track;
    track = g_new(Track, 1);
    *track = (Track){
        .key = g_strdup(result->key),
        .benchmark = benchmark_for(comparison, result),
        .own_group = g_strdup(result->group),
        .own_primary = result->primary,
    };
    g_ptr_array_add(comparison->tracks, track);
    g_ptr_array_add(track->benchmark->tracks, track);
    g_hash_table_insert(comparison->by_key, track->key, track);

    Row *row = track->row = report_add_row(track_is_shown(track) ? comparison->report : comparison->hidden);
    row->platform = g_strdup(comparison->report->platform);
    row->suite = g_strdup(comparison->suite);
    row->name = g_strdup(result->name);
    row->family = g_strdup(result->family);
    row->group = policy_group(comparison->policy, result);
    row->params = params_ref(result->params);
    row->metric = g_strdup(result->metric);
    row->threshold = track->benchmark->treatment.threshold;
    return track;
}

static bool side_is_measured(const Side *side)
{
    return side->present && side->status == STATUS_OK;
}

bool track_is_comparable(const Track *track)
{
    return !track->clashes && side_is_measured(&track->row->base) && side_is_measured(&track->row->head);
}

const Track *benchmark_decider(const Benchmark *benchmark)
{
    const Track *decider = NULL;
    bool on_base = false, on_head = false;
    for (unsigned i = 0; benchmark->treatment.metric && i < benchmark->tracks->len; i++) {
        const Track *track = benchmark->tracks->pdata[i];
        on_base |= side_is_measured(&track->row->base);
        on_head |= side_is_measured(&track->row->head);
        if (g_strcmp0(track->row->metric, benchmark->treatment.metric) == 0)
            decider = track;
    }
    return decider && decider->row->base.present >= on_base && decider->row->head.present >= on_head ? decider : NULL;
}

/* Which metric decides depends on which ones the sides have, so this follows every addition. */
static void choose_primaries(Comparison *comparison)
{
    GHashTableIter benchmarks;
    g_hash_table_iter_init(&benchmarks, comparison->benchmarks);
    for (void *value = NULL; g_hash_table_iter_next(&benchmarks, NULL, &value);) {
        const Benchmark *benchmark = value;
        const Track *decider = benchmark_decider(benchmark);
        for (unsigned i = 0; i < benchmark->tracks->len; i++) {
            Track *track = benchmark->tracks->pdata[i];
            track->row->primary = decider ? track == decider : track->own_primary;
        }
    }
}

bool track_is_tested(const Track *track)
{
    return track_is_shown(track) && track->row->primary && track_is_comparable(track);
}

static Better stated_better(const Track *track)
{
    const Treatment *treatment = &track->benchmark->treatment;
    bool decides = track->own_primary || (treatment->metric && g_strcmp0(treatment->metric, track->row->metric) == 0);
    return decides ? treatment->better : BETTER_UNSTATED;
}

static void scale_values(GArray *values, double factor)
{
    for (unsigned i = 0; i < values->len; i++)
        g_array_index(values, double, i) *= factor;
}

static void adopt_unit(Track *track, const Result *result)
{
    Row *row = track->row;
    if (row->unit)
        scale_values(row->base.values, unit_factor(row->unit, result->unit));
    g_free(row->unit);
    row->unit = g_strdup(result->unit);
    track->own_better = result->better;
    row->better = stated_better(track) != BETTER_UNSTATED ? stated_better(track) : result->better;
}

static void check_clash(Track *track, const Result *result)
{
    Row *row = track->row;
    if (track->clashes)
        return;
    if (isnan(unit_factor(result->unit, row->unit)))
        row->note = g_strdup_printf("the units '%s' and '%s' cannot be compared", row->unit, result->unit);
    else if (result->better != track->own_better && stated_better(track) == BETTER_UNSTATED)
        row->note = g_strdup("the sides disagree on whether higher or lower is better");
    track->clashes = row->note != NULL;
}

/* A failure outranks a value, which outranks a skip. */
static void record_status(Side *side, const Result *result)
{
    bool replaces = side->status == STATUS_SKIPPED || (side->status == STATUS_OK && result->status == STATUS_FAILED);
    if (side->present && !replaces)
        return;
    side->present = true;
    side->status = result->status;
    g_free(side->reason);
    side->reason = g_strdup(result->reason);
}

static void pad_values(GArray *values, unsigned length)
{
    static const double missing = NAN;
    while (values->len < length)
        g_array_append_val(values, missing);
}

/* Takes in all of a result but its values. Returns what to multiply those by: NAN when they are of no use. */
static double record_result(Track *track, Side *side, const Result *result)
{
    Row *row = track->row;
    SideFacts *facts = side == &row->head ? &track->head : &track->base;
    facts->failures += result->status == STATUS_FAILED;
    facts->spread = fmax(facts->spread, result->spread);
    record_status(side, result);
    if (result->status != STATUS_OK) {
        if (!row->unit)
            adopt_unit(track, result);
        return NAN;
    }
    if (track->has_values)
        check_clash(track, result);
    if (!track->has_values || (side == &row->head && side->values->len == 0))
        adopt_unit(track, result);
    track->has_values = true;
    return unit_factor(result->unit, row->unit);
}

typedef enum { AS_LAUNCH, AS_SAMPLES } Recording;

static void record_set(Comparison *comparison, const ResultSet *set, bool is_head, Recording recording)
{
    for (unsigned i = 0; set && i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        Track *track = track_for(comparison, result);
        Side *side = is_head ? &track->row->head : &track->row->base;
        double factor = record_result(track, side, result);
        if (isnan(factor))
            continue;
        if (recording == AS_SAMPLES) {
            g_array_append_vals(side->values, result->samples->data, result->samples->len);
            scale_values(side->values, factor);
        } else {
            double value = factor * policy_launch_value(comparison->policy, result, track->row->better);
            pad_values(side->values, comparison->rounds);
            g_array_append_val(side->values, value);
        }
    }
    choose_primaries(comparison);
}

void comparison_add_round(Comparison *comparison, const ResultSet *base, const ResultSet *head)
{
    /* Where the head never ran, its suite's error says so; the baseline's benchmarks were not removed. */
    if (!head && comparison->rounds == 0)
        return;
    record_set(comparison, head, true, AS_LAUNCH);
    record_set(comparison, base, false, AS_LAUNCH);
    comparison->rounds++;
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        Row *row = ((Track *)comparison->tracks->pdata[i])->row;
        pad_values(row->base.values, row->base.values->len > 0 ? comparison->rounds : 0);
        pad_values(row->head.values, row->head.values->len > 0 ? comparison->rounds : 0);
    }
}

void comparison_set_base(Comparison *comparison, const ResultSet *base)
{
    record_set(comparison, base, false, AS_SAMPLES);
}

void comparison_set_head(Comparison *comparison, const ResultSet *head)
{
    record_set(comparison, head, true, AS_SAMPLES);
}

unsigned comparison_test_count(const Comparison *comparison)
{
    unsigned count = 0;
    for (unsigned i = 0; i < comparison->tracks->len; i++)
        count += track_is_tested(comparison->tracks->pdata[i]);
    return count;
}

double track_value_in(const Track *track, const ResultSet *set)
{
    const Result *result = result_set_find(set, track->key);
    return result ? result_value(result) * unit_factor(result->unit, track->row->unit) : NAN;
}

void comparison_set_other(Comparison *comparison, unsigned index, const ResultSet *other)
{
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        const Track *track = comparison->tracks->pdata[i];
        pad_values(track->row->others, MAX(index + 1, comparison->report->baselines->len));
        g_array_index(track->row->others, double, index) = track_value_in(track, other);
    }
}

GArray *side_known_values(const Side *side)
{
    GArray *known = g_array_sized_new(false, false, sizeof(double), side->values->len);
    for (unsigned i = 0; i < side->values->len; i++)
        if (isfinite(g_array_index(side->values, double, i)))
            g_array_append_val(known, g_array_index(side->values, double, i));
    return known;
}

ResultSet *comparison_head_launches(const Comparison *comparison)
{
    ResultSet *launches = result_set_new();
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        const Track *track = comparison->tracks->pdata[i];
        const Row *row = track->row;
        if (!row->head.present)
            continue;
        g_autoptr(GArray) values = side_known_values(&row->head);
        Reading reading = {
            .name = row->name,
            .family = row->family,
            .group = track->own_group,
            .params = row->params,
            .metric = row->metric,
            .secondary = !track->own_primary,
            .status = row->head.status,
            .reason = row->head.reason,
            .unit = row->unit,
            .better = track->own_better,
            .samples = (const double *)values->data,
            .sample_count = values->len,
            .spread = values->len == 1 ? track->head.spread : 0,
        };
        /* Each was in a set before, so only the limit on their number could refuse one. */
        result_set_add(launches, &reading, NULL);
    }
    return launches;
}
