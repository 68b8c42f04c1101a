#include "bot/run/bisect.h"

#include <math.h>
#include <string.h>

#include "bot/git/commit_line.h"
#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "bot/run/commit_pairs.h"
#include "bot/run/first_pass.h"
#include "bot/run/layout_check.h"
#include "bot/run/plain_pass.h"
#include "report/compare/additions.h"
#include "report/compare/judge.h"
#include "report/util/text.h"

enum { MEASUREMENTS_OF_A_STEP = 3, SEARCHES = 2, MOST_SKIPS_IN_A_ROW = 12, MOST_LATER_EDITS = 6 };

/* A commit with this much of the change, on a logarithmic scale, is the one to blame. */
static const double most_of_it = 0.75;

/* A line of first parents, whose last commit differs from `start` as `ends` says, or fails. */
typedef struct {
    CommitPairs *pairs;
    Bisection *found;
    const git_commit *start;
    const Row *ends; /* NULL for a failure */
    const GPtrArray *commits;
} Line;

static bool is_same_way(const Row *row, const Row *ends)
{
    return row && row->verdict == ends->verdict;
}

/* A commit is measured again while its interval holds the halfway mark. */
static StepVerdict take_step(const Line *line, const git_commit *commit)
{
    BisectStep *step = bisection_add_step(line->found);
    *step = (BisectStep){ commit_id_text(commit), STEP_SKIPPED, NAN, NAN, .high = NAN };
    const Row *ends = line->ends;
    if (!ends)
        return step->verdict = commit_pairs_try(line->pairs, commit, &step->note);
    /* What the base gained after this commit left it is no change of the commit's. */
    g_autoptr(git_commit) start = commit_fork_point(line->start, commit);
    double change = ends->change, half = change > -1 ? sqrt(1 + change) - 1 : change / 2,
           way = ends->head.value > ends->base.value ? 1 : -1, sum = 0;
    for (unsigned count = 1; count <= MEASUREMENTS_OF_A_STEP; count++) {
        g_auto(PairResult) result =
            commit_pairs_measure(line->pairs, start, commit, isnan(half) ? ends->threshold : fabs(half));
        step->rounds += result.rounds;
        if (!result.row) {
            text_replace(&step->note, g_steal_pointer(&result.failure));
            return step->verdict = STEP_SKIPPED;
        }
        /* From zero there is no share, so the values themselves are compared. */
        if (isnan(half) || isnan(result.row->change))
            return step->verdict = way * (result.row->head.value - result.row->base.value) >
                                           way * (ends->head.value - ends->base.value) / 2
                                       ? STEP_AFTER
                                       : STEP_BEFORE;
        sum += result.row->change;
        bool is_clear = !(result.row->low <= half && half <= result.row->high);
        step->change = is_clear ? result.row->change : sum / count;
        step->low = is_clear ? result.row->low : NAN;
        step->high = is_clear ? result.row->high : NAN;
        step->verdict = way * step->change > way * half ? STEP_AFTER : STEP_BEFORE;
        if (is_clear || interrupt_pending())
            return step->verdict;
    }
    step->note = g_strdup("too close to call");
    return step->verdict;
}

/* The middle of the longest stretch that has not been tried, which steps over broken commits in few builds. It is
 * `after` when none is left. */
static unsigned choose_next(const bool *skipped, unsigned first, unsigned after)
{
    unsigned best = after, longest = 0;
    for (unsigned i = first, length = 0; i < after; i++) {
        length = skipped[i] ? 0 : length + 1;
        if (length > longest) {
            longest = length;
            best = i - length / 2;
        }
    }
    return best;
}

/* Narrows the line, from *first on, to the commits from *first to *last, of which all but the last could not be
 * measured. */
static void narrow(const Line *line, unsigned *first, unsigned *last)
{
    g_autofree bool *skipped = g_new0(bool, line->commits->len);
    *last = line->commits->len - 1;
    for (unsigned next = 0, skips = 0;
         skips < MOST_SKIPS_IN_A_ROW && !interrupt_pending() && (next = choose_next(skipped, *first, *last)) < *last;) {
        log_info("Bisecting: %u commits left", *last - *first + 1);
        StepVerdict verdict = take_step(line, line->commits->pdata[next]);
        skipped[next] = verdict == STEP_SKIPPED;
        skips = skipped[next] ? skips + 1 : 0;
        *first = verdict == STEP_BEFORE ? next + 1 : *first;
        *last = verdict == STEP_AFTER ? next : *last;
    }
}

