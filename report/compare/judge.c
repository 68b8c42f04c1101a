#include "report/compare/judge.h"

#include <math.h>

#include "report/compare/certainty.h"
#include "report/compare/evidence.h"
#include "report/compare/explanation.h"
#include "report/compare/idle_rules.h"
#include "report/compare/limit.h"
#include "report/compare/means.h"
#include "report/compare/memory.h"
#include "report/compare/summarise.h"
#include "report/util/text.h"

/* One suite on its way into the report. The counts are of deciding rows. */
typedef struct {
    const SuiteMeasurements *suite;
    Report *report;
    double alpha, tick_ns;
    bool has_baseline;
    unsigned short_history, assumed_normal, out_of_reach;
} Judging;

static Finding weigh_evidence(Judging *judging, const Measurement *measurement)
{
    const SuiteMeasurements *suite = judging->suite;
    bool too_short = false, assumes_normal = false;
    Finding finding = suite->history->len > 0
                          ? finding_from_history(measurement, suite->history, judging->alpha, &too_short)
                      : suite->max_rounds > 1 ? finding_from_pairs(measurement, judging->alpha, &assumes_normal)
                                              : finding_from_samples(measurement, judging->alpha);
    finding_heed_resolution(&finding, judging->tick_ns);
    finding_heed_empty_loop(&finding);
    judging->short_history += too_short && measurement->decides;
    judging->assumed_normal += assumes_normal && measurement->decides;
    return finding;
}

static Verdict verdict_without_comparison(const Row *row)
{
    if (!row->head.present)
        return VERDICT_REMOVED;
    if (row->head.status != STATUS_OK)
        return row->head.status == STATUS_FAILED ? VERDICT_FAILED : VERDICT_SKIPPED;
    return !row->base.present || row->base.status == STATUS_FAILED ? VERDICT_ADDED : VERDICT_SKIPPED;
}

/* One failure on the head fails a benchmark. The baseline's failures, and absences, only cost it those rounds. */
static char *describe_gaps(const Measurement *measurement, unsigned rounds)
{
    const Samples *base = &measurement->sides[SIDE_BASE], *head = &measurement->sides[SIDE_HEAD];
    bool comparable = measurement_is_comparable(measurement);
    if (comparable && base->status == STATUS_FAILED)
        return g_strdup_printf("the baseline failed in %u of %u rounds", base->failures, rounds);
    if (head->failures > 0 && base->failures > 0 &&
        (head->failures < head->launches || base->failures < base->launches))
        return g_strdup_printf("it failed in %u of %u launches of the head, and in %u of %u of the baseline",
                               head->failures, head->launches, base->failures, base->launches);
    if (head->failures > 0 && head->failures < rounds)
        return g_strdup_printf("it failed in %u of %u rounds", head->failures, rounds);
    if (comparable && known_count(head->values) < rounds)
        return g_strdup_printf("its result was missing in %u of %u runs", rounds - known_count(head->values), rounds);
    return NULL;
}

static void describe_side(Side *side, const Samples *samples, bool overlooks_failures)
{
    bool is_ok = overlooks_failures && samples->status == STATUS_FAILED;
    side->present = samples->present;
    side->status = is_ok ? STATUS_OK : samples->status;
    side->reason = is_ok ? NULL : g_strdup(samples->reason);
    side->failures = samples->failures;
    g_array_append_vals(side->values, samples->values->data, samples->values->len);
    if (side->status == STATUS_OK) {
        side->value = known_median(samples->values);
        side->noise = samples_noise(samples);
    }
}

/* With aligned functions it is within the threshold, or has lost most of its size and no longer looks real. Too few
 * rounds must not pass for that. */
static bool is_removed_by_aligning(const Finding *first, const Finding *aligned, unsigned rounds)
{
    const Estimate *estimate = &aligned->estimate;
    double left = estimate->shift / first->estimate.shift;
    bool excludes_first = first->estimate.shift < estimate->low || first->estimate.shift > estimate->high;
    bool is_gone = left <= 0 || (left <= 0.5 && !finding_suggests_change(aligned));
    return finding_verdict(aligned) == VERDICT_UNCHANGED ||
           (is_gone && (excludes_first || rounds >= FEWEST_SETTLED_PAIRS));
}

