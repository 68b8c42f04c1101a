#include "report/compare/sweep.h"

#include <math.h>

#include "report/compare/totals.h"
#include "report/model/order.h"

enum { MAX_PARAMETERS = 12, MAX_VALUES = 40, MAX_SLICES_NAMED = 3, MAX_SHARED_PARAMS = 6 };

/* As a logarithm: about 1%. */
static const double SMALLEST_SHIFT = 0.01;

static int compare_slices(const void *a, const void *b)
{
    return natural_compare((*(Slice *const *)a)->value, (*(Slice *const *)b)->value);
}

static void add_slices(GPtrArray *slices, const GPtrArray *rows, const char *key)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(slice_free);
    g_autoptr(GHashTable) by_value = g_hash_table_new(g_str_hash, g_str_equal);
    bool summarises = false;
    for (unsigned i = 0; i < rows->len && found->len <= MAX_VALUES; i++) {
        const char *value = params_get(((const Row *)rows->pdata[i])->params, key);
        if (!value)
            continue;
        Slice *slice = g_hash_table_lookup(by_value, value);
        summarises |= slice != NULL;
        if (!slice) {
            slice = g_new(Slice, 1);
            *slice = (Slice){ .key = key, .value = value, .rows = g_ptr_array_new() };
            g_hash_table_insert(by_value, (char *)value, slice);
            g_ptr_array_add(found, slice);
        }
        g_ptr_array_add(slice->rows, rows->pdata[i]);
    }
    if (!summarises || found->len < 2 || found->len > MAX_VALUES)
        return;
    g_ptr_array_sort(found, compare_slices);
    g_ptr_array_extend_and_steal(slices, g_steal_pointer(&found));
}

static Verdict opposite(Verdict direction)
{
    return direction == VERDICT_REGRESSED ? VERDICT_IMPROVED : VERDICT_REGRESSED;
}

static bool leans(const Slice *slice, Verdict direction)
{
    double shift = log(slice->geomean.relative) * (direction == VERDICT_IMPROVED ? 1 : -1);
    unsigned flagged = slice->tally.of[direction];
    return flagged >= 2 && flagged > slice->tally.of[opposite(direction)] && shift >= SMALLEST_SHIFT;
}

static bool is_in(const Row *row, const Slice *slice)
{
    return g_strcmp0(params_get(row->params, slice->key), slice->value) == 0;
}

/* Whether it would lean even without the rows that it shares with `strongest`. */
static bool leans_by_itself(const Slice *slice, const Slice *strongest, Verdict direction)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (unsigned i = 0; i < slice->rows->len; i++)
        if (!is_in(slice->rows->pdata[i], strongest))
            g_ptr_array_add(own, slice->rows->pdata[i]);
    return leans(&(Slice){ .geomean = geomean_to_show(own), .tally = tally_of(own) }, direction);
}

/* When every value of a parameter leans one way, the parameter explains nothing. */
static bool stands_out(const Slice *slice, const GPtrArray *slices, Verdict direction)
{
    if (!leans(slice, direction))
        return false;
    for (unsigned i = 0; i < slices->len; i++) {
        const Slice *other = slices->pdata[i];
        if (other->key == slice->key && !leans(other, direction))
            return true;
    }
    return false;
}

static int compare_shifts(const void *a, const void *b)
{
    double left = fabs(log((*(Slice *const *)a)->geomean.relative));
    double right = fabs(log((*(Slice *const *)b)->geomean.relative));
    return (left < right) - (left > right);
}

/* The few slices that best explain the changes in that direction, the strongest first. */
static GPtrArray *find_leaning(const GPtrArray *slices, Verdict direction)
{
    GPtrArray *leaning = g_ptr_array_new();
    for (unsigned i = 0; i < slices->len; i++)
        if (stands_out(slices->pdata[i], slices, direction))
            g_ptr_array_add(leaning, slices->pdata[i]);
    g_ptr_array_sort(leaning, compare_shifts);
    for (unsigned i = 1; i < leaning->len;) {
        if (i < MAX_SLICES_NAMED && leans_by_itself(leaning->pdata[i], leaning->pdata[0], direction))
            i++;
        else
            g_ptr_array_remove_index(leaning, i);
    }
    return leaning;
}

/* The slice that holds most of the changes in that direction, and the furthest above its fair share; or NULL. */
static const Slice *find_cluster(const Group *group, Verdict direction)
{
    const GPtrArray *slices = group->slices;
    const Slice *cluster = NULL;
    double total = group->tally.of[direction], greatest_excess = 0;
    for (unsigned i = 0; i < slices->len; i++) {
        const Slice *slice = slices->pdata[i];
        double count = slice->tally.of[direction], fair_share = total * slice->rows->len / group->compared->len;
        if (count >= 3 && count > total / 2 && count >= 1.75 * fair_share && count - fair_share > greatest_excess) {
            greatest_excess = count - fair_share;
            cluster = slice;
        }
    }
    return cluster;
}

static bool holds_cluster(const Slice *slice, const Slice *cluster, Verdict direction)
{
    for (unsigned i = 0; i < cluster->rows->len; i++) {
        const Row *row = cluster->rows->pdata[i];
        if (row->verdict == direction && !is_in(row, slice))
            return false;
    }
    return true;
}

static SweepFinding find_changes(const Group *group, Verdict direction)
{
    SweepFinding finding = { find_leaning(group->slices, direction), find_cluster(group, direction),
                             g_ptr_array_new() };
    if (g_ptr_array_find(finding.leaning, finding.cluster, NULL))
        finding.cluster = NULL;
    for (unsigned i = 0; finding.cluster && i < group->slices->len && finding.around->len < MAX_SHARED_PARAMS; i++)
        if (holds_cluster(group->slices->pdata[i], finding.cluster, direction))
            g_ptr_array_add(finding.around, group->slices->pdata[i]);
    return finding;
}

void sweep_analyse(Group *group)
{
    group->slices = g_ptr_array_new_with_free_func(slice_free);
    g_autoptr(GPtrArray) keys = rows_param_keys(group->compared, MAX_PARAMETERS);
    for (unsigned i = 0; i < keys->len && !group->too_little_data; i++)
        add_slices(group->slices, group->compared, keys->pdata[i]);
    for (unsigned i = 0; i < group->slices->len; i++) {
        Slice *slice = group->slices->pdata[i];
        slice->geomean = geomean_to_show(slice->rows);
        slice->tally = tally_of(slice->rows);
    }
    group->regressions = find_changes(group, VERDICT_REGRESSED);
    group->improvements = find_changes(group, VERDICT_IMPROVED);
}
