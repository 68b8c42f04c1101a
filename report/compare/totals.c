#include "report/compare/totals.h"

#include <math.h>

static bool enters_geomean(const Row *row, FigureKind kind)
{
    return row->primary && !row->watched && !row->layout && (kind == FIGURE_KINDS || row->kind == kind) &&
           row->relative > 0 && isfinite(row->relative);
}

/* Half the width of the row's interval, in logarithms. */
static double margin_of(const Row *row)
{
    return (log1p(row->high) - log1p(row->low)) / 2;
}

/* Spreads the row's margin over the rounds that pulled its estimate up or down, so that the squares of the shares add
 * up to the margin's. As in the estimate, a wild round pulls little harder than a bad one. */
static void add_round_shares(const Row *row, GArray *totals)
{
    unsigned rounds = MIN(row->base.values->len, row->head.values->len);
    double margin = margin_of(row), reach = margin * sqrt(rounds), squares = 0;
    g_autofree double *pulls = g_new(double, rounds);
    for (unsigned i = 0; i < rounds; i++) {
        double ratio = g_array_index(row->head.values, double, i) / g_array_index(row->base.values, double, i);
        double residual = log(ratio) - log1p(row->change);
        pulls[i] = isfinite(residual) && residual != 0 ? residual / hypot(residual, reach) : 0;
        squares += pulls[i] * pulls[i];
    }
    if (totals->len < rounds)
        g_array_set_size(totals, rounds);
    for (unsigned i = 0; i < rounds && squares > 0; i++)
        g_array_index(totals, double, i) += (row->better == BETTER_HIGHER ? 1 : -1) * margin * pulls[i] / sqrt(squares);
}

static unsigned hash_suite(const void *pointer)
{
    const Row *row = pointer;
    return (row->suite ? g_str_hash(row->suite) : 0) + (row->platform ? g_str_hash(row->platform) : 0);
}

static gboolean in_same_suite(const void *a, const void *b)
{
    const Row *x = a, *y = b;
    return g_strcmp0(x->suite, y->suite) == 0 && g_strcmp0(x->platform, y->platform) == 0;
}

/* The margin of the sum of the logarithms of the rows that have one. Benchmarks of one launch move together, so their
 * errors are added round by round, and only whole rounds count as independent. Rows without rounds are taken to move as
 * one. */
static double margin_of_sum(const GPtrArray *rows, FigureKind kind)
{
    g_autoptr(GHashTable) suites =
        g_hash_table_new_full(hash_suite, in_same_suite, NULL, (GDestroyNotify)g_array_unref);
    double unpaired = 0, squares = 0;
    for (unsigned i = 0; i < rows->len; i++) {
        Row *row = rows->pdata[i];
        if (!enters_geomean(row, kind) || !isfinite(margin_of(row)))
            continue;
        if (row->evidence != EVIDENCE_PAIRED) {
            unpaired += margin_of(row);
            continue;
        }
        if (!g_hash_table_contains(suites, row))
            g_hash_table_insert(suites, row, g_array_new(false, true, sizeof(double)));
        add_round_shares(row, g_hash_table_lookup(suites, row));
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, suites);
    for (void *value = NULL; g_hash_table_iter_next(&each, NULL, &value);) {
        const GArray *totals = value;
        for (unsigned i = 0; i < totals->len; i++)
            squares += pow(g_array_index(totals, double, i), 2);
    }
    return sqrt(squares + unpaired * unpaired);
}

Geomean geomean_of(const GPtrArray *rows, FigureKind kind)
{
    double sum = 0;
    unsigned count = 0, with_margin = 0;
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (enters_geomean(row, kind)) {
            sum += log(row->relative);
            count++;
            with_margin += isfinite(margin_of(row)) != 0;
        }
    }
    if (count == 0)
        return (Geomean){ NAN, NAN, NAN, 0, kind };
    /* A minority of bare numbers is taken to be as uncertain as the rest. */
    double mean = sum / count, margin = 2 * with_margin > count ? margin_of_sum(rows, kind) / with_margin : NAN;
    return (Geomean){ exp(mean), exp(mean - margin), exp(mean + margin), count, kind };
}

Geomean geomean_to_show(const GPtrArray *rows)
{
    Geomean geomean = geomean_of(rows, FIGURE_SPEED);
    for (FigureKind kind = FIGURE_SPEED + 1; kind < FIGURE_KINDS && geomean.count == 0; kind++)
        geomean = geomean_of(rows, kind);
    return geomean;
}

Tally tally_of(const GPtrArray *rows)
{
    Tally tally = { 0 };
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (!row->primary)
            continue;
        tally.of[row->verdict]++;
        tally.total++;
        tally.compared += row_is_compared(row);
        tally.flagged += row_is_flagged(row);
        tally.certainties[row->certainty]++;
        tally.accepted += row->accepted.by != NULL;
        tally.crossed_limits += row->limit_state == LIMIT_CROSSED;
        tally.layout += row->layout;
        tally.newly_failing += row_is_newly_failing(row);
    }
    return tally;
}
