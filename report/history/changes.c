#include "report/history/changes.h"

#include <math.h>

#include "report/history/outliers.h"
#include "report/stats/summary.h"

enum { FEWEST_PASSING_RUNS = 5 };

static unsigned commits_between(const Timeline *timeline, const Point *earlier, const Point *later)
{
    unsigned count = 0;
    for (unsigned i = earlier->index + 1; i <= later->index; i++) {
        if (timeline_point(timeline, i)->commits == COMMITS_UNKNOWN)
            return COMMITS_UNKNOWN;
        count += timeline_point(timeline, i)->commits;
    }
    return count;
}

/* Fills in what follows from its values and its points. */
static Change complete(Change change, const Series *series, const Timeline *timeline)
{
    change.earliest = change.earliest ? change.earliest : change.previous;
    change.latest = change.latest ? change.latest : change.point;
    change.commits = commits_between(timeline, change.earliest, change.latest);
    change.change = change.before > 0 ? change.after / change.before - 1 : NAN;
    change.measured = NAN;
    change.worse = (change.after > change.before) == (series->better == BETTER_LOWER);
    return change;
}

static const Point *point_of(const Series *series, unsigned observation)
{
    return series_observation(series, observation)->point;
}

static Change step_into(const Level *level, const Series *series)
{
    return (Change){
        .kind = CHANGE_STEP,
        .previous = point_of(series, level->start - 1),
        .point = point_of(series, level->start),
        .earliest = point_of(series, level->earliest_start - 1),
        .latest = point_of(series, level->latest_start),
        .before = level[-1].last,
        .after = level->first,
    };
}

static Change drift_over(const Level *first, const Level *last, const Series *series)
{
    return (Change){
        .kind = CHANGE_DRIFT,
        .previous = point_of(series, first->start),
        .point = point_of(series, last->end - 1),
        .runs = last->end - first->start,
        .before = first->first,
        .after = last->last,
    };
}

static void add_changes(Series *series, const Timeline *timeline)
{
    const Level *end = &g_array_index(series->levels, Level, series->levels->len);
    for (const Level *level = &g_array_index(series->levels, Level, 0); level < end; level++) {
        if (level->is_step) {
            Change step = complete(step_into(level, series), series, timeline);
            g_array_append_val(series->changes, step);
        }
        if (level->first == level->last)
            continue;
        /* A drift that only changes its pace is one. */
        const Level *first = level;
        while (level + 1 < end && !level[1].is_step && level[1].first != level[1].last &&
               (level[1].last > level[1].first) == (first->last > first->first))
            level++;
        Change drift = complete(drift_over(first, level, series), series, timeline);
        g_array_append_val(series->changes, drift);
    }
}

/* `start` is the first observation at its new value. */
static void add_doubt(Series *series, const Timeline *timeline, unsigned start, Change doubt)
{
    doubt.previous = point_of(series, start - 1);
    doubt.point = point_of(series, start);
    doubt = complete(doubt, series, timeline);
    g_array_append_val(series->doubts, doubt);
}

/* -1 or 1 for an outlier below or above its level, else 0. */
static int outlier_side(const Series *series, const double *values, unsigned index)
{
    Band band = levels_band(series->levels, index);
    return !band_has_outlier(band, values[index]) ? 0 : values[index] > band.value ? 1 : -1;
}

/* Outliers in a row, before `end`, were taken for the machine's doing, but may have been a level that was left. */
static void add_brief_levels(Series *series, const Timeline *timeline, const double *values, unsigned end)
{
    for (unsigned start = 0, next = 0; start < end; start = next) {
        int side = outlier_side(series, values, start);
        for (next = start + 1; side != 0 && next < end && outlier_side(series, values, next) == side;)
            next++;
        unsigned runs = next - start;
        if (runs < (start == 0 ? SHORTEST_LEVEL : FEWEST_PASSING_RUNS) || next == end)
            continue;
        double own = stats_median(values + start, runs), level = levels_band(series->levels, start).value;
        if (start == 0)
            add_doubt(series, timeline, next, (Change){ CHANGE_INITIAL, .runs = runs, .before = own, .after = level });
        else
            add_doubt(series, timeline, start, (Change){ CHANGE_PASSING, .runs = runs, .before = level, .after = own });
    }
}

void changes_find(Series *series, const Timeline *timeline)
{
    unsigned count = series->observations->len;
    g_autofree double *values = g_new(double, count);
    g_autofree double *spreads = g_new(double, count);
    for (unsigned i = 0; i < count; i++) {
        values[i] = series_observation(series, i)->value;
        spreads[i] = series_observation(series, i)->spread;
    }
    Tail tail;
    series->levels = levels_find(&(Runs){ values, spreads, count, series->better == BETTER_HIGHER }, &tail);
    if (series->levels->len == 0)
        return;
    add_changes(series, timeline);
    add_brief_levels(series, timeline, values, count - tail.count);
    if (tail.count > 0)
        add_doubt(series, timeline, count - tail.count,
                  (Change){ CHANGE_UNCONFIRMED, .runs = tail.count, .before = tail.before, .after = tail.after });
}
