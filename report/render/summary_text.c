#include "report/render/summary_text.h"

#include <math.h>

#include "report/compare/summarise.h"
#include "report/model/order.h"
#include "report/render/figures.h"
#include "report/render/labels.h"
#include "report/stats/summary.h"

enum { MAX_NAMED = 8 };

static void write_geomean(Writer writer, const Geomean *geomean)
{
    g_autofree char *relative = figure_percent(geomean->relative);
    write_own(writer, "Geomean ");
    write_styled(writer, STYLE_STRONG, relative);
    write_own(writer, " of baseline");
    write_geomean_interval(writer, geomean);
    write_format(writer, " over %u benchmark%s; higher is better.", geomean->count, plural(geomean->count));
}

/* A size that would have shown is rounded up, so that the claim stays true. */
static void write_detectable(Writer writer, double share)
{
    double step = share < 0.01 ? 1000 : 100;
    write_format(writer, "%g%%", fmax(1, ceil(share * step - 1e-6)) * 100 / step);
}

/* Ascending, for each primary row that was compared and not flagged; infinite where no change could have shown. */
static GArray *detectable_sizes(const Report *report)
{
    GArray *sizes = g_array_new(false, false, sizeof(double));
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        double size = row->detectable >= 0 && row->detectable < 100 ? row->detectable : INFINITY;
        if (row->primary && row_is_compared(row) && !row_is_flagged(row))
            g_array_append_val(sizes, size);
    }
    stats_sort((double *)sizes->data, sizes->len);
    return sizes;
}

static void write_sensitivity(Writer writer, double typical, double worst)
{
    bool alike = worst <= 1.5 * typical;
    write_detectable(writer, alike ? worst : typical);
    write_own(writer, alike ? " would have shown" : " would have shown in most");
    if (!alike && isfinite(worst)) {
        write_own(writer, " (");
        write_detectable(writer, worst);
        write_own(writer, " in the noisiest)");
    }
}

static void write_quiet_rest(Writer writer, const Outline *outline)
{
    g_autoptr(GArray) sizes = detectable_sizes(outline->report);
    double typical = g_array_index(sizes, double, sizes->len / 2), worst = g_array_index(sizes, double, sizes->len - 1);
    /* With no changes, the headline has said that none was found. */
    bool alone = outline->changes->len == 0;
    if (!alone && sizes->len == 1)
        write_own(writer, "No change found in the other one, ");
    else if (!alone)
        write_format(writer, "No change found in the other %u, ", sizes->len);
    if (isinf(typical)) {
        write_format(writer, "%s is too little data to tell a change from noise", alone ? "There" : "but there");
    } else {
        write_own(writer, alone ? "A change of " : "where ");
        write_sensitivity(writer, typical, worst);
    }
    write_own(writer, ".");
}

static bool baseline_was_measured(const Report *report)
{
    for (unsigned i = 0; i < report->rows->len; i++)
        if (((const Row *)report->rows->pdata[i])->base.present)
            return true;
    for (unsigned i = 0; i < report->suites->len; i++)
        if (((const SuiteDetails *)report->suites->pdata[i])->base.error)
            return true;
    return false;
}

/* Parts a sentence from those written since `start`. */
static void separate(Writer writer, size_t start)
{
    if (writer.out->len > start)
        write_own(writer, writer_is_terminal(writer) ? "\n" : " ");
}

void write_lead(Writer writer, const Outline *outline)
{
    const Report *report = outline->report;
    size_t start = writer.out->len;
    if (report->geomean.count > 0)
        write_geomean(writer, &report->geomean);
    if (outline->tally.compared > outline->changes->len) {
        separate(writer, start);
        write_quiet_rest(writer, outline);
    }
    if (outline->head_values->len > 0) {
        separate(writer, start);
        write_own(writer, baseline_was_measured(report) ? "No benchmark has a value on both sides"
                                                        : "There is no baseline to compare with yet");
        write_own(writer, ", so here are the head's values.");
    }
    if (outline->uncompared->len > 0) {
        separate(writer, start);
        write_own(writer, "Not compared: ");
        write_uncompared_counts(writer, outline);
        write_own(writer, ".");
    }
}

static bool has_platform(const Row *row)
{
    return row->primary && row->platform && row->relative > 0;
}

void write_platform_geomeans(Writer writer, const Outline *outline)
{
    if (!outline->several_platforms)
        return;
    g_autoptr(GPtrArray) rows = rows_select(outline->report->rows, has_platform);
    for (unsigned next = 0, named = 0; next < rows->len; named++) {
        if (named == MAX_NAMED) {
            write_own(writer, ", and more");
            break;
        }
        const char *platform = ((const Row *)rows->pdata[next])->platform;
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        while (next < rows->len && g_str_equal(((const Row *)rows->pdata[next])->platform, platform))
            g_ptr_array_add(own, rows->pdata[next++]);
        Geomean geomean = geomean_of(own);
        write_own(writer, named ? ", " : "By platform: ");
        write_name(writer, platform);
        write_own(writer, " ");
        write_figure(writer, figure_percent(geomean.relative));
        write_geomean_interval(writer, &geomean);
    }
    write_own(writer, rows->len ? "." : "");
}

static void write_noted_revision(Writer writer, const Revision *revision, const char *fallback)
{
    write_revision(writer, revision, fallback);
    if (revision->note) {
        write_own(writer, " (");
        write_prose(writer, revision->note);
        write_own(writer, ")");
    }
}

