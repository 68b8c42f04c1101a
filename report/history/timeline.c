#include "report/history/timeline.h"

#include <math.h>

const char *const gap_kind_names[] = { "unmeasured", "failed", "skipped", "removed" };
const char *const change_kind_names[] = { "step", "drift", "unconfirmed", "passing", "initial" };

const char *const check_outcome_names[] = { "", "confirmed", "refuted", "undecided", NULL };

static void point_free(void *pointer)
{
    Point *point = pointer;
    g_free(point->commit);
    g_free(point->subject);
    g_free(point->url);
    g_ptr_array_unref(point->whole_suites);
    for (unsigned i = 0; point->tags && i < point->tags->len; i++)
        g_free(g_array_index(point->tags, Tag, i).name);
    g_clear_pointer(&point->tags, g_array_unref);
    g_free(point);
}

static void series_free(void *pointer)
{
    Series *series = pointer;
    g_free(series->suite);
    g_free(series->method);
    g_free(series->name);
    g_free(series->former_name);
    g_free(series->group);
    g_free(series->metric);
    g_free(series->unit);
    g_array_unref(series->observations);
    g_array_unref(series->failures);
    g_clear_pointer(&series->levels, g_array_unref);
    g_array_unref(series->changes);
    g_array_unref(series->doubts);
    g_array_unref(series->refuted);
    g_array_unref(series->gaps);
    g_free(series);
}

static void mean_clear(void *mean)
{
    g_array_unref(((Mean *)mean)->values);
}

static void failure_clear(void *failure)
{
    g_free(((Failure *)failure)->reason);
    g_free(((Failure *)failure)->method);
}

Timeline *timeline_new(const char *name, const char *platform, const char *machine)
{
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){
        .name = g_strdup(name),
        .platform = g_strdup(platform),
        .machine = g_strdup(machine),
        .points = g_ptr_array_new_with_free_func(point_free),
        .series = g_ptr_array_new_with_free_func(series_free),
        .means = g_array_new(false, false, sizeof(Mean)),
    };
    g_array_set_clear_func(timeline->means, mean_clear);
    return timeline;
}

void timeline_free(void *pointer)
{
    Timeline *timeline = pointer;
    g_free(timeline->name);
    g_free(timeline->platform);
    g_free(timeline->machine);
    g_ptr_array_unref(timeline->points);
    g_ptr_array_unref(timeline->series);
    g_array_unref(timeline->means);
    g_free(timeline);
}

Point *timeline_add_point(Timeline *timeline)
{
    Point *point = g_new(Point, 1);
    *point = (Point){ .whole_suites = g_ptr_array_new_with_free_func(g_free) };
    g_ptr_array_add(timeline->points, point);
    return point;
}

Series *timeline_add_series(Timeline *timeline, GArray *failures)
{
    Series *series = g_new(Series, 1);
    *series = (Series){
        .observations = g_array_new(false, false, sizeof(Observation)),
        .failures = g_array_ref(failures),
        .changes = g_array_new(false, false, sizeof(Change)),
        .doubts = g_array_new(false, false, sizeof(Change)),
        .refuted = g_array_new(false, false, sizeof(Change)),
        .gaps = g_array_new(false, false, sizeof(Gap)),
    };
    g_ptr_array_add(timeline->series, series);
    return series;
}

GArray *failures_new(void)
{
    GArray *failures = g_array_new(false, false, sizeof(Failure));
    g_array_set_clear_func(failures, failure_clear);
    return failures;
}

Point *timeline_point(const Timeline *timeline, unsigned index)
{
    return timeline->points->pdata[index];
}

const Observation *series_observation(const Series *series, unsigned index)
{
    return &g_array_index(series->observations, Observation, index);
}

static bool is_among_its_runs(const Change *doubt, const Series *series, unsigned index)
{
    if (doubt->kind == CHANGE_INITIAL)
        return index < doubt->runs;
    return series_observation(series, index)->point->index >= doubt->point->index &&
           series_observation(series, index - MIN(index, doubt->runs - 1))->point->index <= doubt->point->index;
}

bool series_has_outlier(const Series *series, unsigned index)
{
    const Observation *observation = series_observation(series, index);
    if (series->levels->len == 0 || !band_has_outlier(levels_band(series->levels, index), observation->value))
        return false;
    for (unsigned i = 0; i < series->doubts->len; i++) {
        const Change *doubt = &g_array_index(series->doubts, Change, i);
        if (doubt->runs > 1 && is_among_its_runs(doubt, series, index))
            return false;
    }
    return true;
}

const Gap *series_last_gap(const Series *series, const Timeline *timeline)
{
    const Gap *gap = series->gaps->len > 0 ? &g_array_index(series->gaps, Gap, series->gaps->len - 1) : NULL;
    return gap && gap->last->index + 1 == timeline->points->len ? gap : NULL;
}

const MeanValue *mean_latest(const Mean *mean)
{
    const MeanValue *value = &g_array_index(mean->values, MeanValue, mean->values->len - 1);
    while (value->measured == 0)
        value--;
    return value;
}

double change_size(const Change *change)
{
    return change->check == CHECK_CONFIRMED && isfinite(change->measured) ? change->measured : change->change;
}

double change_after(const Change *change)
{
    return change->check == CHECK_CONFIRMED && isfinite(change->measured) ? change->before * (1 + change->measured)
                                                                          : change->after;
}

bool change_has_one_commit(const Change *change)
{
    return change->kind != CHANGE_DRIFT && change->commits == 1 && !change->earliest->dirty && !change->latest->dirty;
}
