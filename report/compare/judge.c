#include "report/compare/judge.h"

#include <math.h>

#include "report/stats/summary.h"

char *comparison_count_text(const Comparison *comparison, unsigned count)
{
    const char *noun = count == 1 ? "benchmark" : "benchmarks";
    return comparison->suite ? g_strdup_printf("%u %s of '%s'", count, noun, comparison->suite)
                             : g_strdup_printf("%u %s", count, noun);
}

/* A harness reports a skip or a failure once, under the main metric, and it holds for the others too. */
static void inherit_status(Side *side, const Side *main_side)
{
    if (main_side->status != STATUS_FAILED && (side->present || main_side->status != STATUS_SKIPPED))
        return;
    side->present = true;
    side->status = main_side->status;
    g_free(side->reason);
    side->reason = g_strdup(main_side->reason);
}

static void inherit_statuses(Track *track)
{
    const Track *main_track = track->benchmark->main;
    if (track->own_primary || !main_track)
        return;
    inherit_status(&track->row->base, &main_track->row->base);
    inherit_status(&track->row->head, &main_track->row->head);
    track->base.failures = MAX(track->base.failures, main_track->base.failures);
    track->head.failures = MAX(track->head.failures, main_track->head.failures);
}

/* One failure on the head fails a benchmark. The baseline's failures, and absences, only cost it those rounds. */
static void account_for_gaps(Track *track, unsigned rounds)
{
    Row *row = track->row;
    bool comparable = track_is_comparable(track);
    if (comparable && row->base.status == STATUS_FAILED) {
        row->base.status = STATUS_OK;
        g_clear_pointer(&row->base.reason, g_free);
        row->note = g_strdup_printf("the baseline failed in %u of %u rounds", track->base.failures, rounds);
    } else if (!row->note && track->head.failures > 0 && track->head.failures < rounds) {
        row->note = g_strdup_printf("it failed in %u of %u rounds", track->head.failures, rounds);
    } else if (comparable && side_known_count(&row->head) < rounds) {
        row->note = g_strdup_printf("the head gave it in %u of %u rounds", side_known_count(&row->head), rounds);
    }
}

static void describe_side(Side *side, const SideFacts *facts)
{
    if (side->status != STATUS_OK)
        return;
    g_autoptr(GArray) known = side_known_values(side);
    side->value = stats_median(doubles_of(known), known->len);
    double noise = stats_standard_deviation(doubles_of(known), known->len) / fabs(side->value);
    if (isfinite(noise))
        side->noise = noise;
    else if (known->len == 1 && facts->spread > 0)
        side->noise = facts->spread;
}

static Verdict verdict_without_comparison(const Row *row)
{
    if (!row->head.present)
        return VERDICT_REMOVED;
    if (row->head.status != STATUS_OK)
        return row->head.status == STATUS_FAILED ? VERDICT_FAILED : VERDICT_SKIPPED;
    return !row->base.present || row->base.status == STATUS_FAILED ? VERDICT_ADDED : VERDICT_SKIPPED;
}

static bool lacks_requested_metric(const Track *track)
{
    const Benchmark *benchmark = track->benchmark;
    return benchmark->treatment.metric && track == benchmark->main && track != benchmark->requested &&
           track_is_tested(track);
}

static void report_exceptions(const Comparison *comparison)
{
    unsigned ignored = 0, clashing = 0, lacking = 0;
    const char *metric = NULL;
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        const Track *track = comparison->tracks->pdata[i];
        const Treatment *treatment = &track->benchmark->treatment;
        ignored += track->row->primary && treatment->chosen && treatment->ignored;
        clashing += track->row->primary && benchmark_is_shown(track->benchmark) && track->clashes;
        if (lacks_requested_metric(track) && lacking++ == 0)
            metric = treatment->metric;
    }
    if (ignored > 0) {
        g_autofree char *some = comparison_count_text(comparison, ignored);
        report_note(comparison->report, "The rules ignore %s.", some);
    }
    if (clashing > 0) {
        g_autofree char *some = comparison_count_text(comparison, clashing);
        report_warn(comparison->report, "%s could not be compared: the sides differ in unit or direction.", some);
    }
    if (lacking > 0) {
        g_autofree char *some = comparison_count_text(comparison, lacking);
        report_warn(comparison->report, "The metric '%s' is missing from %s, where the main one decides instead.",
                    metric, some);
    }
}

void judge_rows(Comparison *comparison, Judge *judge, void *context)
{
    for (unsigned i = 0; i < comparison->tracks->len; i++)
        inherit_statuses(comparison->tracks->pdata[i]);
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        Track *track = comparison->tracks->pdata[i];
        if (!benchmark_is_shown(track->benchmark))
            continue;
        Row *row = track->row;
        account_for_gaps(track, comparison->rounds);
        describe_side(&row->base, &track->base);
        describe_side(&row->head, &track->head);
        if (track_is_comparable(track)) {
            Finding finding = judge(track, context);
            finding_apply(&finding, row);
        } else {
            row->verdict = verdict_without_comparison(row);
        }
    }
    report_exceptions(comparison);
}