static BisectOutcome judge_confirmation(const Row *row, const Row *ends, unsigned candidates)
{
    if (!is_same_way(row, ends))
        return BISECT_UNCONFIRMED;
    bool may_be_all = row->low <= ends->high && ends->low <= row->high;
    if (!may_be_all && log1p(row->change) / log1p(ends->change) < most_of_it)
        return BISECT_SPREAD;
    return candidates > 1 ? BISECT_RANGE : BISECT_FOUND;
}

/* Measures the last candidate against the commit before the first, and makes that the answer. */
static void confirm(const Line *line, unsigned first, unsigned last)
{
    Bisection *found = line->found;
    const git_commit *commit = line->commits->pdata[last];
    g_autoptr(git_commit) parent = NULL;
    git_commit_parent(&parent, line->commits->pdata[first], 0);
    /* Against its parent, a commit that merges the base in would show the base's changes too. */
    g_autoptr(git_commit) fork = commit_fork_point(line->start, commit);
    const git_commit *before = parent && commit_is_ancestor(fork, parent) ? parent : fork;
    g_auto(PairResult) result = { 0 };
    if (line->ends) {
        log_info("Confirming %.7s against the commit before", git_oid_tostr_s(git_commit_id(commit)));
        result = commit_pairs_measure(line->pairs, before, commit, NAN);
    }
    found->outcome = line->ends     ? judge_confirmation(result.row, line->ends, last - first + 1)
                     : first < last ? BISECT_RANGE
                                    : BISECT_FOUND;
    g_ptr_array_set_size(found->candidates, 0);
    for (unsigned i = first; i <= last; i++)
        g_ptr_array_add(found->candidates, commit_id_text(line->commits->pdata[i]));
    const char *subject = first == last ? git_commit_summary((git_commit *)commit) : NULL;
    text_replace(&found->parent, commit_id_text(before));
    text_replace(&found->commit, found->outcome == BISECT_FOUND ? commit_id_text(commit) : NULL);
    text_replace(&found->subject, subject ? g_utf8_make_valid(subject, -1) : NULL);
    g_ptr_array_set_size(found->confirmation, 0);
    if (result.row)
        bisection_confirm(found, result.report, result.row);
}

static void search(const Line *line);

/* When the branch that a merge brings in does not show the change by itself, the merge stays the answer. */
static void follow_merge(const Line *line, const git_commit *merge)
{
    g_autoptr(git_commit) own = NULL;
    git_commit_parent(&own, merge, 0);
    for (unsigned i = 1; own && i < git_commit_parentcount(merge) && !interrupt_pending(); i++) {
        g_autoptr(git_commit) tip = NULL;
        g_autoptr(git_commit) fork = NULL;
        bool is_branch = git_commit_parent(&tip, merge, i) == 0 && !commit_is_ancestor(tip, line->start);
        g_autoptr(GPtrArray) commits = is_branch ? commit_line(own, tip, NULL) : NULL;
        if (!commits || commits->len == 0 || git_commit_parent(&fork, commits->pdata[0], 0) < 0)
            continue;
        log_info("That is a merge; measuring the branch that it brings in");
        g_auto(PairResult) ends = commit_pairs_measure(line->pairs, fork, tip, line->ends->threshold);
        if (judge_confirmation(ends.row, line->ends, 1) != BISECT_FOUND)
            continue;
        search(&(Line){ line->pairs, line->found, fork, ends.row, commits });
        return;
    }
}

/* A search takes a change to last. So it asks the later commits that edit the same files, any of which may have undone
 * it: the reverts, and then the latest. Returns the index of one that is as before the change; 0 when there is none. */
