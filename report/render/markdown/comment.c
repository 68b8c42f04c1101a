/* The comment: which parts it has, in which order, and which give way when it would be too long. */
#include <string.h>

#include "report/render/acceptance_text.h"
#include "report/render/bisection_text.h"
#include "report/render/headline.h"
#include "report/render/labels.h"
#include "report/render/markdown/blocks.h"
#include "report/render/markdown/details.h"
#include "report/render/markdown/functions.h"
#include "report/render/markdown/groups.h"
#include "report/render/markdown/history_links.h"
#include "report/render/markdown/opening.h"
#include "report/render/render.h"
#include "report/render/summary_text.h"
#include "report/render/sweep_text.h"

enum { OPEN_CHANGES = 8, OPEN_ASIDE_ROWS = 5, OPEN_HEAD_VALUES = 20, FIRST_LISTED = 25, NOTICE_BYTES = 400 };

/* In the order in which they are shown. */
typedef enum {
    PART_HEADING,
    PART_ACCEPTANCES,
    PART_PROBLEMS,
    PART_CHANGES,
    PART_WHY,
    PART_HISTORY,
    PART_SWEEPS,
    PART_ASIDES,
    PART_LEAD,
    PART_INVITATION,
    PART_HEAD_VALUES,
    PART_FUNCTIONS,
    PART_GROUPS,
    PART_UNCOMPARED,
    PART_SECONDARY,
    PART_DETAILS,
    PART_NOTICE,
    PART_FOOTER,
    PARTS,
} Part;

typedef struct {
    const Outline *outline;
    bool tells_of_accepting;
    GString *parts[PARTS];
    GString *draft;
    Budget budget;
    Omissions omitted;
} Comment;

/* Offers the draft as that part, and empties it for the next. */
static bool put(Comment *comment, Part part)
{
    bool fits = budget_put(&comment->budget, comment->parts[part], comment->draft);
    g_string_truncate(comment->draft, 0);
    return fits;
}

static size_t room_for(const Comment *comment, Part part)
{
    return comment->budget.spent ? 0 : comment->budget.room + comment->parts[part]->len;
}

static const char *run_url(const Report *report)
{
    return report->context.run_url && url_is_plain(report->context.run_url) ? report->context.run_url : NULL;
}

static void append_footer(GString *out, const Outline *outline)
{
    g_string_append(out, "<sub>");
    size_t start = out->len;
    write_evidence(markdown_writer(out), outline);
    g_string_append(out, out->len > start ? "<br>" : "");
    write_run_summary(markdown_writer(out), outline);
    if (run_url(outline->report))
        g_string_append_printf(out, " · [run log](%s)", run_url(outline->report));
    g_string_append(out, "</sub>\n");
}

static void put_changes(Comment *comment)
{
    const Outline *outline = comment->outline;
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    g_autoptr(GPtrArray) top = outline_top_changes(outline, OPEN_CHANGES, rest);
    size_t room = room_for(comment, PART_CHANGES);
    comment->omitted.changes =
        outline->changes->len - append_open_and_folded(comment->draft, outline, top, rest, "changes", room);
    put(comment, PART_CHANGES);
    comment->budget.spent |= comment->omitted.changes > 0;
}

/* Each list has only its biggest few here, since all rows are in the folds too. */
static void put_asides(Comment *comment)
{
    for (unsigned i = 0; i < ASIDES; i++) {
        Aside aside = outline_aside(comment->outline, i);
        size_t start = comment->draft->len;
        g_string_append_printf(comment->draft, "%s\n\n", aside.sentence);
        if (append_table(comment->draft, comment->outline, aside.rows, NULL, OPEN_ASIDE_ROWS,
                         room_for(comment, PART_ASIDES)) == 0)
            g_string_truncate(comment->draft, start);
    }
    put(comment, PART_ASIDES);
}

static void put_why(Comment *comment)
{
    const Outline *outline = comment->outline;
    const Report *report = outline->report;
    write_bisection(markdown_writer(comment->draft), report);
    write_whys(markdown_writer(comment->draft), outline);
    if (report->context.has_flame_graph && run_url(report) && report_has_profile(report))
        g_string_append_printf(comment->draft, "The [flame graph](%s#artifacts) is among the run's artifacts.\n\n",
                               run_url(report));
    put(comment, PART_WHY);
}

