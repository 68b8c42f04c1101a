#include "report/render/history_listing.h"

#include <math.h>

#include "report/render/figures.h"
#include "report/render/writer.h"
#include "report/util/text.h"

static void write_commit(Writer writer, const Point *point)
{
    g_autofree char *commit = g_strndup(point->commit ? point->commit : "unknown", 7);
    write_name(writer, commit);
}

static void write_day(Writer writer, const Point *point)
{
    g_autofree char *day = point_time_text(point, "%F");
    write_own(writer, day);
}

/* Only a commit that alone can have made the change has its subject beside it without a word of doubt. */
static void write_origin(Writer writer, const Change *change)
{
    ChangeKind doubt = change->check == CHECK_CONFIRMED ? CHANGE_STEP : change->kind;
    if (change->kind == CHANGE_DRIFT) {
        write_format(writer, "  slow drift over %u runs", change->runs);
    } else if (doubt == CHANGE_UNCONFIRMED) {
        write_format(writer, "  in the last %u runs; too few to tell from noise", change->runs);
    } else if (doubt == CHANGE_PASSING) {
        write_format(writer, "  for %u runs, then back; the machine may have been busy", change->runs);
    } else if (doubt == CHANGE_INITIAL) {
        write_format(writer, "  after the first %u runs; too few to tell from noise", change->runs);
    } else if (change->earliest->dirty || change->latest->dirty) {
        write_own(writer, "  with uncommitted changes");
    } else if (change->commits == 0) {
        write_own(writer, "  between two runs of one commit");
    } else if (change->commits != 1 && change->commits != COMMITS_UNKNOWN) {
        write_format(writer, "  in one of %u commits", change->commits);
    } else if (change->latest->index - change->earliest->index > 1) {
        write_format(writer, "  somewhere in %u runs", change->latest->index - change->earliest->index);
    } else if (change->point->subject) {
        write_own(writer, change->commits == 1 ? "  " : "  first seen at: ");
        write_prose(writer, change->point->subject);
    }
}

static void write_change(Writer writer, const Series *series, const Change *change, BisectLine bisect_line)
{
    bool is_sure = change->kind == CHANGE_STEP || change->kind == CHANGE_DRIFT || change->check == CHECK_CONFIRMED;
    bool is_range = !change_has_one_commit(change) && change->commits != 0;
    double after = change_after(change);
    double reference = figure_reference(change->before, after);
    g_autofree char *size = isnan(change_size(change)) ? g_strdup("") : figure_change(change_size(change));
    write_own(writer, "    ");
    if (is_range && change->earliest->commit) {
        write_commit(writer, change->earliest);
        write_own(writer, "..");
    }
    write_commit(writer, change->latest);
    write_own(writer, "  ");
    write_day(writer, change->point);
    write_format(writer, "  %-9s %7s  ", is_sure ? change_verdict(change) : "unsure", size);
    write_figure(writer, figure_value(change->before, series->unit, reference));
    write_own(writer, " → ");
    write_figure(writer, figure_value(after, series->unit, reference));
    write_own(writer, change->check == CHECK_CONFIRMED   ? "  confirmed"
                      : change->check == CHECK_UNDECIDED ? "  measuring both sides did not tell"
                                                         : "");
    write_origin(writer, change);
    write_own(writer, "\n");

    g_autofree char *command = is_range ? bisect_line(series, change) : NULL;
    if (command) {
        write_own(writer, "      ");
        write_name(writer, command);
        write_own(writer, "\n");
    }
}

static void write_gap(Writer writer, const Gap *gap)
{
    static const char *const states[] = {
        [GAP_UNMEASURED] = "not measured", [GAP_FAILED] = "failing", [GAP_SKIPPED] = "skipped", [GAP_REMOVED] = "gone"
    };
    unsigned runs = gap->last->index - gap->since->index + 1;
    write_own(writer, "    ");
    write_commit(writer, gap->since);
    write_own(writer, "  ");
    write_day(writer, gap->since);
    write_format(writer, "  %s since then, for %u run%s%s", states[gap->kind], runs, plural(runs),
                 gap->reason ? ": " : "");
    write_prose(writer, gap->reason);
    write_own(writer, "\n");
}

static void write_in_brackets(Writer writer, const char *name)
{
    write_own(writer, name ? " [" : "");
    write_name(writer, name);
    write_own(writer, name ? "]" : "");
}

