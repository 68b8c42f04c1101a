#include "report/render/bisection_text.h"

#include <math.h>

#include "report/render/figures.h"
#include "report/render/labels.h"

static const char *last_candidate(const Bisection *bisection)
{
    return bisection->candidates->len > 0 ? bisection->candidates->pdata[bisection->candidates->len - 1] : NULL;
}

Change change_of_bisection(const Report *report)
{
    return (Change){ report, last_candidate(report->bisection),
                     report->bisection->candidates->len > 1 ? "that range" : "that commit" };
}

/* GitHub links a bare id. The ids have been checked. */
static void write_commit(Writer writer, const char *commit)
{
    write_format(writer, "%.*s", writer_is_terminal(writer) ? 12 : 40, commit);
}

static void write_candidates(Writer writer, const Bisection *bisection)
{
    const GPtrArray *candidates = bisection->candidates;
    if (candidates->len > 1) {
        write_format(writer, "the %u commits from ", candidates->len);
        write_commit(writer, candidates->pdata[0]);
        write_own(writer, " to ");
    }
    write_commit(writer, last_candidate(bisection));
    if (bisection->subject) {
        write_own(writer, " (");
        write_prose(writer, bisection->subject);
        write_own(writer, ")");
    }
}

static void write_outcome(Writer writer, const Bisection *bisection)
{
    static const char *const words[][2] = {
        [BISECT_FOUND] = { " comes from ", "" },
        [BISECT_SPREAD] = { " is spread over several commits. One part comes from ",
                            " Bisect before and after that for the rest." },
        [BISECT_RANGE] = { " comes from one of ", " Those before the last could not be measured." },
        [BISECT_UNCONFIRMED] = { " could not be traced to a commit. The search ended at ",
                                 " That is no clear change, so it may be spread thin, or the machine too noisy." },
    };
    if (isfinite(bisection->change)) {
        write_own(writer, "the change of ");
        write_figure(writer, figure_change(bisection->change));
        write_own(writer, " in ");
    } else {
        write_own(writer, bisection->is_failure ? "the failure of " : "the change in ");
    }
    write_name(writer, bisection->benchmark);
    write_own(writer, words[bisection->outcome][0]);
    write_candidates(writer, bisection);
    if (bisection->confirmation->len > 0 && isfinite(((const Row *)bisection->confirmation->pdata[0])->change)) {
        write_own(writer, ", measured at ");
        write_figure(writer, figure_change(((const Row *)bisection->confirmation->pdata[0])->change));
        write_own(writer, " against the commit before");
    }
    write_format(writer, ".%s", words[bisection->outcome][1]);
}

void write_bisection(Writer writer, const Report *report)
{
    const Bisection *bisection = report->bisection;
    if (!bisection)
        return;
    const char *end = writer_is_terminal(writer) ? "\n" : "\n\n";
    write_styled(writer, STYLE_STRONG, "Which commit:");
    write_own(writer, " ");
    if (bisection->outcome == BISECT_NO_CHANGE)
        write_own(writer, "none is to blame, since no change between the ends was proved.");
    else if (bisection->outcome == BISECT_UNCOMPARED)
        write_own(writer,
                  "that is not known, since the ends could not be compared. Choose a base on which the suite works.");
    else
        write_outcome(writer, bisection);
    write_own(writer, end);
    const Row *row = bisection->confirmation->len > 0 ? bisection->confirmation->pdata[0] : NULL;
    if (!row || !row->explanation.causes)
        return;
    Change change = change_of_bisection(report);
    write_styled(writer, STYLE_STRONG, "Why:");
    write_own(writer, " ");
    write_why(writer, &change, row);
    write_own(writer, end);
}

char *bisection_steps_text(const Bisection *bisection)
{
    static const char *const words[] = {
        [STEP_BEFORE] = "before the change", [STEP_AFTER] = "after the change", [STEP_SKIPPED] = "skipped"
    };
    Writer writer = { g_string_new(NULL), DIALECT_PLAIN };
    for (unsigned i = 0; i < bisection->steps->len; i++) {
        const BisectStep *step = bisection->steps->pdata[i];
        g_autofree char *change = isnan(step->change) ? g_strdup("") : figure_change(step->change);
        write_format(writer, "%.7s %7s  %s%s", step->commit, change, words[step->verdict], step->note ? ": " : "");
        write_prose(writer, step->note);
        write_own(writer, "\n");
    }
    return g_string_free(writer.out, false);
}
