#include "report/compare/certainty.h"

#include <math.h>

#include "report/compare/policy.h"

/* A benchmark that seems this much worse is named even when its interval holds zero. */
static const double glaring_slowdown = 0.5;

/* The most noise that an exact figure may have: Go's bytes for each operation are an average, and waver a little. */
static const double exact_noise = 0.01;

/* The largest change that the row leaves possible. A bare number is taken at its word. */
static double reach_of(const Row *row)
{
    return isnan(row->low) ? fabs(row->change) : fmax(fabs(row->low), fabs(row->high));
}

static Certainty certainty_of(const Row *row)
{
    if (!row->primary)
        return CERTAINTY_NONE;
    if (!row_is_compared(row)) {
        bool is_lost = row->verdict == VERDICT_SKIPPED && row->base.present && row->base.status == STATUS_OK;
        return is_lost ? CERTAINTY_UNKNOWN : CERTAINTY_NONE;
    }
    if (row->may_be_inherited)
        return row_slowdown(row) > 0 ? CERTAINTY_LOOKS_WORSE : CERTAINTY_UNKNOWN;
    if (row->verdict == VERDICT_INCONCLUSIVE && row->mean == MEAN_SHOWN)
        return CERTAINTY_LOOKS_WORSE;
    Certainty best = row->verdict == VERDICT_INCONCLUSIVE && !row->layout && row->mean >= MEAN_UNKNOWN
                         ? CERTAINTY_UNKNOWN
                         : CERTAINTY_KNOWN;
    double notable = notable_change(row->threshold);
    bool is_no_worse = row->mean == MEAN_CALM && row->low * row->high > 0 && row->relative > 1;
    if (row->verdict != VERDICT_INCONCLUSIVE || row->layout || is_no_worse ||
        (!isnan(row->low) && reach_of(row) <= notable))
        return best;
    double slowdown = row->relative > 0              ? 1 / row->relative - 1
                      : row->better == BETTER_HIGHER ? -row->change
                                                     : row->change;
    bool may_be_zero = row->low * row->high <= 0;
    return !row->coarse && slowdown > (may_be_zero ? fmax(notable, glaring_slowdown) : notable) ? CERTAINTY_LOOKS_WORSE
                                                                                                : CERTAINTY_UNKNOWN;
}

static bool is_exact(const Row *row)
{
    bool is_single_peak = row->role == ROLE_MEMORY && isnan(row->head.noise);
    return !role_is_speed(row->role) && !is_single_peak && !(row->base.noise > exact_noise) &&
           !(row->head.noise > exact_noise);
}

/* A noisy figure must be notably worse, and a lone reading of one far worse. Further times are parts of the main one.
 * The harness's own main figure counts as it is, when another decides in its place. */
static bool is_clear_cost(const Row *row)
{
    double least = isnan(row->low) ? glaring_slowdown : notable_change(row->threshold);
    if (is_exact(row) || !row->metric)
        return true;
    /* A percentile in whole milliseconds is often 0 on the baseline. */
    return row_has_ratio(row) ? row->role != ROLE_TIME && row->role != ROLE_OTHER && row_slowdown(row) > least
                              : row->role == ROLE_TAIL;
}

static char *benchmark_key(const Row *row)
{
    return g_strjoin("\xff", row->name, row->suite ? row->suite : "", row->platform, NULL);
}

/* A throughput or a percentile that only follows its benchmark's main figure is no news, unless that figure's own
 * threshold let it pass. The wall time behind a CPU time is judged as its mean. */
static bool only_follows(const Row *row, const Row *main)
{
    if (!row->metric && g_strcmp0(main->metric, METRIC_CPU_TIME) == 0)
        return true;
    bool is_told = row->metric || main->verdict == VERDICT_REGRESSED || main->layout;
    return is_told && row_has_ratio(row) && row_slowdown(main) > row_slowdown(row) / 2;
}

static void count_worse_beside(Report *report)
{
    g_autoptr(GHashTable) main_rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < report->rows->len; i++) {
        Row *row = report->rows->pdata[i];
        if (row->is_main && row_is_compared(row) && row_has_ratio(row))
            g_hash_table_insert(main_rows, benchmark_key(row), row);
    }
    report->worse_beside = 0;
    for (unsigned i = 0; i < report->rows->len; i++) {
        Row *row = report->rows->pdata[i];
        g_autofree char *key = row->worse_beside && role_is_speed(row->role) ? benchmark_key(row) : NULL;
        const Row *main = key ? g_hash_table_lookup(main_rows, key) : NULL;
        row->worse_beside &= !main || !only_follows(row, main);
        report->worse_beside += row->worse_beside;
    }
}

