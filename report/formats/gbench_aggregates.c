#include "report/formats/gbench_aggregates.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { MOST_ITERATIONS = 1000 * 1000 * 1000 };

static void clear_name(void *name)
{
    g_free(((GbenchName *)name)->name);
}

GArray *gbench_names_new(void)
{
    GArray *names = g_array_new(false, false, sizeof(GbenchName));
    g_array_set_clear_func(names, clear_name);
    return names;
}

void gbench_names_add(GArray *names, const char *name, double iterations)
{
    g_array_append_vals(names, &(GbenchName){ g_strdup(name), iterations, 0 }, 1);
}

/* Past either end, a row without a name. */
static const GbenchName *row_at(const GArray *names, long index)
{
    static const GbenchName none = { (char *)"", NAN, 0 };
    return index >= 0 && index < names->len ? &g_array_index(names, GbenchName, index) : &none;
}

/* Whether `row` is called like the first `stem` bytes of `other`, and then `suffix`. */
static bool is_called(const GbenchName *row, const GbenchName *other, size_t stem, const char *suffix)
{
    return strncmp(row->name, other->name, stem) == 0 && strcmp(row->name + stem, suffix) == 0;
}

/* Where other benchmarks are repeated, one that is named like an aggregate is too. */
static bool is_repeated(const GArray *names, long index)
{
    return strcmp(row_at(names, index)->name, row_at(names, index + 1)->name) == 0;
}

/* The stem, if a benchmark's aggregates start here. They follow at least two repetitions. Where those are not shown,
 * the mean, the median and the deviation come together, and have one count of iterations. */
static size_t first_aggregate_stem(const GArray *names, long index)
{
    const GbenchName *row = row_at(names, index), *previous = row_at(names, index - 1);
    const char *suffix = strrchr(row->name, '_');
    size_t stem = suffix ? (size_t)(suffix - row->name) : 0;
    if (stem == 0 || is_repeated(names, index))
        return 0;
    bool is_mean = strcmp(suffix, "_mean") == 0;
    if (is_called(previous, row, stem, ""))
        return (is_mean || strcmp(suffix, "_median") == 0) && is_called(row_at(names, index - 2), row, stem, "") ? stem
                                                                                                                 : 0;
    /* Benchmarks have equal counts too when they are very slow, or reach the library's limit. */
    if (!is_mean || row->iterations == 1 || row->iterations == MOST_ITERATIONS)
        return 0;

    /* Versions before 1.3 have no median. */
    const GbenchName *second = row_at(names, index + 1);
    const GbenchName *deviation = is_called(second, row, stem, "_median") ? row_at(names, index + 2) : second;
    bool counts_differ =
        islessgreater(row->iterations, second->iterations) || islessgreater(row->iterations, deviation->iterations);
    return is_called(deviation, row, stem, "_stddev") && !counts_differ ? stem : 0;
}

/* The user's own statistics have any name, and so has the next benchmark: "sort_max" and "sort_stable". */
static bool continues_aggregates(const GArray *names, long index, const GbenchName *mean)
{
    static const char *const usual[] = { "median", "stddev", "cv", NULL };
    const GbenchName *row = row_at(names, index);
    if (strncmp(row->name, mean->name, mean->stem + 1) != 0 || is_repeated(names, index))
        return false;
    return row->iterations == mean->iterations ||
           (g_strv_contains(usual, row->name + mean->stem + 1) && !islessgreater(row->iterations, mean->iterations));
}

void gbench_names_find_aggregates(GArray *names)
{
    const GbenchName *mean = NULL;
    for (long i = 0; i < names->len; i++) {
        GbenchName *row = &g_array_index(names, GbenchName, i);
        row->stem = first_aggregate_stem(names, i);
        if (row->stem > 0)
            mean = row;
        else if (mean && continues_aggregates(names, i, mean))
            row->stem = mean->stem;
        else
            mean = NULL;
    }
}