static void heed_aligned_builds(const SuiteMeasurements *suite, const Finding *first, Row *row)
{
    const Measurement *again =
        suite->aligned ? g_hash_table_lookup(suite->aligned->by_key, first->measurement->first->key) : NULL;
    if (!again || !row_is_flagged(row) || first->evidence != EVIDENCE_PAIRED || !measurement_is_tested(again))
        return;
    bool assumes_normal = false;
    Finding second = finding_from_pairs(again, INTERVAL_MISS_RATE, &assumes_normal);
    if (!second.scale.logarithmic)
        return;
    if (is_removed_by_aligning(first, &second, suite->aligned->details->rounds)) {
        row->verdict = VERDICT_INCONCLUSIVE;
        row->layout = finding_rules_out_notable_change(&second);
    }
    /* In doubt, a slowdown stands and a gain does not. */
    bool confirms_gain =
        suite->aligned->details->rounds > 1 && finding_suggests_change(&second) && finding_worsening(&second) < 0;
    if (row->verdict == VERDICT_IMPROVED && !confirms_gain)
        row->verdict = VERDICT_INCONCLUSIVE;
    double percent = 100 * expm1(second.estimate.shift);
    if (row->layout)
        text_replace(&row->note,
                     g_strdup_printf("%+.1f%% with aligned functions; build with %s", percent, suite->align_flag));
    else if (!row_is_flagged(row) || !finding_suggests_change(&second))
        text_replace(&row->note,
                     g_strdup_printf("not confirmed with aligned functions, which gave a rough %+.1f%%", percent));
}

static void identify_row(Row *row, const SuiteMeasurements *suite, const Result *first)
{
    row->platform = g_strdup(suite->details->platform);
    row->suite = g_strdup(suite->details->name);
    row->name = g_strdup(first->name);
    row->family = g_strdup(first->family);
    row->group = policy_group(&suite->policy, first);
    row->params = params_ref(first->params);
    row->variant = g_strdup(suite->variant);
}

static void describe_metric(Row *row, const Measurement *measurement)
{
    row->metric = g_strdup(measurement->first->metric);
    row->unit = g_strdup(measurement->first->unit);
    row->better = measurement->better;
    row->role = measurement->first->role;
    row->threshold = measurement_threshold(measurement);
}

static void heed_limit(const Judging *judging, const Measurement *measurement, Row *row)
{
    row->limit_state = limit_state_of(measurement, judging->alpha, judging->has_baseline);
    row->limit = row->limit_state == LIMIT_NONE ? NAN : measurement_policy(measurement).limit;
    if (row->limit_state != LIMIT_CROSSED)
        return;
    row->verdict = VERDICT_REGRESSED;
    row->primary = true;
    row->watched = !measurement->decides;
    row->layout = false;
}

static void doubt_origin(Row *row)
{
    row->may_be_inherited = true;
    row->verdict = row->base.present ? VERDICT_INCONCLUSIVE : VERDICT_ADDED;
    row->limit_state = row->limit_state == LIMIT_CROSSED ? LIMIT_UNPROVED : row->limit_state;
    text_replace(&row->note, g_strdup("may have happened on the target branch"));
}

static void copy_parts(const GPtrArray *parts, Explanation *explanation)
{
    explanation->parts = size_parts_new();
    for (unsigned i = 0; i < parts->len; i++) {
        SizePart *copy = size_parts_add(explanation->parts);
        *copy = *(const SizePart *)parts->pdata[i];
        copy->name = g_strdup(copy->name);
    }
}

