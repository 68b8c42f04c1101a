/* Matching results by benchmark and metric, and choosing the metric that decides. */
#include "report/compare/tracks.h"
#include "report/stats/summary.h"

#include <math.h>

static void track_free(void *pointer)
{
    Track *track = pointer;
    g_free(track->key);
    g_free(track->own_group);
    g_free(track);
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
        .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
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
    g_hash_table_unref(comparison->by_name);
    g_free(comparison);
}

static Benchmark *benchmark_for(Comparison *comparison, const Result *result)
{
    g_autofree char *key = result_key(result->name, result->family, result->params, NULL);
    Benchmark *benchmark = g_hash_table_lookup(comparison->by_name, key);
    if (!benchmark) {
        benchmark = g_new(Benchmark, 1);
        *benchmark = (Benchmark){ .treatment = policy_treatment(comparison->policy, result->name) };
        g_hash_table_insert(comparison->by_name, g_steal_pointer(&key), benchmark);
    }
    return benchmark;
}

bool benchmark_is_shown(const Benchmark *benchmark)
{
    return benchmark->treatment.chosen && !benchmark->treatment.ignored;
}

static Row *add_row(const Comparison *comparison, const Benchmark *benchmark, const Result *result)
{
    Row *row = report_add_row(benchmark_is_shown(benchmark) ? comparison->report : comparison->hidden);
    row->platform = g_strdup(comparison->report->platform);
    row->suite = g_strdup(comparison->suite);
    row->name = g_strdup(result->name);
    row->family = g_strdup(result->family);
    row->group = policy_group(comparison->policy, result);
    row->params = params_ref(result->params);
    row->metric = g_strdup(result->metric);
    row->threshold = benchmark->treatment.threshold;
    return row;
}

Track *comparison_track(Comparison *comparison, const Result *result)
{
    Track *track = g_hash_table_lookup(comparison->by_key, result->key);
    if (track)
        return track;
    Benchmark *benchmark = benchmark_for(comparison, result);
    track = g_new(Track, 1);
    *track = (Track){
        .key = g_strdup(result->key),
        .benchmark = benchmark,
        .row = add_row(comparison, benchmark, result),
        .own_group = g_strdup(result->group),
        .own_primary = result->primary,
    };
    g_ptr_array_add(comparison->tracks, track);
    g_hash_table_insert(comparison->by_key, track->key, track);
    if (result->primary && !benchmark->main)
        benchmark->main = track;
    if (result->metric && g_strcmp0(result->metric, benchmark->treatment.metric) == 0)
        benchmark->requested = track;
    return track;
}

/* The requested metric decides unless that would leave a side without the figure that it does have. */
static bool requested_metric_decides(const Benchmark *benchmark)
{
    if (!benchmark->requested || !benchmark->main)
        return benchmark->requested != NULL;
    const Row *requested = benchmark->requested->row, *usual = benchmark->main->row;
    return (requested->base.values->len > 0 || usual->base.values->len == 0) &&
           (requested->head.values->len > 0 || usual->head.values->len == 0);
}

void comparison_choose_primaries(Comparison *comparison)
{
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        Track *track = comparison->tracks->pdata[i];
        const Benchmark *benchmark = track->benchmark;
        track->row->primary = requested_metric_decides(benchmark) ? track == benchmark->requested : track->own_primary;
    }
}

bool track_is_comparable(const Track *track)
{
    const Row *row = track->row;
    return !track->clashes && row->base.values->len > 0 && row->head.values->len > 0 && row->head.status == STATUS_OK;
}

bool track_is_tested(const Track *track)
{
    return benchmark_is_shown(track->benchmark) && track->row->primary && track_is_comparable(track);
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
    return result ? result_median(result) * unit_factor(result->unit, track->row->unit) : NAN;
}

void comparison_set_other(Comparison *comparison, unsigned index, const ResultSet *other)
{
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        const Track *track = comparison->tracks->pdata[i];
        row_set_other(track->row, index, track_value_in(track, other));
    }
}
