#include "bot/ci/comment_text.h"

#include <string.h>

#include "bot/ci/marker.h"
#include "bot/ci/request.h"
#include "report/render/acceptance_text.h"
#include "report/util/text.h"

enum {
    MOST_PROBLEMS = 1000,
    PROBLEMS_BYTES = 20 * 1024, /* of the marker */
    GROWTH_BYTES = 4 * 1024,    /* left free by a report, for what an acceptance adds */
    MOST_LISTED = 20,
    LIST_BYTES = 6 * 1024,
};

static unsigned total_of(ProblemCounts counts)
{
    return counts.open + counts.accepted + counts.failures;
}

static bool shows_report(const PullState *state)
{
    return !state->has_notice && state->report.headline;
}

/* A report tells of its own problems. The others that stand are listed above it. */
static bool is_listed(const PullState *state, const Problem *problem)
{
    return problem_stands(problem) &&
           (problem->found == FOUND_BY_EARLIER_RUN || !shows_report(state) || !state->report.opening);
}

/* Those that the headline of the report or the notice leaves out. */
static ProblemCounts count_earlier(const PullState *state)
{
    bool tells_of_latest = state->latest.progress == PROGRESS_DONE || shows_report(state);
    return tells_of_latest ? problems_count_earlier(state->problems) : problems_count(state->problems);
}

static const char *sign_of(const PullState *state)
{
    static const char *const notice_signs[PROGRESS_KINDS] = {
        [PROGRESS_RUNNING] = "⏳", [PROGRESS_FAILED] = "❌", [PROGRESS_CANCELLED] = "⚪"
    };
    if (state->has_notice && notice_signs[state->latest.progress])
        return notice_signs[state->latest.progress];
    ProblemCounts counts = problems_count(state->problems);
    if (counts.failures > 0 || (shows_report(state) && state->report.sign == HEADLINE_FAILED))
        return render_sign(HEADLINE_FAILED);
    if (counts.open > 0)
        return render_sign(HEADLINE_REGRESSED);
    if (!shows_report(state) || state->latest.progress != PROGRESS_DONE || state->full_run.progress != PROGRESS_DONE)
        return render_sign(HEADLINE_IN_DOUBT);
    return render_sign(counts.accepted > 0 ? HEADLINE_ACCEPTED : state->report.sign);
}

static const char *own_headline(const PullState *state, Dialect dialect)
{
    static const char *const notices[PROGRESS_KINDS] = {
        [PROGRESS_UNKNOWN] = "Benchmarks",
        [PROGRESS_RUNNING] = "Benchmarks: running",
        [PROGRESS_DONE] = "Benchmarks: the report could not be posted",
        [PROGRESS_FAILED] = "Benchmarks: the job failed",
        [PROGRESS_CANCELLED] = "Benchmarks: the job was cancelled",
    };
    const char *headline = dialect == DIALECT_PLAIN ? state->report.plain_headline : state->report.headline;
    return shows_report(state) && headline ? headline : notices[state->latest.progress];
}

/* What stands between this commit and a green status, apart from its problems; or NULL. */
static const char *shortfall_of(const PullState *state)
{
    static const char *const shortfalls[PROGRESS_KINDS] = {
        [PROGRESS_UNKNOWN] = "not a full run",
        [PROGRESS_RUNNING] = "the full run is still going",
        [PROGRESS_FAILED] = "the full run did not succeed",
        [PROGRESS_CANCELLED] = "the full run was cancelled",
    };
    bool is_said =
        state->has_notice || state->report.sign == HEADLINE_FAILED || state->latest.progress == PROGRESS_CANCELLED;
    return is_said ? NULL : shortfalls[state->full_run.progress];
}

