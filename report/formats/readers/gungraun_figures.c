#include "report/formats/readers/gungraun_figures.h"

#include <math.h>
#include <string.h>

typedef struct {
    char *metric; /* "estimated_cycles", or after any tool but Callgrind's name: "dhat.total_bytes" */
    char *unit;
    double value;
} Figure;

static void clear_figure(void *element)
{
    g_free(((Figure *)element)->metric);
    g_free(((Figure *)element)->unit);
}

GungraunFigures *gungraun_figures_new(void)
{
    GArray *figures = g_array_new(false, false, sizeof(Figure));
    g_array_set_clear_func(figures, clear_figure);
    return figures;
}

static const Figure *find_figure(const GungraunFigures *figures, const char *metric)
{
    for (unsigned i = 0; i < figures->len; i++)
        if (g_str_equal(g_array_index(figures, Figure, i).metric, metric))
            return &g_array_index(figures, Figure, i);
    return NULL;
}

/* "Estimated Cycles" and "EstimatedCycles" both become "estimated_cycles". */
static char *name_metric(const char *label)
{
    static const char *const irregular[][2] = {
        { "Ir", "instructions" }, { "L1hits", "l1_hits" },   { "LLhits", "ll_hits" },
        { "L2 Hits", "ll_hits" }, { "TotalRW", "accesses" }, { "Total read+write", "accesses" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(irregular); i++)
        if (g_str_equal(label, irregular[i][0]))
            return g_strdup(irregular[i][1]);
    GString *name = g_string_new(NULL);
    for (const char *c = label; *c; c++) {
        if (c > label && g_ascii_isupper(*c) && g_ascii_islower(c[-1]))
            g_string_append_c(name, '_');
        g_string_append_c(name, *c == ' ' ? '_' : g_ascii_tolower(*c));
    }
    g_string_replace(name, "t-gmax", "tgmax", 1);
    g_string_replace(name, "t-end", "tend", 1);
    return g_string_free(name, false);
}

bool gungraun_figures_add(GungraunFigures *figures, const char *tool, const char *label, const char *unit, double value)
{
    enum { MOST_FIGURES = 200 };
    g_autofree char *name = name_metric(label), *prefix = g_ascii_strdown(tool, -1);
    g_autofree char *metric = g_str_equal(prefix, "callgrind") ? g_strdup(name) : g_strconcat(prefix, ".", name, NULL);
    if (find_figure(figures, metric))
        return false;
    /* Hit and miss rates follow from the counts, and either direction may be the better. */
    if (!isfinite(value) || g_str_has_suffix(name, "_rate") || figures->len >= MOST_FIGURES)
        return true;
    unit = unit && *unit                            ? unit
           : g_str_has_prefix(name, "instructions") ? "instructions"
           : g_str_has_suffix(name, "bytes")        ? "bytes"
                                                    : "";
    Figure figure = { g_steal_pointer(&metric), g_strdup(unit), value };
    g_array_append_val(figures, figure);
    return true;
}

/* The two layouts list the figures in different orders. */
static const Figure *find_primary(const GungraunFigures *figures)
{
    static const char *const preferred[] = { "instructions",        "cachegrind.instructions",
                                             "perf.instructions/u", "estimated_cycles",
                                             "dhat.total_bytes",    "memcheck.errors",
                                             "helgrind.errors",     "drd.errors" };
    const Figure *primary = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(preferred) && !primary; i++)
        primary = find_figure(figures, preferred[i]);
    return primary || figures->len == 0 ? primary : &g_array_index(figures, Figure, 0);
}

void gungraun_add_benchmark(Source *source, Reading reading, const char *path, const char *id,
                            const GungraunFigures *figures)
{
    g_autofree char *name = g_strconcat(path, id && *id ? "::" : NULL, id, NULL);
    const char *group_end = g_strrstr(path, "::");
    g_autofree char *group = group_end ? g_strndup(path, (size_t)(group_end - path)) : NULL;
    reading.name = name;
    reading.group = group;
    const Figure *primary = find_primary(figures);
    if (primary) {
        reading.unit = *primary->unit ? primary->unit : primary->metric;
    } else if (reading.status == STATUS_OK) {
        reading.status = STATUS_SKIPPED;
        reading.reason = "none of its tools gave a figure";
    }
    source_add_value(source, reading, primary ? primary->value : NAN);
    for (unsigned i = 0; i < figures->len; i++) {
        const Figure *figure = &g_array_index(figures, Figure, i);
        if (figure != primary)
            source_add_metric(source, &reading, figure->metric, figure->unit, figure->value);
    }
}
