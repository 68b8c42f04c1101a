/* /benchmark accept. Only a writer's comment adds an acceptance, and only benchbot's own comment holds it. */
#include <string.h>

#include "bot/ci/context.h"
#include "bot/ci/regressions.h"
#include "bot/log.h"
#include "report/compare/additions.h"
#include "report/render/acceptance_text.h"

enum { MOST_REASON_CHARACTERS = 200 };

void job_apply_acceptances(Job *job, Report *report)
{
    job->comment.pull = job->pull->number ? job->pull->number : job->event.queued_pull;
    if (report->tally.of[VERDICT_REGRESSED] == 0 || !job->comment.pull || !job->runner.token || !job->runner.repository)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Comment) shown = NULL;
    g_auto(Marker) marker = { 0 };
    if (!pull_comment_find(&job->comment, job->asked.id, &shown, &marker, &error))
        log_warning("cannot see whether any regression was accepted: %s", error->message);
    g_autoptr(Regressions) regressions = regressions_read(shown ? marker.regressions : "");
    report_accept(report, regressions_find_acceptance, regressions);
}

static unsigned count_open(const Regressions *regressions, const char *pattern)
{
    unsigned count = 0;
    for (unsigned i = 0; i < regressions->list->len; i++) {
        const Regression *regression = regressions->list->pdata[i];
        count += regression_is_open(regression) &&
                 (!pattern || (regression->name && g_regex_match_simple(pattern, regression->name, 0, 0)));
    }
    return count;
}

/* The first word chooses benchmarks when it is quoted, is no plain word, or is a whole word of a regression's name. So
 * a mistyped name accepts nothing, rather than all. Returns it, or NULL, and moves *words past it. */
static char *take_pattern(const Regressions *regressions, const char **words)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(?|([\"'`])(.+?)\\1(?!\\S)|()(\\S+))\\s*", *words, 0, 0);
    if (g_strv_length(parts) < 4)
        return NULL;
    g_autofree char *whole_word = g_strconcat("(?<![[:alnum:]])", parts[2], "(?![[:alnum:]])", NULL);
    bool is_plain = g_regex_match_simple("^\\(?\\p{L}\\p{Ll}*(['’-]\\p{Ll}+)*[.,:;!]?$|^\\p{Lu}+[.,:;]?$|^\\P{L}+$",
                                         parts[2], 0, 0);
    bool is_reason = *parts[1] ? !*parts[3] && strchr(parts[2], ' ') && count_open(regressions, parts[2]) == 0
                               : is_plain &&
                                     (!g_regex_match_simple("^\\w{2,}$", parts[2], 0, 0) ||
                                      count_open(regressions, whole_word) == 0) &&
                                     !g_str_equal(parts[2], ".*");
    if (is_reason)
        return NULL;
    *words += strlen(*words) - strlen(parts[3]);
    return g_strdup(parts[2]);
}

static char *object_to_pattern(const Regressions *regressions, const char *pattern)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < regressions->list->len; i++) {
        const Regression *regression = regressions->list->pdata[i];
        if (regression_is_open(regression) && regression->name)
            g_string_append_printf(names, "%s\n", regression->name);
    }
    g_autofree char *asked = comment_literal(pattern), *open = comment_literal(names->str);
    return g_strconcat(
        "Nothing was accepted. This was taken for a regular expression, and matches no open regression:\n\n", asked,
        "To accept all, start with a plain word, or with `.*`. Among those that are open:\n\n", open, NULL);
}

/* Why the comment is not the one that the writer can have meant, or NULL. */
static const char *object_to_report(const Job *job, const Comment *shown, const Marker *marker,
                                    const Regressions *regressions)
{
    if (!shown || !regressions->is_report || count_open(regressions, NULL) == 0)
        return "There is nothing to accept: benchbot has no finished report with an open regression here. `" REQUEST_COMMAND
               "` measures again.\n";
    if (!g_str_equal(marker->commit, job->pull->head.commit))
        return "Nothing was accepted, since the pull request has changed since the last report. Accept again once the new commit has its report.\n";
    if (shown->id > job->event.comment_id)
        return "Nothing was accepted, since a new report came after your comment. Read it, and accept again.\n";
    return NULL;
}

static bool rewrite_comment(const Job *job, const Comment *shown, const Marker *old, const Regressions *regressions,
                            GError **error)
{
    g_autoptr(GArray) accepted = g_array_new(false, false, sizeof(AcceptedRow));
    for (unsigned i = 0; i < regressions->list->len; i++) {
        const Regression *regression = regressions->list->pdata[i];
        if (regression->is_current && regression->acceptance.by)
            g_array_append_vals(accepted,
                                &(AcceptedRow){ regression->name, &regression->acceptance, regression->has_ratio }, 1);
    }
    unsigned open = count_open(regressions, NULL);
    Marker marker = *old;
    g_autofree char *word = marker.regressions = regressions_write(regressions);
    /* So that one that outgrows its acceptance is news. */
    marker.alarms = open > 0 ? marker.alarms : (char *)"";
    g_autofree char *before = comment_without_marker(shown->body),
                    *after = markdown_with_acceptances(before, accepted, open);
    g_autofree char *body = comment_with_marker(after, &marker);
    return github_update_comment(&job->github, shown->id, body, error);
}

bool job_accept(Job *job, char **objection, GError **error)
{
    g_autoptr(Comment) shown = NULL;
    g_auto(Marker) marker = { 0 };
    job->comment.pull = job->pull->number;
    if (!pull_comment_find(&job->comment, job->asked.id, &shown, &marker, error))
        return false;
    g_autoptr(Regressions) regressions = regressions_read(shown ? marker.regressions : "");
    const char *refusal = object_to_report(job, shown, &marker, regressions);
    if (refusal) {
        *objection = g_strdup(refusal);
        return true;
    }

    const char *words = job->request.accept, *by = job->event.comment_author;
    g_autofree char *pattern = take_pattern(regressions, &words),
                    *reason = g_utf8_substring(words, 0, MIN(g_utf8_strlen(words, -1), MOST_REASON_CHARACTERS));
    g_autoptr(GRegex) names = pattern ? pattern_compile(pattern, NULL) : NULL;
    unsigned count = names || !pattern ? regressions_accept(regressions, names, by, *reason ? reason : NULL) : 0;
    if (count == 0) {
        *objection = object_to_pattern(regressions, pattern);
        return true;
    }
    if (job->asked.dry_run)
        return job_skip(job, "the comment would accept %u of the regressions", count);
    if (!rewrite_comment(job, shown, &marker, regressions, error))
        return false;
    job_set_commit(job, job->pull->head.commit);
    g_autofree char *description = g_strconcat("Accepted by ", by, NULL);
    bool is_all = count_open(regressions, NULL) == 0;
    if (is_all && !regressions->stays_red)
        job_set_status(job, "success", description);
    else if (is_all)
        *objection = g_strdup(
            "Accepted. The status stays as it is, since something failed too, or there were more regressions than one comment remembers.\n");
    return job_skip(job, "'%s' accepted %u of the regressions", by, count);
}