static void write_headline(Writer writer, const PullState *state)
{
    ProblemCounts all = problems_count(state->problems), earlier = count_earlier(state);
    unsigned regressions = earlier.open + earlier.accepted;
    /* Good news of a part must not come before bad news of the whole. */
    bool earlier_leads = total_of(earlier) > 0 && total_of(earlier) == total_of(all) && shows_report(state) &&
                         state->latest.progress == PROGRESS_DONE;
    if (!earlier_leads)
        write_own(writer, own_headline(state, writer.dialect));
    if (total_of(earlier) > 0)
        write_own(writer, earlier_leads ? "An earlier run found " : "; an earlier run found ");
    if (earlier.failures > 0)
        write_format(writer, "%u failure%s%s", earlier.failures, plural(earlier.failures), regressions ? " and " : "");
    if (regressions > 0)
        write_format(writer, "%u regression%s", regressions, plural(regressions));
    write_accepted_count(writer, all.accepted, all.open);
    if (shortfall_of(state))
        write_format(writer, "; %s", shortfall_of(state));
}

char *comment_description(const PullState *state)
{
    Writer writer = { g_string_new(NULL), DIALECT_PLAIN };
    write_headline(writer, state);
    return g_string_free(writer.out, false);
}

static void append_accepted(GString *out, const PullState *state)
{
    g_autoptr(GArray) accepted = g_array_new(false, false, sizeof(AcceptedRow));
    for (unsigned i = 0; i < state->problems->len; i++) {
        const Problem *problem = state->problems->pdata[i];
        if (problem_stands(problem) && problem->acceptance.by)
            g_array_append_vals(
                accepted, &(AcceptedRow){ problem->name, &problem->acceptance, problem->has_ratio, problem->count }, 1);
    }
    append_acceptances(out, accepted);
}

static void write_run_link(Writer writer, const char *before, const char *url)
{
    if (url && url_is_plain(url))
        write_format(writer, "%s[run log](%s)", before, url);
}

static void append_problem(GString *out, const Problem *problem)
{
    Writer cell = { out, DIALECT_CELL };
    bool is_failure = problem->kind != PROBLEM_REGRESSION;
    Headline sign = is_failure ? HEADLINE_FAILED : problem->acceptance.by ? HEADLINE_ACCEPTED : HEADLINE_REGRESSED;
    write_format(cell, "| %s | %s", render_sign(sign), problem->kind == PROBLEM_FAILED_SUITE ? "Suite " : "");
    write_name(cell, problem->name);
    if (problem->place) {
        write_own(cell, " (");
        write_prose(cell, problem->place);
        write_own(cell, ")");
    }
    write_own(cell, " | **");
    write_prose(cell, is_failure ? "failed" : problem->change ? problem->change : "worse");
    write_own(cell, "**");
    if (!is_failure && problem->baseline && *problem->baseline) {
        write_own(cell, " than ");
        write_name(cell, problem->baseline);
    }
    write_run_link(cell, " · ", problem->run_url);
    write_own(cell, " |\n");
}

static void append_listed(GString *out, const PullState *state)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    unsigned shown = 0, left_out = 0;
    for (unsigned i = 0; i < state->problems->len; i++) {
        const Problem *problem = state->problems->pdata[i];
        if (!is_listed(state, problem))
            continue;
        if (problem->name && shown++ < MOST_LISTED && rows->len < LIST_BYTES)
            append_problem(rows, problem);
        else
            left_out += problem->count;
    }
    if (rows->len > 0)
        g_string_append_printf(out,
                               "Found on this commit, and not ruled out since:\n\n"
                               "| | Benchmark | Change |\n|---|---|---|\n%s\n",
                               rows->str);
    if (left_out > 0)
        g_string_append_printf(out, "There is no room here for %u more from this commit's runs.\n\n", left_out);
}

static void append_shortfall(GString *out, const PullState *state)
{
    Progress full_run = state->full_run.progress;
    if (shortfall_of(state) && full_run != PROGRESS_RUNNING)
        g_string_append(out,
                        "Only a full run can turn the status green. Comment `" REQUEST_COMMAND "` to start one.\n\n");
}

