#include "report/render/markdown/opening.h"

#include "report/render/headline.h"
#include "report/render/labels.h"
#include "report/render/markdown/blocks.h"
#include "report/render/render.h"
#include "report/render/summary_text.h"

enum { MAX_DRIFTS = 8, OPEN_OUTPUTS = 2, OPEN_FAILING = 10, OPEN_WARNINGS = 4, FOLD_END_BYTES = 16 };

void append_heading(GString *out, const Outline *outline)
{
    g_string_append_printf(out, "### %s ", render_sign(outline->report->headline));
    write_headline(markdown_writer(out), outline, true);
    g_string_append(out, "\n\n");
}

static void end_paragraph(GString *out)
{
    if (out->len > 0 && out->str[out->len - 1] != '\n')
        g_string_append(out, "\n\n");
}

void append_lead(GString *out, const Outline *outline)
{
    Writer writer = markdown_writer(out);
    if (outline->report->cancelled)
        write_own(writer, "The run was cancelled, so this is only what it had measured by then.\n\n");
    write_lead(writer, outline);
    end_paragraph(out);
    write_platform_geomeans(writer, outline);
    end_paragraph(out);
    write_baseline_note(writer, outline);
    end_paragraph(out);
    unsigned baselines = outline->report->baselines->len;
    for (unsigned i = baselines - MIN(baselines, MAX_DRIFTS); i < baselines; i++) {
        write_drift(writer, outline->report->baselines->pdata[i]);
        end_paragraph(out);
    }
}

static void append_failure(GString *out, const Outline *outline, const SuiteFailure *failure, bool open)
{
    const char *output = failure->side->output;
    bool folded = !open && has_text(output);
    Writer title = folded ? fold_start(out) : markdown_writer(out);
    write_own(title, failure->on_head ? "❌ " : "⚠️ ");
    write_failure(title, outline, failure);
    if (folded)
        fold_body(out);
    end_paragraph(out);
    write_block(markdown_writer(out), output);
    if (folded)
        fold_end(out);
}

/* Takes back what was appended since `start` if it made `out` too long. */
static bool keep_within(GString *out, size_t start, size_t max_length)
{
    bool fits = out->len <= max_length;
    if (!fits)
        g_string_truncate(out, start);
    return fits;
}

static unsigned append_failures(GString *out, const Outline *outline, size_t max_length)
{
    for (unsigned i = 0; i < outline->failures->len; i++) {
        const SuiteFailure *failure = outline->failures->pdata[i];
        size_t start = out->len;
        append_failure(out, outline, failure, failure->on_head && i < OPEN_OUTPUTS);
        if (!keep_within(out, start, max_length))
            return outline->failures->len - i;
    }
    return 0;
}

static unsigned append_warnings(GString *out, const GPtrArray *warnings, size_t max_length)
{
    bool folds = warnings->len > OPEN_WARNINGS + 1;
    unsigned shown = 0;
    for (; shown < warnings->len; shown++) {
        size_t start = out->len;
        if (folds && shown == OPEN_WARNINGS) {
            Writer title = fold_start(out);
            write_format(title, "⚠️ %u more warnings", warnings->len - shown);
            fold_body(out);
        }
        g_string_append(out, "> ⚠️ ");
        write_prose(markdown_writer(out), warnings->pdata[shown]);
        end_paragraph(out);
        if (!keep_within(out, start, max_length - MIN(max_length, FOLD_END_BYTES)))
            break;
    }
    if (folds && shown > OPEN_WARNINGS)
        fold_end(out);
    return warnings->len - shown;
}

unsigned append_problems(GString *out, const Outline *outline, size_t max_length)
{
    /* Each kind leaves some room for the next. */
    unsigned omitted = append_failures(out, outline, max_length / 4 * 3);
    omitted += outline->newly_failing->len -
               append_list(out, outline, outline->newly_failing, OPEN_FAILING, "newly failing", max_length / 8 * 7);
    return omitted + append_warnings(out, outline->report->warnings, max_length);
}