static void count_coverage(Report *report)
{
    report->coverage[SIDE_BASE] = report->coverage[SIDE_HEAD] = (Coverage){ 0 };
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        const Side *sides[] = { &row->base, &row->head };
        for (SideIndex side = 0; side < SIDE_COUNT; side++) {
            bool ran = row->is_main && sides[side]->present && sides[side]->status == STATUS_OK;
            report->coverage[side].ran += ran;
            report->coverage[side].uncompared +=
                ran && !row_is_compared(row) && !row_is_newly_failing(row) && report->tally.compared > 0;
        }
    }
    report->uncompared_suites = 0;
    for (unsigned i = 0; i < report->suites->len; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        report->uncompared_suites += suite->base.error && !suite->head.error;
    }
}

void row_assess(Row *row)
{
    if (row->role == ROLE_UNSTATED)
        row->role = role_by_convention(row->metric, row->unit);
    row->kind = role_is_speed(row->role)                           ? FIGURE_SPEED
                : unit_parse(row->unit).quantity == QUANTITY_BYTES ? FIGURE_SIZE
                                                                   : FIGURE_OTHER;
    row->is_main = row->primary && !row->watched;
    row->certainty = certainty_of(row);
    double nearest = fmin(fabs(row->low), fabs(row->high));
    row->straddles = row_decides(row) && !row->layout && row->limit_state != LIMIT_CROSSED &&
                     row->low * row->high > 0 && nearest < row->threshold && reach_of(row) > row->threshold;
    row->worse_beside = !row->primary && row->verdict == VERDICT_REGRESSED && is_clear_cost(row);
}

static unsigned remedies_for(const SuiteDetails *suite)
{
    enum { ENOUGH_TO_BLAME_THE_MACHINE = 20 };
    unsigned remedies = suite->rounds >= ENOUGH_TO_BLAME_THE_MACHINE ? REMEDY_CALIBRATE : 0;
    if (suite->stop == STOP_BUDGET)
        return remedies | REMEDY_BUDGET;
    return suite->stop == STOP_ROUNDS ? remedies | REMEDY_ROUNDS : remedies;
}

void report_assess(Report *report)
{
    g_autoptr(GHashTable) unsure_suites = g_hash_table_new(g_str_hash, g_str_equal);
    count_worse_beside(report);
    count_coverage(report);
    report->within = 0;
    report->remedies = 0;
    report->weak_evidence = report->base.kind != REVISION_MEASURED;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (!row_decides(row))
            continue;
        /* A metric that repeats exactly in every round has an interval, of no width, and is no weaker for it. */
        report->weak_evidence |=
            row->evidence != EVIDENCE_PAIRED && (row->evidence != EVIDENCE_THRESHOLD || isnan(row->low));
        if (row->certainty == CERTAINTY_KNOWN && !row_is_flagged(row) && !row->layout && !row->watched)
            report->within = fmax(report->within, reach_of(row));
        if (row->certainty == CERTAINTY_KNOWN || row->mean == MEAN_BRIEF)
            continue;
        if (row->coarse)
            report->remedies |= REMEDY_DIGITS;
        else if (report->suites->len == 0)
            report->remedies |= REMEDY_RUN;
        else if (report->base.kind == REVISION_STORED && row->evidence != EVIDENCE_PAIRED)
            report->remedies |= REMEDY_CONFIRM;
        else if (row->suite)
            g_hash_table_add(unsure_suites, row->suite);
    }
    for (unsigned i = 0; i < report->suites->len; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        report->remedies |= suite->name && g_hash_table_contains(unsure_suites, suite->name) ? remedies_for(suite) : 0;
    }
    const unsigned *counts = report->tally.certainties;
    unsigned unsure =
        counts[CERTAINTY_UNKNOWN] + counts[CERTAINTY_LOOKS_WORSE] - report->watched.certainties[CERTAINTY_UNKNOWN];
    /* Watched figures do not count either way: they are mostly exact, and would make up for times that are not known.
     */
    report->too_little_data = 2 * unsure > counts[CERTAINTY_KNOWN] - report->watched.certainties[CERTAINTY_KNOWN];
}