static void put_functions(Comment *comment)
{
    const Report *report = comment->outline->report;
    GString *out = comment->draft;
    Change change = report->bisection ? change_of_bisection(report) : change_of_report(report);
    /* The groups need room too. */
    size_t room = room_for(comment, PART_FUNCTIONS) / 3;
    comment->omitted.profiles = append_functions(
        out, &change, report->bisection ? report->bisection->confirmation : comment->outline->changes, room);
    g_autofree char *steps = report->bisection ? bisection_steps_text(report->bisection) : NULL;
    if (has_text(steps)) {
        Writer title = fold_start(out);
        write_own(title, "The last steps of the bisection");
        fold_body(out);
        write_block(markdown_writer(out), steps);
        fold_end(out);
    }
    put(comment, PART_FUNCTIONS);
}

static void put_head_values(Comment *comment)
{
    const GPtrArray *rows = comment->outline->head_values;
    size_t room = room_for(comment, PART_HEAD_VALUES);
    comment->omitted.rows =
        rows->len - append_list(comment->draft, comment->outline, rows, OPEN_HEAD_VALUES, "benchmarks", room);
    put(comment, PART_HEAD_VALUES);
    comment->budget.spent |= comment->omitted.rows > 0;
}

/* Lists at most `max_rows` of each verdict. */
static void put_uncompared(Comment *comment, unsigned max_rows)
{
    const Outline *outline = comment->outline;
    GString *out = comment->draft;
    size_t room = room_for(comment, PART_UNCOMPARED);
    unsigned shown = 0, wanted = 0;
    write_uncompared_counts(fold_start(out), outline);
    fold_body(out);
    for (Verdict verdict = VERDICT_FAILED; verdict >= VERDICT_ADDED; verdict--) {
        g_autoptr(GPtrArray) rows = outline_uncompared(outline, verdict);
        size_t start = out->len;
        g_string_append_printf(out, "**%u %s**\n\n", rows->len, uncompared_word(verdict));
        unsigned listed = append_table(out, outline, rows, NULL, max_rows, room);
        g_string_truncate(out, listed ? out->len : start);
        shown += listed;
        wanted += MIN(rows->len, max_rows);
    }
    fold_end(out);
    if (shown > outline->uncompared->len - comment->omitted.listed && put(comment, PART_UNCOMPARED))
        comment->omitted.listed = outline->uncompared->len - shown;
    g_string_truncate(out, 0);
    comment->budget.spent |= shown < wanted;
}

static void put_secondary(Comment *comment)
{
    const GPtrArray *rows = comment->outline->secondary;
    GString *out = comment->draft;
    Writer title = fold_start(out);
    write_format(title, "Other metrics (%u), which decide nothing%s", rows->len,
                 comment->outline->report->watched.total > 0 ? " unless they are watched" : "");
    fold_body(out);
    unsigned shown = append_table(out, comment->outline, rows, NULL, G_MAXUINT, room_for(comment, PART_SECONDARY));
    fold_end(out);
    g_string_truncate(out, shown ? out->len : 0);
    put(comment, PART_SECONDARY);
    comment->omitted.secondary = rows->len - shown;
    comment->budget.spent |= shown < rows->len;
}

static void put_details(Comment *comment)
{
    append_details(comment->draft, comment->outline, false, room_for(comment, PART_DETAILS));
    comment->omitted.details = !put(comment, PART_DETAILS);
    append_details(comment->draft, comment->outline, true, room_for(comment, PART_DETAILS));
    comment->omitted.output = !put(comment, PART_DETAILS) && !comment->omitted.details;
}

static void list_omission(GString *list, unsigned count, const char *one, const char *several)
{
    append_count(list, count, count == 1 ? one : several);
}

static void append_notice(GString *out, const Report *report, const Omissions *omitted)
{
    g_autoptr(GString) list = g_string_new(NULL);
    list_omission(list, omitted->problems, "failure or warning", "failures or warnings");
    list_omission(list, omitted->changes, "smaller change", "smaller changes");
    list_omission(list, omitted->profiles, "profile", "profiles");
    list_omission(list, omitted->groups, "group", "groups");
    list_omission(list, omitted->rows, "table row", "table rows");
    list_omission(list, omitted->charts, "chart", "charts");
    list_omission(list, omitted->secondary, "other metric", "other metrics");
    list_omission(list, omitted->listed, "uncompared benchmark", "uncompared benchmarks");
    if (omitted->details || omitted->output)
        g_string_append_printf(list, "%s%s", list->len ? ", " : "",
                               omitted->details ? "the details" : "the suites' output");
    if (list->len == 0)
        return;
    g_string_append_printf(out, "✂️ Left out to fit: %s. ", list->str);
    if (run_url(report))
        g_string_append_printf(out, "The full report is with [the run](%s).\n\n", run_url(report));
    else
        g_string_append(out, "The full report is in the JSON that `--json FILE` writes.\n\n");
}

