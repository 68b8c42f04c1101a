#include "report/render/headline.h"

#include <math.h>

#include "report/render/acceptance_text.h"
#include "report/render/labels.h"
#include "report/render/render.h"

typedef struct {
    Writer writer;
    const Outline *outline;
    size_t start;
} Line;

/* Starts a clause with `words`, whose first letter is a capital only at the start of the line. */
static void start_clause(const Line *line, const char *words)
{
    bool is_first = line->writer.out->len == line->start;
    if (!is_first)
        write_own(line->writer, "; ");
    if (*words)
        write_format(line->writer, "%c%s", is_first ? g_ascii_toupper(*words) : *words, words + 1);
}

static void write_count(const Line *line, unsigned count, const char *one, const char *several)
{
    if (count == 0)
        return;
    start_clause(line, "");
    write_format(line->writer, "%u %s", count, count == 1 ? one : several);
}

static void write_failures(const Line *line)
{
    const Report *report = line->outline->report;
    unsigned failed = 0, missing = 0;
    for (unsigned i = 0; i < report->suites->len; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        missing += suite->missing_shard;
        failed += suite->head.error && !suite->missing_shard;
    }
    if (report->cancelled)
        start_clause(line, "cancelled");
    write_count(line, missing, "shard is missing", "shards are missing");
    write_count(line, failed, "suite failed", "suites failed");
    write_count(line, report->tally.newly_failing, "benchmark newly fails", "benchmarks newly fail");
}

/* `follows_count` says that the line has just given the number of all benchmarks. Returns whether it wrote any. */
static bool write_changed(const Line *line, Verdict direction, bool follows_count)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (unsigned i = 0; i < line->outline->changes->len; i++) {
        Row *row = line->outline->changes->pdata[i];
        if (row->verdict == direction && !row->watched && row->limit_state != LIMIT_CROSSED)
            g_ptr_array_add(rows, row);
    }
    if (rows->len == 0)
        return false;
    if (follows_count) {
        write_format(line->writer, ", %u", rows->len);
    } else {
        start_clause(line, "");
        if (line->outline->benchmarks > 1)
            write_format(line->writer, "%u of ", rows->len);
        write_format(line->writer, "%u benchmark%s", line->outline->benchmarks, plural(line->outline->benchmarks));
    }
    write_format(line->writer, " %s %s", rows->len == 1 ? "is" : "are", rows_direction_word(rows, direction));
    return true;
}

/* All that is worse comes first. */
static void write_changes(const Line *line)
{
    const Report *report = line->outline->report;
    unsigned worse = report->watched.of[VERDICT_REGRESSED] - report->watched.crossed_limits;
    write_count(line, report->tally.crossed_limits, "figure has crossed its limit",
                "figures have crossed their limits");
    bool has_count = write_changed(line, VERDICT_REGRESSED, false);
    write_count(line, worse, "watched figure is worse", "watched figures are worse");
    write_changed(line, VERDICT_IMPROVED, has_count && worse == 0);
    write_count(line, report->watched.of[VERDICT_IMPROVED], "watched figure is better", "watched figures are better");
}

static void write_other_costs(const Line *line, bool with_names)
{
    const GPtrArray *rows = line->outline->worse_beside;
    if (rows->len == 0 || !with_names || line->outline->report->tally.of[VERDICT_REGRESSED] > 0) {
        write_count(line, rows->len, "other figure is worse", "other figures are worse");
        return;
    }
    const Row *worst = rows->pdata[0];
    start_clause(line, "");
    write_name(line->writer, worst->name);
    write_own(line->writer, " is worse in ");
    write_name(line->writer, worst->metric ? worst->metric : worst->unit);
    write_count(line, rows->len - 1, "other figure is worse too", "other figures are worse too");
}

static void write_gaps(const Line *line)
{
    const Report *report = line->outline->report;
    const Coverage *base = &report->coverage[SIDE_BASE], *head = &report->coverage[SIDE_HEAD];
    if (report->verdict == VERDICT_FAILED)
        return;
    if (report->drops_suite)
        start_clause(line, "a suite was dropped");
    write_count(line, report->tally.compared > 0 ? report->uncompared_suites : 0, "suite fails on the baseline",
                "suites fail on the baseline");
    for (const Coverage *side = base; side <= head; side++) {
        if (!coverage_is_poor(side))
            continue;
        start_clause(line, "");
        write_format(line->writer, "%u of the %s %u benchmarks could not be compared", side->uncompared,
                     side == base ? "baseline's" : "head's", side->ran);
    }
}