static void fill_row(Row *row, Judging *judging, const Measurement *measurement)
{
    const SuiteMeasurements *suite = judging->suite;
    bool comparable = measurement_is_comparable(measurement);
    identify_row(row, suite, measurement->first);
    describe_metric(row, measurement);
    row->watched = measurement->watched && !measurement->decides && comparable;
    row->primary = measurement->decides || row->watched;
    const Benchmark *benchmark = measurement->benchmark;
    unsigned asked = measurement->is_from_plain ? 0 : suite->details->rounds - benchmark->rounds_left_out;
    row->former_name = g_strdup(benchmark->former_name);
    row->label = g_strdup(benchmark->first->first->label);
    row->selector = g_strdup(benchmark->first->first->selector);
    row->note = measurement->clash ? g_strdup(measurement->clash) : describe_gaps(measurement, asked);
    /* The baseline's rare failure is no excuse for the head's frequent one. */
    describe_side(&row->base, &measurement->sides[SIDE_BASE], comparable || measurement_fails_more(measurement));
    describe_side(&row->head, &measurement->sides[SIDE_HEAD], false);
    for (unsigned i = 0; i < suite->others->len; i++)
        if (suite->others->pdata[i])
            row_set_other(row, i, measurement_value_in(measurement, suite->others->pdata[i]));
    if (comparable) {
        Finding finding = weigh_evidence(judging, measurement);
        finding_apply(&finding, row);
        heed_aligned_builds(suite, &finding, row);
        means_apply(suite, &finding, judging->alpha, row);
        judging->out_of_reach += row->mean == MEAN_BRIEF;
    } else {
        row->verdict = verdict_without_comparison(row);
    }
    heed_limit(judging, measurement, row);
    if (suite->is_behind && judging->report && row_is_flagged(row) && row->primary)
        doubt_origin(row);
    if (measurement->profile && row_is_flagged(row))
        explanation_make(&row->explanation, measurement->profile, row);
    if (measurement->parts && row_is_flagged(row))
        copy_parts(measurement->parts, &row->explanation);
}

/* Adds a sentence about "3 benchmarks of 'parser'", unless there are none. */
static void remark(const Judging *judging, GPtrArray *remarks, const char *before, unsigned count, const char *after)
{
    const char *name = judging->suite->details->name;
    g_autofree char *origin = name ? g_strdup_printf(" of '%s'", name) : g_strdup("");
    if (count > 0)
        texts_add(remarks, "%s%u benchmark%s%s%s", before, count, plural(count), origin, after);
}

static void remark_on_policy(const Judging *judging)
{
    const GPtrArray *measurements = judging->suite->measurements;
    unsigned ignored = 0, clashing = 0, lacking = 0, renamed = 0;
    const Benchmark *moved = NULL;
    const char *metric = "";
    for (unsigned i = 0; i < measurements->len; i++) {
        const Measurement *measurement = measurements->pdata[i];
        const Benchmark *benchmark = measurement->benchmark;
        ignored += measurement->decides && benchmark->policy.chosen && benchmark->policy.ignored;
        if (measurement->decides && measurement_is_shown(measurement) && benchmark->former_name && renamed++ == 0)
            moved = benchmark;
        clashing += measurement->decides && measurement_is_shown(measurement) && measurement->clash;
        if (benchmark->policy.metric && measurement == benchmark->main && measurement != benchmark->requested &&
            measurement_is_tested(measurement) && lacking++ == 0)
            metric = benchmark->policy.metric;
    }
    GPtrArray *warnings = judging->report->warnings;
    g_autofree char *missing = g_strdup_printf("The metric '%s' is missing from ", metric);
    remark(judging, judging->report->notes, "The rules ignore ", ignored, ".");
    remark(judging, warnings, "", clashing,
           " could not be compared between the sides; the notes in the table of those say why.");
    g_autofree char *example =
        moved ? g_strdup_printf(" under another name on the baseline, such as '%s', which was '%s'.",
                                moved->first->first->name, moved->former_name)
              : NULL;
    if (example)
        remark(judging, judging->report->notes, "Found ", renamed, example);
    remark(judging, warnings, missing, lacking, ", where the main one decides instead.");
}

static void warn_of_unseen_watches(const SuiteMeasurements *suite, Report *report)
{
    for (const char *const *metric = suite->policy.watch; metric && *metric && suite->measurements->len > 0; metric++) {
        bool seen = false;
        for (unsigned i = 0; i < suite->measurements->len && !seen; i++)
            seen = g_strcmp0(((const Measurement *)suite->measurements->pdata[i])->first->metric, *metric) == 0;
        if (!seen)
            texts_add(
                report->warnings,
                "No benchmark of '%s' has the metric '%s' that 'watch' names; 'benchbot read' lists the metrics of a result file.",
                suite->details->name ? suite->details->name : "the results", *metric);
    }
}