static void append_invitation_for(GString *out, const PullState *state)
{
    bool all_is_a_name = false;
    for (unsigned i = 0; i < state->problems->len; i++) {
        const Problem *problem = state->problems->pdata[i];
        all_is_a_name |= problem->kind == PROBLEM_REGRESSION && g_strcmp0(problem->name, "all") == 0;
    }
    append_invitation(out, problems_count(state->problems).open, all_is_a_name);
}

static void append_short_footer(GString *out, const PullState *state)
{
    if (*state->commit)
        g_string_append_printf(out, "`%.7s`", state->commit);
    write_run_link((Writer){ out, DIALECT_MARKDOWN }, *state->commit ? " · " : "", state->run_url);
    g_string_append_c(out, '\n');
}

char *comment_markdown(const PullState *state)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "### %s ", sign_of(state));
    write_headline((Writer){ out, DIALECT_MARKDOWN }, state);
    g_string_append(out, "\n\n");
    if (state->has_notice && state->notice_detail)
        g_string_append(out, state->notice_detail);
    append_accepted(out, state);
    size_t start = out->len;
    append_listed(out, state);
    bool has_list = out->len > start;
    append_shortfall(out, state);
    if (shows_report(state) && state->report.opening) {
        if (has_list)
            g_string_append_printf(out, "**The latest run:** %s.\n\n", state->report.headline);
        g_string_append(out, state->report.opening);
    }
    append_invitation_for(out, state);
    if (shows_report(state) && state->report.folds)
        g_string_append(out, state->report.folds);
    else
        append_short_footer(out, state);
    return g_string_free(out, false);
}

static char *with_marker(const PullState *state, const char *id)
{
    g_autofree char *markdown = comment_markdown(state), *marker = marker_write(state, id);
    Writer writer = { g_string_new(markdown), DIALECT_MARKDOWN };
    if (id && *id) {
        write_own(writer, "\n<sub>Job ");
        write_name(writer, id);
        write_own(writer, "</sub>\n");
    }
    return g_string_free(g_string_append(writer.out, marker), false);
}

static size_t length_of(char *text)
{
    size_t length = strlen(text);
    g_free(text);
    return length;
}

/* How much of them fits depends on how well their names compress. */
static void fit_problems(PullState *state, size_t max_bytes)
{
    unsigned most = MIN(state->problems->len, MOST_PROBLEMS);
    const PullState bare = { .problems = state->problems };
    problems_forget(state->problems, most);
    while (most > 0 && length_of(marker_write(&bare, NULL)) > max_bytes)
        problems_forget(state->problems, most = most * 3 / 4);
}

void comment_fit_report(PullState *state, const Report *report, const char *id)
{
    fit_problems(state, PROBLEMS_BYTES);
    size_t room = COMMENT_MAX_BYTES - GROWTH_BYTES;
    do {
        comment_parts_clear(&state->report);
        state->report = render_comment_parts(report, room);
        room = room * 7 / 8;
    } while (length_of(with_marker(state, id)) > COMMENT_MAX_BYTES - GROWTH_BYTES && room > GROWTH_BYTES);
}

char *comment_text(PullState *state, const char *id)
{
    fit_problems(state, PROBLEMS_BYTES + GROWTH_BYTES);
    char *text = with_marker(state, id);
    char **dispensable[] = { &state->report.folds, &state->report.opening };
    for (size_t i = 0; i < G_N_ELEMENTS(dispensable) && strlen(text) > COMMENT_MAX_BYTES; i++) {
        g_clear_pointer(dispensable[i], g_free);
        text_replace(&text, with_marker(state, id));
    }
    /* Only names that swell when they are escaped get this far. */
    if (strlen(text) > COMMENT_MAX_BYTES) {
        problems_forget(state->problems, 0);
        text_replace(&text, with_marker(state, id));
    }
    return text;
}

char *comment_literal(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    Writer writer = { g_string_new(NULL), DIALECT_MARKDOWN };
    write_block(writer, valid);
    return g_string_free(writer.out, false);
}
