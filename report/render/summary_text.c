#include "report/render/summary_text.h"

#include <math.h>

#include "report/render/figures.h"
#include "report/render/labels.h"

enum { MAX_NAMED = 8 };

static void write_geomean(Writer writer, const Geomean *geomean, bool is_only_kind)
{
    static const char *const endings[FIGURE_KINDS] = {
        [FIGURE_SPEED] = " of the baseline's speed",
        [FIGURE_SIZE] = " of the baseline's size",
        [FIGURE_OTHER] = " of the baseline, where higher is better",
    };
    /* A size is said as itself, and not as relative performance. */
    Geomean shown = geomean->kind == FIGURE_SIZE
                        ? (Geomean){ 1 / geomean->relative, 1 / geomean->high, .high = 1 / geomean->low }
                        : *geomean;
    g_autofree char *relative = figure_percent(shown.relative);
    write_own(writer, "Geomean");
    if (!is_only_kind)
        write_format(writer, " of %u %s", geomean->count,
                     geomean->kind == FIGURE_SPEED  ? "speeds"
                     : geomean->kind == FIGURE_SIZE ? "sizes"
                                                    : "other figures");
    write_own(writer, ": ");
    write_styled(writer, STYLE_STRONG, relative);
    write_own(writer, endings[geomean->kind]);
    write_geomean_interval(writer, &shown);
    write_own(writer, ".");
}

/* Rounded up, so that the claim stays true. */
static void write_bound(Writer writer, double share)
{
    double step = share < 0.01 ? 1000 : 100;
    write_format(writer, "%g%%", fmax(1, ceil(share * step - 1e-6)) * 100 / step);
}

/* `quiet` benchmarks are known, and not flagged. */
static void write_quiet_rest(Writer writer, const Outline *outline, unsigned quiet)
{
    const Report *report = outline->report;
    unsigned all = outline->benchmarks, flagged = report->tally.flagged - report->watched.flagged;
    if (quiet == all)
        write_own(writer, all == 1 ? "The benchmark is" : all == 2 ? "Both are" : "All are");
    else if (quiet + flagged < all)
        write_format(writer, "%u %s", quiet, quiet == 1 ? "benchmark is" : "benchmarks are");
    else if (quiet == 1)
        write_own(writer, "The other one is");
    else
        write_format(writer, "The other %u are", quiet);
    if (report->within > 0) {
        write_own(writer, " within ");
        write_bound(writer, report->within);
    }
    write_own(writer, report->within > 0 ? " of the baseline." : " the same as on the baseline.");
}

static void write_unknown(Writer writer, const Outline *outline)
{
    enum { NAMED = 3 };
    const GPtrArray *rows = outline->unknown;
    write_own(writer, "Measured too roughly to judge: ");
    for (unsigned i = 0; i < MIN(rows->len, NAMED); i++) {
        write_own(writer, i == 0 ? "" : i + 1 == rows->len ? " and " : ", ");
        const Row *row = rows->pdata[i];
        write_name(writer, row->name);
        write_own(writer, outline->several_suites && row->suite ? " in " : "");
        write_name(writer, outline->several_suites ? row->suite : NULL);
    }
    if (rows->len > NAMED)
        write_format(writer, " and %u more", rows->len - NAMED);
    write_own(writer, ".");
}

static void write_remedies(Writer writer, unsigned remedies)
{
    static const struct {
        Remedy remedy;
        const char *before, *code, *after;
    } texts[] = {
        { REMEDY_BUDGET, "shorten the launches or raise ", "budget", "" },
        { REMEDY_ROUNDS, "raise ", "rounds", "" },
        { REMEDY_CALIBRATE, "ask ", "benchbot calibrate", " for a quieter method" },
        { REMEDY_CONFIRM, "measure both sides, with ", "--confirm", " or without stored runs" },
        { REMEDY_RUN, "measure both sides, with ", "benchbot run", "" },
        { REMEDY_DIGITS, "time more work at once, or print more digits", NULL, "" },
    };
    for (size_t i = 0, named = 0; i < G_N_ELEMENTS(texts); i++) {
        if (!(remedies & texts[i].remedy))
            continue;
        write_format(writer, "%s%s", named++ ? "; or " : "To learn more, ", texts[i].before);
        write_name(writer, texts[i].code);
        write_own(writer, texts[i].after);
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
    const Tally *tally = &report->tally, *watched = &report->watched;
    unsigned quiet = tally->certainties[CERTAINTY_KNOWN] - tally->flagged - tally->layout -
                     (watched->certainties[CERTAINTY_KNOWN] - watched->flagged - watched->layout);
    if (quiet > 0 && !report->same_code)
        write_quiet_rest(writer, outline, quiet);
    if (outline->unknown->len > 0) {
        separate(writer, start);
        write_unknown(writer, outline);
    }
    if (report->remedies && (report->too_little_data || outline->unproved->len > 0)) {
        separate(writer, start);
        write_remedies(writer, report->remedies);
    }
    for (FigureKind kind = 0; kind < FIGURE_KINDS && !report->too_little_data && !report->same_code; kind++) {
        if (report->geomeans[kind].count > 1) {
            separate(writer, start);
            write_geomean(writer, &report->geomeans[kind], report->geomeans[kind].count == report->geomean.count);
        }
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
    if (report->context.remark) {
        separate(writer, start);
        write_prose(writer, report->context.remark);
    }
}

void write_platform_geomeans(Writer writer, const Outline *outline)
{
    const GPtrArray *platforms = outline->report->platforms;
    if (!outline->several_platforms || platforms->len == 0 || outline->report->too_little_data)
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
        [EVIDENCE_PAIRED] = "paired runs of both sides on one machine",
        [EVIDENCE_HISTORY] = "how much stored runs vary",
        [EVIDENCE_SAMPLES] = "the spread within each side",
        [EVIDENCE_THRESHOLD] = "the values alone",
    };
    unsigned counts[G_N_ELEMENTS(kinds)] = { 0 }, named = 0, all = 0;
    bool has_interval = false;
    for (unsigned i = 0; i < outline->report->rows->len; i++) {
        const Row *row = outline->report->rows->pdata[i];
        if (row_decides(row) && !row_is_quiet_watch(row)) {
            all++;
            counts[row->evidence]++;
            has_interval |= row->low < row->high;
        }
    }
    for (Evidence kind = EVIDENCE_PAIRED; kind < G_N_ELEMENTS(kinds); kind++) {
        if (counts[kind] == 0)
            continue;
        write_format(writer, "%s%s", named++ ? ", " : "Judged by ", kinds[kind]);
        if (counts[kind] < all)
            write_format(writer, " (%u)", counts[kind]);
    }
    if (named == 0)
        return;
    write_own(writer, ".");
    if (outline->report->weak_evidence) {
        separate(writer, 0);
        write_own(writer, "Files, stored runs and single launches are weaker evidence than paired runs of both sides.");
    }
    if (has_interval) {
        separate(writer, 0);
        write_own(writer, "± is a 95% interval; calling a change real takes stronger evidence.");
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