static void remark_on_evidence(const Judging *judging)
{
    const SuiteMeasurements *suite = judging->suite;
    Report *report = judging->report;
    unsigned tested = suite_test_count(suite);
    /* A few new benchmarks in an old suite are no cause for a warning. */
    g_autofree char *few = g_strdup_printf("With fewer than %d stored runs of ", FEWEST_STORED_RUNS);
    remark(judging, judging->short_history < tested ? report->notes : report->warnings, few, judging->short_history,
           ", the noise between runs is not known yet and may be taken for a change.");
    remark(judging, report->notes, "Too few rounds for a rank test: the verdicts on ", judging->assumed_normal,
           " assume normal noise.");

    remark(
        judging, report->warnings, "The launches of ", judging->out_of_reach,
        " are too short or too confined to show pauses, waiting or threads. Put ${BENCHBOT_LENGTH:-OPTIONS} for the options that shorten them, or run 'benchbot init' again.");
    if (suite->details->rounds == 1 && suite->history->len == 0)
        remark(judging, report->warnings, "Only one round measured ", tested,
               ". That is weak evidence: it cannot tell a change from noise.");
}

/* An iteration of a second or more warms itself up. */
static void warn_of_cold_iterations(const Judging *judging)
{
    const GPtrArray *measurements = judging->suite->measurements;
    unsigned cold = 0;
    const char *example = NULL;
    for (unsigned i = 0; i < measurements->len && judging->suite->max_rounds > 0; i++) {
        const Measurement *measurement = measurements->pdata[i];
        if (measurement_is_shown(measurement) && measurement->sides[SIDE_HEAD].iterations == 1 &&
            known_median(measurement->sides[SIDE_HEAD].values) < 1e9 && cold++ == 0)
            example = measurement->first->name;
    }
    g_autofree char *after =
        cold
            ? g_strdup_printf(
                  ", such as '%s'. That times start-up and empty caches too; give the harness more time or repetitions.",
                  example)
            : NULL;
    remark(judging, judging->report->warnings, "The harness timed a single cold iteration of ", cold, after);
}

static void pass_on_reader_warnings(const SuiteMeasurements *suite, Report *report)
{
    const char *name = suite->details->name;
    g_autofree char *results = name ? g_strdup_printf("results of '%s'", name) : g_strdup("results");
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        for (unsigned i = 0; i < suite->warnings[side]->len; i++) {
            const char *warning = suite->warnings[side]->pdata[i];
            bool on_both = g_ptr_array_find_with_equal_func(suite->warnings[!side], warning, g_str_equal, NULL);
            texts_add(report->warnings, "In the %s%s, %s.",
                      on_both             ? ""
                      : side == SIDE_BASE ? "baseline's "
                                          : "head's ",
                      results, warning);
        }
    }
    report->partly_read |= suite->is_partial;
}

static bool has_row(const Measurement *measurement)
{
    return measurement_is_shown(measurement) && !measurement->is_ignored &&
           measurement != measurement->benchmark->plain &&
           (measurement->sides[SIDE_BASE].present || measurement->sides[SIDE_HEAD].present);
}

GPtrArray *judge_interim(const Measurements *all, const SuiteMeasurements *suite, double false_alarm_rate)
{
    Judging judging = { suite, .alpha = measurements_alpha(all, false_alarm_rate), .tick_ns = timer_tick_ns(suite) };
    GPtrArray *rows = rows_new();
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        if (!has_row(measurement) ||
            !(measurement->decides || measurement->watched || measurement_is_tested(measurement)))
            continue;
        Row *row = rows_add(rows);
        fill_row(row, &judging, measurement);
        row_assess(row);
    }
    return rows;
}

static void judge_memory(Judging *judging)
{
    const SuiteMeasurements *suite = judging->suite;
    Finding finding;
    if (!memory_grew(suite, judging->alpha, &finding))
        return;
    Row *row = report_add_row(judging->report);
    identify_row(row, suite, (suite->memory_grew_in ? suite->memory_grew_in->first : suite->memory)->first);
    describe_metric(row, suite->memory);
    describe_side(&row->base, &suite->memory->sides[SIDE_BASE], false);
    describe_side(&row->head, &suite->memory->sides[SIDE_HEAD], false);
    finding_apply(&finding, row);
}

