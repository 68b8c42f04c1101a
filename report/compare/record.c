/* Putting the values of launches, files and stored runs into rows, and taking the head's out again. */
#include "report/compare/tracks.h"

#include <math.h>

#include "report/stats/summary.h"

/* A configured direction is about the metric that is meant to decide, and turns no other around. */
static Better stated_better(const Track *track)
{
    const Benchmark *benchmark = track->benchmark;
    bool is_meant = benchmark->treatment.metric ? track == benchmark->requested : track->own_primary;
    return is_meant ? benchmark->treatment.better : BETTER_UNSTATED;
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

static double spread_within(const Result *result)
{
    const GArray *samples = result->samples;
    double spread = stats_standard_deviation(doubles_of(samples), samples->len) /
                    fabs(stats_mean(doubles_of(samples), samples->len));
    return isfinite(spread) ? spread : result->spread;
}

/* Takes in all of a result but its values. Returns what to multiply those by: NAN when they are of no use. */
static double record_result(Track *track, Side *side, const Result *result)
{
    Row *row = track->row;
    SideFacts *facts = side == &row->head ? &track->head : &track->base;
    facts->failures += result->status == STATUS_FAILED;
    record_status(side, result);
    if (result->status != STATUS_OK) {
        if (!row->unit)
            adopt_unit(track, result);
        return NAN;
    }
    if (side->values->len == 0)
        facts->spread = spread_within(result);
    bool has_values = row->base.values->len > 0 || row->head.values->len > 0;
    if (has_values)
        check_clash(track, result);
    /* A row is shown in the head's unit. */
    if (!has_values || (side == &row->head && side->values->len == 0))
        adopt_unit(track, result);
    return unit_factor(result->unit, row->unit);
}

typedef enum { AS_LAUNCH, AS_SAMPLES } Recording;

static void record_set(Comparison *comparison, const ResultSet *set, bool is_head, Recording recording)
{
    for (unsigned i = 0; set && i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        Track *track = comparison_track(comparison, result);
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
    comparison_choose_primaries(comparison);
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

GArray *side_known_values(const Side *side)
{
    GArray *known = g_array_sized_new(false, false, sizeof(double), side->values->len);
    for (unsigned i = 0; i < side->values->len; i++)
        if (isfinite(g_array_index(side->values, double, i)))
            g_array_append_val(known, g_array_index(side->values, double, i));
    return known;
}

unsigned side_known_count(const Side *side)
{
    unsigned count = 0;
    for (unsigned i = 0; i < side->values->len; i++)
        count += isfinite(doubles_of(side->values)[i]) != 0;
    return count;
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
            .samples = doubles_of(values),
            .sample_count = values->len,
            .spread = values->len == 1 ? track->head.spread : 0,
        };
        /* Each was in a set before, so only the limit on their number could refuse one. */
        result_set_add(launches, &reading, NULL);
    }
    return launches;
}