static void write_doubts(const Line *line, bool with_names)
{
    const Report *report = line->outline->report;
    const GPtrArray *unproved = line->outline->unproved;
    if (report->same_code)
        start_clause(line, "both sides may have run the same code");
    const Row *row = unproved->len == 1 && with_names ? unproved->pdata[0] : NULL;
    if (row && isfinite(row->change)) {
        start_clause(line, "");
        write_name(line->writer, row->name);
        write_own(line->writer, " looks ");
        write_figure(line->writer, row_worded_change(row, VERDICT_REGRESSED));
        write_own(line->writer, ", but that is not proved");
    } else if (unproved->len > 0) {
        start_clause(line, "");
        write_format(line->writer, "%u %s far %s, but that is not proved", unproved->len,
                     unproved->len == 1 ? "benchmark looks" : "benchmarks look",
                     rows_direction_word(unproved, VERDICT_REGRESSED));
    }
}

static void write_rest(const Line *line)
{
    const Report *report = line->outline->report;
    const Tally *tally = &report->tally;
    unsigned unknown = tally->certainties[CERTAINTY_UNKNOWN] - report->watched.certainties[CERTAINTY_UNKNOWN];
    bool says_nothing_yet = tally->flagged + line->outline->unproved->len == 0 && !report->same_code;
    if (report->too_little_data && unknown > 0) {
        start_clause(line, "too little data to judge ");
        if (unknown < line->outline->benchmarks)
            write_format(line->writer, "%u of ", unknown);
        write_format(line->writer, "%u benchmark%s", line->outline->benchmarks, plural(line->outline->benchmarks));
        return;
    }
    if (says_nothing_yet && tally->compared > 0) {
        unsigned known = tally->certainties[CERTAINTY_KNOWN] - report->watched.certainties[CERTAINTY_KNOWN];
        start_clause(line, report->worse_beside > 0 ? "no other change found in " : "no change found in ");
        write_format(line->writer, "%u %sbenchmark%s", known, tally->newly_failing ? "other " : "", plural(known));
    } else if (tally->compared == 0 && tally->of[VERDICT_ADDED] > 0) {
        write_count(line, tally->of[VERDICT_ADDED], "benchmark measured, with nothing to compare it with",
                    "benchmarks measured, with nothing to compare them with");
    } else if (line->writer.out->len == line->start && (tally->total > 0 || report->unaffected_suites == 0)) {
        start_clause(line, tally->total ? "nothing could be compared" : "nothing was measured");
    }
    write_count(line, unknown, "could not be judged", "could not be judged");
}

void write_verdicts(Writer writer, const Outline *outline, bool with_names)
{
    const Report *report = outline->report;
    Line line = { writer, outline, writer.out->len };
    write_failures(&line);
    write_changes(&line);
    write_other_costs(&line, with_names);
    write_doubts(&line, with_names);
    write_gaps(&line);
    write_rest(&line);
    write_count(&line, report->unaffected_suites, "suite uses nothing that changed, and was not measured",
                "suites use nothing that changed, and were not measured");
    if (report->partly_read)
        start_clause(&line, "some results were not read");
}

void write_headline(Writer writer, const Outline *outline, bool with_names)
{
    const Tally *tally = &outline->report->tally;
    write_verdicts(writer, outline, with_names);
    write_accepted_count(writer, tally->accepted, tally->of[VERDICT_REGRESSED] - tally->accepted);
}

const char *render_sign(Headline sign)
{
    static const char *const signs[] = {
        [HEADLINE_FAILED] = "❌",        [HEADLINE_REGRESSED] = "🔴",   [HEADLINE_ACCEPTED] = "☑️",
        [HEADLINE_IN_DOUBT] = "⚠️", [HEADLINE_IMPROVED] = "🟢", [HEADLINE_NO_CHANGE] = "✅",
        [HEADLINE_HEAD_ONLY] = "📊",
    };
    return signs[sign];
}

char *render_headline(const Report *report)
{
    g_autoptr(Outline) outline = outline_new(report);
    Writer writer = { g_string_new(NULL), DIALECT_PLAIN };
    write_headline(writer, outline, false);
    return g_string_free(writer.out, false);
}
