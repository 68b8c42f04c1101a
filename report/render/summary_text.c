#include "report/render/summary_text.h"

#include <math.h>

#include "report/render/figures.h"
#include "report/render/labels.h"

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
    const Report *report = outline->report;
    double typical = report->sensitivity.typical, worst = report->sensitivity.worst;
    unsigned count = report->tally.compared - report->tally.flagged;
    /* With no changes, the headline has said that none was found. */
    bool alone = outline->changes->len == 0;
    if (!alone && count == 1)
        write_own(writer, "No change found in the other one, ");
    else if (!alone)
        write_format(writer, "No change found in the other %u, ", count);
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
    if (outline->report->tally.compared > outline->changes->len) {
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

void write_platform_geomeans(Writer writer, const Outline *outline)
{
    const GPtrArray *platforms = outline->report->platforms;
    if (!outline->several_platforms || platforms->len == 0)
        return;
    for (unsigned i = 0; i < platforms->len && i < MAX_NAMED; i++) {
        const Slice *platform = platforms->pdata[i];
        write_own(writer, i ? ", " : "By platform: ");
        write_name(writer, platform->value);
        write_own(writer, " ");
        write_figure(writer, figure_percent(platform->geomean.relative));
        write_geomean_interval(writer, &platform->geomean);
    }
    write_own(writer, platforms->len > MAX_NAMED ? ", and more." : ".");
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

void write_drift(Writer writer, const Revision *baseline)
{
    write_own(writer, "Drift since ");
    write_noted_revision(writer, baseline, "an older baseline");
    if (baseline->drift.count == 0) {
        write_own(writer, ": no benchmark in common.");
        return;
    }
    write_own(writer, ": geomean ");
    write_figure(writer, figure_percent(baseline->drift.relative));
    write_format(writer, " over %u benchmark%s.", baseline->drift.count, plural(baseline->drift.count));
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
    bool has_interval = false;
    for (unsigned i = 0; i < outline->report->rows->len; i++) {
        const Row *row = outline->report->rows->pdata[i];
        if (row_decides(row)) {
            counts[row->evidence]++;
            has_interval |= row->low < row->high;
        }
    }
    for (Evidence kind = EVIDENCE_PAIRED; kind < G_N_ELEMENTS(kinds); kind++) {
        if (counts[kind] == 0)
            continue;
        write_format(writer, "%s%s", named++ ? ", " : "Evidence: ", kinds[kind]);
        if (counts[kind] < outline->report->tally.compared)
            write_format(writer, " (%u)", counts[kind]);
    }
    if (named == 0)
        return;
    write_own(writer, ".");
    if (outline->report->weak_evidence) {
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
    if (report->context.platform && !outline->several_platforms) {
        write_own(writer, " on ");
        write_name(writer, report->context.platform);
    }
    if (outline->metric) {
        write_own(writer, " · by ");
        write_name(writer, outline->metric);
    }
    if (report->context.shard > 0)
        write_format(writer, " · shard %u/%u only", report->context.shard, report->context.shard_count);
    write_effort(writer, report->suites);
}
