#include "report/render/markdown/groups.h"

#include "report/render/labels.h"
#include "report/render/markdown/blocks.h"
#include "report/render/markdown/chart.h"
#include "report/render/markdown/variants.h"

enum {
    FIRST_ROWS = 20, /* that each group gets before any gets more */
    MAX_CHARTS = 50, /* a browser loads each in a frame of its own */
    MAX_LISTED = 12, /* with more groups than this, some go into one outer fold */
    OUTER_FOLD_BYTES = 128,
};

typedef struct {
    const Group *group;
    GString *opening; /* up to the chart */
    GString *chart;
    GString *table; /* to the end of the fold */
    unsigned rows_shown;
} Fold;

static void fold_free(void *pointer)
{
    Fold *fold = pointer;
    g_string_free(fold->opening, true);
    g_string_free(fold->chart, true);
    g_string_free(fold->table, true);
    g_free(fold);
}

static bool is_quiet(const Fold *fold)
{
    return fold->group->tally.flagged == 0;
}

static void append_opening(GString *out, const Outline *outline, const Group *group)
{
    Writer title = fold_start(out);
    if (group->tally.flagged > 0) {
        write_mark(title, group->tally.of[VERDICT_REGRESSED] ? VERDICT_REGRESSED : VERDICT_IMPROVED);
        write_own(title, " ");
    }
    if (group->rows) {
        write_group_title(title, outline, group);
    } else {
        write_format(title, "%u benchmarks that are each a group of their own", group->compared->len);
        append_changes(out, group->compared, &group->tally);
    }
    fold_body(out);
    if (group->rows) {
        append_variants(out, group);
        append_slices(out, group->slices);
    }
}

static void fill_table(Fold *fold, const Outline *outline, unsigned max_rows, Budget *budget)
{
    const Group *group = fold->group;
    if (budget->spent || fold->rows_shown == group->compared->len)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned shown =
        append_table(text, outline, group->compared, group->name, max_rows, budget->room + fold->table->len);
    fold_end(text);
    if (shown > fold->rows_shown && budget_put(budget, fold->table, text))
        fold->rows_shown = shown;
    budget->spent |= shown < MIN(max_rows, group->compared->len);
}

/* Adds to `folds` only one that has room for some of its table. */
static void add_fold(GPtrArray *folds, const Outline *outline, const Group *group, Budget *budget)
{
    Fold *fold = g_new(Fold, 1);
    *fold = (Fold){ group, g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), 0 };
    g_autoptr(GString) opening = g_string_new(NULL);
    append_opening(opening, outline, group);
    budget_put(budget, fold->opening, opening);
    fill_table(fold, outline, FIRST_ROWS, budget);
    if (fold->rows_shown > 0)
        g_ptr_array_add(folds, fold);
    else
        fold_free(fold);
}

static void fill_charts(const GPtrArray *folds, const Outline *outline, bool quiet, Budget *budget, Omissions *omitted)
{
    for (unsigned i = 0; i < folds->len; i++) {
        Fold *fold = folds->pdata[i];
        if (is_quiet(fold) != quiet)
            continue;
        g_autoptr(GString) chart = g_string_new(NULL);
        bool allowed = i < MAX_CHARTS && !budget->spent;
        if (allowed)
            append_chart(chart, outline, fold->group);
        omitted->charts += !allowed || !budget_put(budget, fold->chart, chart);
    }
}

/* Groups of one benchmark share `singles`, which has no `rows`, and stands where the first of them stood. */
static GPtrArray *gather_singles(const GPtrArray *all, Group *singles)
{
    unsigned count = 0;
    for (unsigned i = 0; i < all->len; i++)
        count += ((const Group *)all->pdata[i])->compared->len == 1;
    GPtrArray *groups = g_ptr_array_new();
    for (unsigned i = 0; i < all->len; i++) {
        Group *group = all->pdata[i];
        if (count < 2 || group->compared->len > 1) {
            g_ptr_array_add(groups, group);
            continue;
        }
        if (singles->compared->len == 0)
            g_ptr_array_add(groups, singles);
        const Row *row = group->compared->pdata[0];
        g_ptr_array_add(singles->compared, (Row *)row);
        singles->tally.of[row->verdict]++;
        singles->tally.flagged += group->tally.flagged;
    }
    return groups;
}

static GPtrArray *fill_folds(const GPtrArray *groups, const Outline *outline, Budget *budget, Omissions *omitted)
{
    GPtrArray *folds = g_ptr_array_new_with_free_func(fold_free);
    unsigned next = 0;
    while (next < groups->len && !budget->spent && ((Group *)groups->pdata[next])->tally.flagged > 0)
        add_fold(folds, outline, groups->pdata[next++], budget);
    fill_charts(folds, outline, false, budget, omitted);
    while (next < groups->len && !budget->spent)
        add_fold(folds, outline, groups->pdata[next++], budget);
    for (unsigned i = 0; i < folds->len; i++)
        fill_table(folds->pdata[i], outline, G_MAXUINT, budget);
    fill_charts(folds, outline, true, budget, omitted);
    return folds;
}

/* How many folds stay outside the outer one: all of a few, else those of the first groups with changes. */
static unsigned count_listed(const GPtrArray *folds)
{
    if (folds->len <= MAX_LISTED)
        return folds->len;
    unsigned listed = 0;
    while (listed < MAX_LISTED - 2 && !is_quiet(folds->pdata[listed]))
        listed++;
    return listed;
}

static void start_outer_fold(GString *out, const GPtrArray *folds, unsigned first)
{
    Writer title = fold_start(out);
    if (is_quiet(folds->pdata[first]))
        write_format(title, "%u groups with no change found", folds->len - first);
    else
        write_format(title, "%u more groups", folds->len - first);
    fold_body(out);
}

void append_groups(GString *out, const Outline *outline, Budget *budget, Omissions *omitted)
{
    g_autoptr(GPtrArray) single_rows = g_ptr_array_new();
    Group singles = { .name = (char *)"", .compared = single_rows };
    g_autoptr(GPtrArray) groups = gather_singles(outline->groups, &singles);
    if (groups->len > MAX_LISTED)
        budget->room -= MIN(budget->room, OUTER_FOLD_BYTES);
    g_autoptr(GPtrArray) folds = fill_folds(groups, outline, budget, omitted);
    omitted->groups = groups->len - folds->len;

    unsigned listed = count_listed(folds);
    for (unsigned i = 0; i < folds->len; i++) {
        const Fold *fold = folds->pdata[i];
        if (i == listed)
            start_outer_fold(out, folds, i);
        g_string_append_printf(out, "%s%s%s", fold->opening->str, fold->chart->str, fold->table->str);
        omitted->rows += fold->group->compared->len - fold->rows_shown;
    }
    if (listed < folds->len)
        fold_end(out);
}
