#include "report/render/sweep_text.h"

#include <math.h>

#include "report/compare/summarise.h"
#include "report/render/figures.h"
#include "report/render/labels.h"
#include "report/render/sweep.h"

enum { MAX_SWEEPS = 3, MAX_SLICES_NAMED = 3, MAX_SHARED_PARAMS = 6 };

/* As a logarithm: about 1%. */
static const double SMALLEST_SHIFT = 0.01;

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
    return leans(&(Slice){ .geomean = geomean_of(own), .tally = tally_rows(own) }, direction);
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

static void write_setting(Writer writer, const Slice *slice)
{
    g_autofree char *setting = g_strconcat(slice->key, "=", slice->value, NULL);
    write_name(writer, setting);
}

/* The slice that holds most of the changes in that direction, and the furthest above its fair share; or NULL. */
static const Slice *find_cluster(const Chapter *chapter, Verdict direction)
{
    const GPtrArray *slices = chapter->slices;
    const Slice *cluster = NULL;
    double total = chapter->tally.of[direction], greatest_excess = 0;
    for (unsigned i = 0; i < slices->len; i++) {
        const Slice *slice = slices->pdata[i];
        double count = slice->tally.of[direction], fair_share = total * slice->rows->len / chapter->rows->len;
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

static void write_cluster(Writer writer, const Chapter *chapter, const Slice *cluster, Verdict direction)
{
    const GPtrArray *slices = chapter->slices;
    for (unsigned i = 0, named = 0; i < slices->len && named < MAX_SHARED_PARAMS; i++) {
        if (holds_cluster(slices->pdata[i], cluster, direction)) {
            write_own(writer, named++ ? " " : " at ");
            write_setting(writer, slices->pdata[i]);
        }
    }
    write_format(writer, " (%u of the %u %s)", cluster->tally.of[direction], chapter->tally.of[direction],
                 direction == VERDICT_REGRESSED ? "regressions" : "improvements");
}

static void write_leaning(Writer writer, const GPtrArray *leaning)
{
    for (unsigned i = 0; i < leaning->len; i++) {
        const Slice *slice = leaning->pdata[i];
        write_own(writer, i ? ", " : " for ");
        write_setting(writer, slice);
        write_own(writer, i ? " (" : " (geomean ");
        write_figure(writer, figure_percent(slice->geomean.relative));
        write_own(writer, ")");
    }
}

static void write_direction(Writer writer, const Chapter *chapter, Verdict direction)
{
    g_autoptr(GPtrArray) leaning = find_leaning(chapter->slices, direction);
    const Slice *cluster = find_cluster(chapter, direction);
    if (leaning->len == 0 && !cluster)
        return;

    write_own(writer, writer_is_terminal(writer) ? "  " : "- ");
    write_mark(writer, direction);
    write_format(writer, " %s", rows_direction_word(chapter->rows, direction));
    write_leaning(writer, leaning);
    if (cluster && !g_ptr_array_find(leaning, cluster, NULL)) {
        write_own(writer, leaning->len ? ", and" : "");
        write_cluster(writer, chapter, cluster, direction);
    }
    write_own(writer, "\n");
}

static bool write_sweep(Writer writer, const Outline *outline, const Chapter *chapter)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    write_direction((Writer){ lines, writer.dialect }, chapter, VERDICT_REGRESSED);
    write_direction((Writer){ lines, writer.dialect }, chapter, VERDICT_IMPROVED);
    if (lines->len == 0)
        return false;
    write_chapter_name(writer, outline, chapter);
    write_format(writer, " by parameter:\n%s\n", lines->str);
    return true;
}

void write_sweep_findings(Writer writer, const Outline *outline)
{
    unsigned told = 0;
    for (unsigned i = 0; i < outline->chapters->len && told < MAX_SWEEPS; i++) {
        const Chapter *chapter = outline->chapters->pdata[i];
        if (tally_changes(&chapter->tally) > 0)
            told += write_sweep(writer, outline, chapter);
    }
}