static unsigned find_undoing(const Line *line, unsigned culprit)
{
    unsigned count = line->commits->len, asked = 0;
    for (unsigned turn = 0; turn < 2; turn++) {
        for (unsigned i = count - 1; i-- > culprit + 1 && asked < MOST_LATER_EDITS && !interrupt_pending();) {
            git_commit *commit = line->commits->pdata[i];
            const char *subject = git_commit_summary(commit);
            bool is_revert = subject && g_ascii_strncasecmp(subject, "revert", strlen("revert")) == 0;
            if (is_revert != (turn == 0) || !commits_overlap(line->commits->pdata[culprit], commit))
                continue;
            asked++;
            if (take_step(line, commit) == STEP_BEFORE)
                return i;
        }
    }
    return 0;
}

/* One wrong turn ends at a commit that does not confirm, so the search is then made once more. */
static void search(const Line *line)
{
    unsigned first = 0, last = 0;
    for (unsigned i = 0;
         i < SEARCHES && (i == 0 || (line->found->outcome == BISECT_UNCONFIRMED && !interrupt_pending())); i++) {
        unsigned undone = 0;
        do {
            first = undone > 0 ? undone + 1 : 0;
            narrow(line, &first, &last);
        } while ((undone = find_undoing(line, last)) > 0);
        confirm(line, first, last);
    }
    if (line->found->outcome == BISECT_FOUND && line->ends)
        follow_merge(line, line->commits->pdata[last]);
}

/* A change from zero is larger than any share. */
static double size_of(const Row *row)
{
    return isfinite(row->change) ? fabs(log1p(row->change)) : INFINITY;
}

static const Row *biggest_change(const Report *report)
{
    const Row *best = NULL;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (row->primary && row_is_flagged(row) && row->base.present &&
            (!best || row->verdict < best->verdict || (row->verdict == best->verdict && size_of(row) > size_of(best))))
            best = row;
    }
    return best;
}

/* What to search for. */
typedef struct {
    const char *suite; /* NULL when there is nothing */
    const Row *row;    /* NULL when the whole suite fails */
    bool is_failure;
} Symptom;

/* A new failure comes before any change. */
static Symptom find_symptom(const Report *report)
{
    for (unsigned i = 0; i < report->suites->len; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        if (suite->head.error && !suite->base.error)
            return (Symptom){ suite->name, NULL, true };
    }
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (row->is_main && row_is_newly_failing(row) && row->base.present && row->head.failures > 0)
            return (Symptom){ row->suite, row, true };
    }
    const Row *row = biggest_change(report);
    return (Symptom){ row ? row->suite : NULL, row, false };
}

Report *bisect_commits(Run *run, const RunRequest *request, GError **error)
{
    g_autoptr(GPtrArray) commits = commit_line(request->sources.base, request->sources.head, error);
    if (commits && commits->len == 0)
        input_error(error, "the head has no commit that the base lacks; name the older commit with --base");
    if (!commits || commits->len == 0)
        return NULL;
    /* All builds must have paths of one length, which the cache's have not. */
    if (!run_open(run, request, false, error))
        return NULL;
    first_pass(run, false, error);
    layout_check(run);
    plain_pass(run);
    Report *report = judge(run->all, request->config->false_alarm_rate);

    Bisection *found = bisection_new();
    Symptom symptom = report->cancelled ? (Symptom){ 0 } : find_symptom(report);
    bool is_compared =
        report->tally.compared > 0 && report->uncompared_suites == 0 && report->verdict != VERDICT_FAILED;
    found->outcome = is_compared ? BISECT_NO_CHANGE : BISECT_UNCOMPARED;
    g_autoptr(CommitPairs) pairs = symptom.suite ? commit_pairs_new(run, symptom.suite, symptom.row) : NULL;
    g_autofree char *note = NULL;
    /* The base may have been left unbuilt. */
    if (pairs && (symptom.row || commit_pairs_try(pairs, request->sources.base, &note) == STEP_BEFORE)) {
        found->benchmark = g_strdup(symptom.row ? symptom.row->name : symptom.suite);
        found->is_failure = symptom.is_failure;
        found->change = symptom.is_failure || !symptom.row ? NAN : symptom.row->change;
        search(&(Line){ pairs, found, request->sources.base, symptom.is_failure ? NULL : symptom.row, commits });
    }
    setup_finish(&run->setup, report->warnings);
    report_attach_bisection(report, found);
    return report;
}