static void write_note(Writer writer, const char *title, const Revision *revision)
{
    write_own(writer, title);
    write_noted_revision(writer, revision, "stored");
    write_own(writer, ".");
}

void write_baseline_note(Writer writer, const Outline *outline)
{
    const Report *report = outline->report;
    if (report->base.note)
        write_note(writer, "Baseline: ", &report->base);
    if (report->head.note)
        write_note(writer, report->base.note ? " Head: " : "Head: ", &report->head);
}

void write_drift(Writer writer, const Outline *outline, unsigned index)
{
    double sum = 0;
    unsigned count = 0;
    for (unsigned i = 0; i < outline->report->rows->len; i++) {
        const Row *row = outline->report->rows->pdata[i];
        double shift = log(row->head.value) - log(row_other(row, index));
        if (row->primary && isfinite(shift)) {
            sum += row->better == BETTER_HIGHER ? shift : -shift;
            count++;
        }
    }
    write_own(writer, "Drift since ");
    write_noted_revision(writer, outline->report->baselines->pdata[index], "an older baseline");
    if (count == 0) {
        write_own(writer, ": no benchmark in common.");
        return;
    }
    write_own(writer, ": geomean ");
    write_figure(writer, figure_percent(exp(sum / count)));
    write_format(writer, " over %u benchmark%s.", count, plural(count));
}

void write_evidence(Writer writer, const Outline *outline)
{
    static const char *const kinds[] = {
        [EVIDENCE_PAIRED] = "paired runs of both sides",
        [EVIDENCE_HISTORY] = "the spread of stored history",
        [EVIDENCE_SAMPLES] = "samples or a stated spread",
        [EVIDENCE_THRESHOLD] = "the threshold alone",
    };
    unsigned counts[G_N_ELEMENTS(kinds)] = { 0 }, named = 0;
    bool has_interval = false, is_weaker = outline->report->suites->len == 0 || outline->report->base.note;
    for (unsigned i = 0; i < outline->report->rows->len; i++) {
        const Row *row = outline->report->rows->pdata[i];
        if (row->primary && row_is_compared(row)) {
            counts[row->evidence]++;
            has_interval |= row->low < row->high;
            /* A metric that repeats exactly in every round has an interval, of no width, and is no weaker for it. */
            is_weaker |= row->evidence != EVIDENCE_PAIRED && (row->evidence != EVIDENCE_THRESHOLD || isnan(row->low));
        }
    }
    for (Evidence kind = EVIDENCE_PAIRED; kind < G_N_ELEMENTS(kinds); kind++) {
        if (counts[kind] == 0)
            continue;
        write_format(writer, "%s%s", named++ ? ", " : "Evidence: ", kinds[kind]);
        if (counts[kind] < outline->tally.compared)
            write_format(writer, " (%u)", counts[kind]);
    }
    if (named == 0)
        return;
    write_own(writer, ".");
    if (is_weaker) {
        separate(writer, 0);
        write_own(writer, "Files, stored runs and single launches are weaker evidence than paired runs.");
    }
    if (has_interval) {
        separate(writer, 0);
        write_own(writer, "Intervals are 95%; a flag takes stricter evidence than that.");
    }
}

void write_failure(Writer writer, const Outline *outline, const SuiteFailure *failure)
{
    const SuiteDetails *first = failure->suites->pdata[0];
    unsigned count = failure->suites->len;
    write_own(writer, first->missing_shard ? "No results from " : count == 1 ? "Suite " : "Suites ");
    for (unsigned i = 0; i < count && i < MAX_NAMED; i++) {
        write_own(writer, i == 0 ? "" : i + 1 == count ? " and " : ", ");
        write_suite_name(writer, outline, failure->suites->pdata[i]);
    }
    if (count > MAX_NAMED)
        write_format(writer, " and %u more", count - MAX_NAMED);

    if (!failure->on_head)
        write_own(writer, " failed only on the baseline, so what the head measured shows as added");
    else if (!first->missing_shard)
        write_own(writer, first->base.error ? " failed on both sides" : " failed");
    write_own(writer, ": ");
    write_prose(writer, failure->side->error);
}

static void write_effort(Writer writer, const GPtrArray *suites)
{
    unsigned fewest = G_MAXUINT, most = 0;
    double seconds = 0;
    for (unsigned i = 0; i < suites->len; i++) {
        const SuiteDetails *suite = suites->pdata[i];
        fewest = suite->rounds ? MIN(fewest, suite->rounds) : fewest;
        most = MAX(most, suite->rounds);
        seconds += suite->seconds > 0 ? suite->seconds : 0;
    }
    if (most == 0)
        return;
    write_own(writer, " · ");
    if (fewest < most)
        write_format(writer, "%u–", fewest);
    write_format(writer, "%u round%s", most, plural(most));
    if (seconds > 0) {
        write_own(writer, " in ");
        write_figure(writer, figure_duration(seconds));
    }
}

void write_run_summary(Writer writer, const Outline *outline)
{
    const Report *report = outline->report;
    if (report->base.commit || report->base.label) {
        write_revision(writer, &report->base, "");
        write_own(writer, " → ");
    }
    write_revision(writer, &report->head, "head");
    if (report->platform && !outline->several_platforms) {
        write_own(writer, " on ");
        write_name(writer, report->platform);
    }
    if (outline->metric) {
        write_own(writer, " · by ");
        write_name(writer, outline->metric);
    }
    if (report->shard > 0)
        write_format(writer, " · shard %u/%u only", report->shard, report->shard_count);
    write_effort(writer, report->suites);
}