/* In the order of their importance. */
static void put_parts(Comment *comment)
{
    const Outline *outline = comment->outline;
    append_lead(comment->draft, outline);
    put(comment, PART_LEAD);
    append_footer(comment->draft, outline);
    put(comment, PART_FOOTER);
    size_t room = room_for(comment, PART_PROBLEMS);
    comment->omitted.problems =
        append_problems(comment->draft, outline, outline->report->tally.compared ? room / 2 : room);
    put(comment, PART_PROBLEMS);
    write_sweep_findings(markdown_writer(comment->draft), outline);
    put(comment, PART_SWEEPS);
    if (comment->tells_of_accepting) {
        append_report_acceptances(comment->draft, outline);
        put(comment, PART_ACCEPTANCES);
        append_report_invitation(comment->draft, outline);
        put(comment, PART_INVITATION);
    }
    put_why(comment);
    put_asides(comment);
    put_changes(comment);
    append_history_links(comment->draft, outline);
    put(comment, PART_HISTORY);
    put_functions(comment);
    put_head_values(comment);
    comment->omitted.listed = outline->uncompared->len;
    put_uncompared(comment, FIRST_LISTED);
    append_groups(comment->parts[PART_GROUPS], outline, &comment->budget, &comment->omitted);
    put_uncompared(comment, G_MAXUINT);
    put_secondary(comment);
    put_details(comment);
}

static void comment_clear(Comment *comment)
{
    for (Part part = 0; part < PARTS; part++)
        g_string_free(comment->parts[part], true);
    g_string_free(comment->draft, true);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comment, comment_clear)

static void compose(Comment *comment, size_t max_bytes)
{
    const Report *report = comment->outline->report;
    comment->draft = g_string_new(NULL);
    for (Part part = 0; part < PARTS; part++)
        comment->parts[part] = g_string_new(NULL);

    append_heading(comment->parts[PART_HEADING], comment->outline);
    size_t reserved =
        comment->parts[PART_HEADING]->len + NOTICE_BYTES + (run_url(report) ? strlen(report->context.run_url) : 0);
    comment->budget.room = max_bytes - MIN(max_bytes, reserved);
    put_parts(comment);
    append_notice(comment->parts[PART_NOTICE], report, &comment->omitted);
}

static char *join_parts(const Comment *comment, Part first, Part last, size_t max_bytes)
{
    GString *out = g_string_new(NULL);
    for (Part part = first; part <= last; part++)
        if (part == PART_HEADING || out->len + comment->parts[part]->len <= max_bytes)
            g_string_append(out, comment->parts[part]->str);
    const char *end = NULL;
    g_utf8_validate_len(out->str, MIN(out->len, max_bytes), &end);
    return g_string_free(g_string_truncate(out, (size_t)(end - out->str)), false);
}

char *render_markdown(const Report *report, size_t max_bytes)
{
    g_autoptr(Outline) outline = outline_new(report);
    g_auto(Comment) comment = { .outline = outline, .tells_of_accepting = true };
    compose(&comment, max_bytes);
    return join_parts(&comment, PART_HEADING, PART_FOOTER, max_bytes);
}

static char *verdicts_text(const Outline *outline, Dialect dialect)
{
    Writer writer = { g_string_new(NULL), dialect };
    write_verdicts(writer, outline, dialect == DIALECT_MARKDOWN);
    return g_string_free(writer.out, false);
}

CommentParts render_comment_parts(const Report *report, size_t max_bytes)
{
    g_autoptr(Outline) outline = outline_new(report);
    g_auto(Comment) comment = { .outline = outline };
    compose(&comment, max_bytes);
    return (CommentParts){ .sign = report->headline,
                           .headline = verdicts_text(outline, DIALECT_MARKDOWN),
                           .plain_headline = verdicts_text(outline, DIALECT_PLAIN),
                           .opening = join_parts(&comment, PART_PROBLEMS, PART_LEAD, max_bytes),
                           .folds = join_parts(&comment, PART_HEAD_VALUES, PART_FOOTER, max_bytes) };
}

void comment_parts_clear(CommentParts *parts)
{
    g_free(parts->headline);
    g_free(parts->plain_headline);
    g_free(parts->opening);
    g_free(parts->folds);
    *parts = (CommentParts){ 0 };
}
