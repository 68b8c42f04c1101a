/* A mean has two parts. The lasting one adds up how its members' levels move, so a benchmark that joins or leaves moves
 * nothing. The other is how far their latest values are from their levels; it is never added up, so no outlier stays in
 * the mean. A member that a run did not measure counts with its last value. */
#include "report/history/means.h"

#include <math.h>

/* A suite that is absent from more runs than this, and from twice as many as ever before, is taken to be gone. */
enum { LONGEST_ABSENCE = 10 };

/* Sums over the members at one point, of logarithms that are turned so that more is better. */
typedef struct {
    double level_moves, offsets;
    unsigned members, joining, measured;
} Totals;

static bool can_take_part(const Series *series)
{
    for (unsigned i = 0; i < series->observations->len; i++)
        if (series_observation(series, i)->value <= 0)
            return false;
    return series->primary && series->observations->len > 0;
}

static unsigned unfiltered_runs(const Gap *gap, const Timeline *timeline)
{
    unsigned count = 0;
    for (unsigned i = gap->first->index; i <= gap->last->index; i++)
        count += timeline_point(timeline, i)->whole_suites->len > 0;
    return count;
}

/* The index of the first point at which it is no member any more. */
static unsigned membership_end(const Series *series, const Timeline *timeline)
{
    const Gap *last = series_last_gap(series, timeline);
    if (!last)
        return timeline->points->len;
    unsigned allowed = LONGEST_ABSENCE;
    for (const Gap *gap = &g_array_index(series->gaps, Gap, 0); gap < last; gap++)
        allowed = MAX(allowed, 2 * unfiltered_runs(gap, timeline));
    bool is_gone =
        last->kind == GAP_REMOVED || (last->kind == GAP_UNMEASURED && unfiltered_runs(last, timeline) > allowed);
    return is_gone ? last->first->index : timeline->points->len;
}

static void add_member(Totals *totals, const Series *series, const Timeline *timeline)
{
    double sign = series->better == BETTER_HIGHER ? 1 : -1, previous_level = NAN;
    unsigned count = series->observations->len, end = membership_end(series, timeline);
    for (unsigned i = 0; i < count; i++) {
        const Observation *observation = series_observation(series, i);
        double value = sign * log(observation->value);
        double level = series->levels->len > 0 ? sign * log(levels_band(series->levels, i).value) : value;
        Totals *here = &totals[observation->point->index];
        here->measured++;
        here->joining += i == 0;
        here->level_moves += i == 0 ? 0 : level - previous_level;
        previous_level = level;
        for (const Totals *next = totals + (i + 1 < count ? observation[1].point->index : end); here < next; here++) {
            here->members++;
            here->offsets += value - level;
        }
    }
}

static GArray *mean_of(const GPtrArray *members, const Timeline *timeline)
{
    g_autofree Totals *totals = g_new0(Totals, timeline->points->len);
    for (unsigned i = 0; i < members->len; i++)
        add_member(totals, members->pdata[i], timeline);

    GArray *values = g_array_sized_new(false, false, sizeof(MeanValue), timeline->points->len);
    double level = 0, start = NAN;
    for (const Totals *here = totals; here < totals + timeline->points->len; here++) {
        level += here->level_moves / MAX(here->members - here->joining, 1);
        double mean = here->measured > 0 ? level + here->offsets / here->members : NAN;
        start = isnan(start) ? mean : start;
        g_array_append_vals(values, &(MeanValue){ exp(mean - start), here->members, here->measured }, 1);
    }
    return values;
}

static void add_mean(Timeline *timeline, const GPtrArray *members, bool is_of_group)
{
    if (members->len < 2)
        return;
    const Series *first = members->pdata[0];
    Mean mean = { is_of_group ? first->suite : NULL, is_of_group ? first->group : NULL, mean_of(members, timeline) };
    g_array_append_val(timeline->means, mean);
}

void means_compute(Timeline *timeline)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < timeline->series->len; i++) {
        Series *series = timeline->series->pdata[i];
        if (!can_take_part(series))
            continue;
        g_autofree char *name = g_strjoin("\xff", series->group, series->suite, NULL);
        GPtrArray *group = g_hash_table_lookup(by_name, name);
        if (!group) {
            g_ptr_array_add(groups, group = g_ptr_array_new());
            g_hash_table_insert(by_name, g_steal_pointer(&name), group);
        }
        g_ptr_array_add(group, series);
        g_ptr_array_add(all, series);
    }
    add_mean(timeline, all, false);
    for (unsigned i = 0; i < groups->len; i++)
        add_mean(timeline, groups->pdata[i], true);
}