static void drop_comparison(Row *row)
{
    row->primary = row->watched = false;
    row->verdict = VERDICT_INCONCLUSIVE;
    row->limit_state = LIMIT_NONE;
    explanation_clear(&row->explanation);
    row->explanation = (Explanation){ 0 };
}

/* A request that fails is often quick, and would pass for an improvement. */
static void heed_errors(Judging *judging, const Measurement *errors, Row *row)
{
    bool is_share = g_str_equal(errors->first->unit, "%");
    double base = known_median(errors->sides[SIDE_BASE].values), head = known_median(errors->sides[SIDE_HEAD].values);
    Finding finding = weigh_evidence(judging, errors);
    bool is_clear = finding_verdict(&finding) == VERDICT_REGRESSED || base == 0;
    if (!is_clear || !(head > 1.5 * base + (is_share ? 1 : 0)) || errors->better == BETTER_HIGHER)
        return;
    drop_comparison(row);
    row->primary = true;
    row->verdict = VERDICT_FAILED;
    row->head.status = STATUS_FAILED;
    row->head.value = row->change = row->low = row->high = row->relative = NAN;
    row->mean = MEAN_NONE;
    text_replace(&row->head.reason, g_strdup_printf("%s rose from %.3g%s to %.3g%s", errors->first->metric, base,
                                                    is_share ? "%" : "", head, is_share ? "%" : ""));
}

static void judge_suite(const SuiteMeasurements *suite, double alpha, Report *report)
{
    Judging judging = { suite, report, alpha, timer_tick_ns(suite),
                        .has_baseline = report->base.kind == REVISION_MEASURED || report->base.kind == REVISION_FILE ||
                                        suite->history->len > 0 };
    g_autoptr(GHashTable) main_rows = g_hash_table_new(NULL, NULL);
    unsigned first_row = report->rows->len;
    if (suite->max_rounds > 0)
        g_ptr_array_add(report->suites, g_rc_box_acquire(suite->details));
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        if (!has_row(measurement))
            continue;
        Row *row = report_add_row(report);
        fill_row(row, &judging, measurement);
        if (measurement->decides)
            g_hash_table_insert(main_rows, measurement->benchmark, row);
    }
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        Row *row = g_hash_table_lookup(main_rows, measurement->benchmark);
        if (measurement->first->role == ROLE_ERRORS && !measurement->decides && !measurement->is_ignored &&
            measurement->first->metric && row && row_is_compared(row) && measurement_is_comparable(measurement))
            heed_errors(&judging, measurement, row);
    }
    /* What else a failing benchmark measured is of no account. */
    for (unsigned i = first_row; i < report->rows->len; i++) {
        Row *row = report->rows->pdata[i];
        const Row *main = row->primary && !row->watched
                              ? NULL
                              : g_hash_table_lookup(main_rows, suite_measurement_of(suite, row)->benchmark);
        if (main && main->verdict == VERDICT_FAILED && row_is_compared(row))
            drop_comparison(row);
    }
    judge_memory(&judging);
    pass_on_reader_warnings(suite, report);
    report->same_code |= suite->runs_same_code;
    remark_on_policy(&judging);
    warn_of_unseen_watches(suite, report);
    remark_on_evidence(&judging);
    warn_of_cold_iterations(&judging);
}

Report *judge(const Measurements *all, double false_alarm_rate)
{
    Report *report = report_new();
    report->context = run_context_copy(&all->context);
    report->base = revision_copy(&all->base);
    report->head = revision_copy(&all->head);
    for (unsigned i = 0; i < all->baselines->len; i++)
        *report_add_baseline(report) = revision_copy(&g_array_index(all->baselines, Revision, i));
    texts_add_all(report->warnings, all->warnings);
    texts_add_all(report->notes, all->notes);
    report->cancelled = all->cancelled;
    report->drops_suite = all->drops_suite;
    report->false_alarm_rate = false_alarm_rate;

    double alpha = measurements_alpha(all, false_alarm_rate);
    for (unsigned i = 0; i < all->suites->len; i++)
        judge_suite(all->suites->pdata[i], alpha, report);
    warn_of_idle_rules(all, report->warnings);
    report_summarise(report);
    return report;
}