static void write_title(Writer writer, const Series *series)
{
    write_own(writer, "  ");
    write_name(writer, series->suite);
    write_own(writer, series->suite ? ": " : "");
    write_name(writer, series->name);
    write_own(writer, series->former_name ? ", formerly " : "");
    write_name(writer, series->former_name);
    write_in_brackets(writer, series->metric);
    write_in_brackets(writer, g_strcmp0(series->method, "alternate") != 0 ? series->method : NULL);
    write_own(writer, "\n");
}

/* The deciding series that have no lines of their own. */
typedef struct {
    unsigned listed, steady, short_of_runs, refuted;
    unsigned gaps[GAP_REMOVED + 1];
} Counts;

/* One odd run at the end is what noise does every day, so it takes two to be listed. */
static void write_series(Writer writer, const Series *series, const Gap *gap, BisectLine bisect_line, Counts *counts)
{
    counts->refuted += series->refuted->len;
    unsigned doubts = series->doubts->len;
    doubts -= doubts > 0 && g_array_index(series->doubts, Change, doubts - 1).runs == 1;
    if (series->changes->len == 0 && doubts == 0 && !(gap && gap->kind == GAP_FAILED)) {
        ++*(gap ? &counts->gaps[gap->kind] : series->levels->len > 0 ? &counts->steady : &counts->short_of_runs);
        return;
    }
    counts->listed++;
    write_title(writer, series);
    for (unsigned i = 0; i < series->changes->len; i++)
        write_change(writer, series, &g_array_index(series->changes, Change, i), bisect_line);
    for (unsigned i = 0; i < doubts; i++)
        write_change(writer, series, &g_array_index(series->doubts, Change, i), bisect_line);
    if (gap)
        write_gap(writer, gap);
}

static void write_count(Writer writer, const char *start, unsigned count, const Counts *counts, const char *end)
{
    if (count > 0)
        write_format(writer, "  %s %u %sbenchmark%s%s.\n", start, count, counts->listed ? "other " : "", plural(count),
                     end);
}

static void write_machine(Writer writer, const Timeline *timeline)
{
    write_prose(writer, timeline->machine ? timeline->machine : "an unknown machine");
}

static void write_timeline(Writer writer, const Timeline *timeline, BisectLine bisect_line)
{
    write_name(writer, timeline->name);
    write_in_brackets(writer, timeline->platform);
    write_format(writer, ": %u run%s on ", timeline->points->len, plural(timeline->points->len));
    write_machine(writer, timeline);
    write_own(writer, "\n");
    if (timeline->in_use != timeline) {
        write_own(writer, "  The latest run is not among these, but on ");
        write_machine(writer, timeline->in_use);
        write_own(writer, ".\n");
    }

    Counts counts = { 0 };
    for (unsigned i = 0; i < timeline->series->len; i++) {
        const Series *series = timeline->series->pdata[i];
        if (series->primary)
            write_series(writer, series, series_last_gap(series, timeline), bisect_line, &counts);
    }
    g_autofree char *needed = g_strdup_printf("; it takes %d", FEWEST_RUNS);
    write_count(writer, "No change found in", counts.steady, &counts, "");
    write_count(writer, "Too few runs to look for changes in", counts.short_of_runs, &counts, needed);
    write_count(writer, "The latest run did not measure", counts.gaps[GAP_UNMEASURED], &counts, "");
    write_count(writer, "The latest run skipped", counts.gaps[GAP_SKIPPED], &counts, "");
    write_count(writer, "The suites no longer have", counts.gaps[GAP_REMOVED], &counts, "");
    if (counts.refuted > 0)
        write_format(writer, "  Left out: %u apparent change%s that measuring both sides refuted.\n", counts.refuted,
                     plural(counts.refuted));
    if (timeline->left_out > 0)
        write_format(writer, "  Left out: %u run%s of commits that the branch does not have.\n", timeline->left_out,
                     plural(timeline->left_out));
    if (timeline->means->len > 0 && timeline->points->len > 1) {
        write_own(writer, "  Geomean: ");
        write_figure(writer, figure_percent(mean_latest(&g_array_index(timeline->means, Mean, 0))->relative));
        write_own(writer, " of the first run's performance.\n");
    }
}

char *history_to_text(const History *history, BisectLine bisect_line)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < history->timelines->len; i++)
        write_timeline((Writer){ g_string_append(text, i ? "\n" : ""), DIALECT_PLAIN }, history->timelines->pdata[i],
                       bisect_line);
    return g_string_free(text, false);
}
