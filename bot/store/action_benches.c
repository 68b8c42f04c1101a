#include "bot/store/action_benches.h"

#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/gbench_aggregates.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/go_procs.h"
#include "report/util/error.h"
#include "report/util/match.h"
#include "report/util/text.h"

/* One entry, on its way to being a result. */
typedef struct {
    char *name;
    char *group;
    char *unit;
    Params *params;
    char *metric; /* NULL for the main figure */
    double value;
    bool has_value; /* a number, or null */
    const char *range;
    const char *extra; /* never NULL */
    bool dropped;
} Bench;

static void bench_clear(void *pointer)
{
    Bench *bench = pointer;
    g_free(bench->name);
    g_free(bench->group);
    g_free(bench->unit);
    params_unref(bench->params);
    g_free(bench->metric);
}

static Bench *bench_at(const GArray *benches, unsigned index)
{
    return &g_array_index(benches, Bench, index);
}

/* A set of copies. */
static GHashTable *names_of(const GArray *benches)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < benches->len; i++)
        g_hash_table_add(names, g_strdup(bench_at(benches, i)->name));
    return names;
}

/* Aggregates are listed like benchmarks. Beside the repetitions they add nothing; without those, the median stands in.
 * Complexity rows have no value, and a benchmark that failed or was skipped has no iterations. */
static void adapt_googlecpp(GArray *benches)
{
    static const char prefix[] = "iterations: ";
    g_autoptr(GArray) rows = gbench_names_new();
    for (unsigned i = 0; i < benches->len; i++) {
        const Bench *bench = bench_at(benches, i);
        gbench_names_add(rows, bench->name,
                         g_str_has_prefix(bench->extra, prefix) ? number_english(bench->extra + strlen(prefix)) : NAN);
    }
    gbench_names_find_aggregates(rows);

    g_autoptr(GHashTable) names = names_of(benches);
    for (unsigned i = 0; i < benches->len; i++) {
        Bench *bench = bench_at(benches, i);
        const GbenchName *row = &g_array_index(rows, GbenchName, i);
        bench->dropped =
            row->iterations == 0 ||
            (!bench->has_value && (g_str_has_suffix(row->name, "_BigO") || g_str_has_suffix(row->name, "_RMS")));
        if (row->stem == 0)
            continue;
        bench->name[row->stem] = '\0';
        bench->dropped |= g_hash_table_contains(names, bench->name) || strcmp(row->name + row->stem, "_median") != 0;
    }
}

/* A line with several figures is listed whole, with the rest of the line as its unit, and then as "NAME - UNIT". */
static void split_go_metric(Bench *bench, GHashTable *names)
{
    bench->unit[strcspn(bench->unit, " \t")] = '\0';
    g_autofree char *suffix = g_strconcat(" - ", bench->unit, NULL);
    if (!g_str_has_suffix(bench->name, suffix))
        return;
    bench->name[strlen(bench->name) - strlen(suffix)] = '\0';
    if (strcmp(bench->unit, "ns/op") == 0)
        bench->dropped = g_hash_table_contains(names, bench->name);
    else
        bench->metric = g_strdup(bench->unit);
}

/* Where a run has several packages, a name is followed by its own. Any "-N" was moved to `extra`, as "N procs". */
static void restore_go_name(Bench *bench)
{
    static Expression with_package = { .source = "^(\\S++) \\((\\S+)\\)$" };
    static Expression procs = { .source = "(?m)^(\\d++) procs$" };
    g_auto(GStrv) parts = expression_match(&with_package, bench->name);
    g_auto(GStrv) number = expression_match(&procs, bench->extra);
    bench->group = parts ? g_strdup(parts[2]) : NULL;
    text_replace(&bench->name,
                 g_strconcat(parts ? parts[1] : bench->name, number ? "-" : NULL, number ? number[1] : NULL, NULL));
}

static void adapt_go(GArray *benches)
{
    g_autoptr(GHashTable) names = names_of(benches);
    g_autoptr(GoProcs) procs = go_procs_new();
    for (unsigned i = 0; i < benches->len; i++) {
        split_go_metric(bench_at(benches, i), names);
        restore_go_name(bench_at(benches, i));
        go_procs_note(procs, bench_at(benches, i)->name, NULL);
    }
    for (unsigned i = 0; i < benches->len; i++) {
        Bench *bench = bench_at(benches, i);
        /* Without "N procs", the action has found no suffix. */
        if (strstr(bench->extra, " procs"))
            bench->name[go_procs_split(procs, bench->name).kept_length] = '\0';
        if (bench->group)
            text_replace(&bench->name, g_strconcat(bench->group, ".", bench->name, NULL));
    }
}

/* The parameters follow the name as " ( JSON )". The mode was not kept, but the unit tells the usual two apart. */
static void adapt_jmh(Bench *bench)
{
    char *opening = g_str_has_suffix(bench->name, "} )") ? strstr(bench->name, " ( {") : NULL;
    g_autofree char *text = opening ? g_strndup(opening + 2, strlen(opening + 2) - 1) : NULL;
    g_autoptr(cJSON) params = text ? json_parse(text, NULL) : NULL;
    if (params)
        *opening = '\0';
    document_read_params(params, &bench->params);
    params_set(&bench->params, params_get(bench->params, "mode") ? "jmh.mode" : "mode",
               unit_parse(bench->unit).is_rate ? "thrpt" : "avgt");
}

/* The action turned each time into a rate, but left its deviation in seconds. */
static void adapt_pytest(Bench *bench)
{
    if (strcmp(bench->unit, "iter/sec") != 0)
        return;
    bench->value = 1 / bench->value;
    text_replace(&bench->unit, g_strdup("s"));
}

/* Of "5.041ms", the action takes "5ms" for the unit. */
static void adapt_luau(Bench *bench)
{
    text_replace(&bench->unit, g_strdup(bench->unit + strspn(bench->unit, "0123456789")));
}

/* What it means that a name comes again in one run. */
typedef enum {
    AGAIN_IS_REPEAT,
    AGAIN_IS_OTHER,       /* of another job, mode, VM or test case */
    AGAIN_LATER_IS_OTHER, /* of another package or target, unless it comes at once or all names come again */
} Recurrence;

typedef struct {
    const char *name;
    Better better;
    Recurrence recurrence;
    void (*adapt)(Bench *bench);
    void (*adapt_all)(GArray *benches);
} Tool;

static const Tool *find_tool(const char *name)
{
    static const Tool tools[] = {
        { "googlecpp", .adapt_all = adapt_googlecpp },
        { "go", .recurrence = AGAIN_LATER_IS_OTHER, .adapt_all = adapt_go },
        { "cargo", .recurrence = AGAIN_LATER_IS_OTHER },
        { "jmh", .recurrence = AGAIN_IS_OTHER, .adapt = adapt_jmh },
        { "benchmarkluau", .recurrence = AGAIN_IS_OTHER, .adapt = adapt_luau },
        { "benchmarkdotnet", .recurrence = AGAIN_IS_OTHER },
        { "benchmarkjs", .recurrence = AGAIN_IS_OTHER },
        { "catch2", .recurrence = AGAIN_IS_OTHER },
        { "pytest", .adapt = adapt_pytest },
        { "customBiggerIsBetter", .better = BETTER_HIGHER },
        { "customSmallerIsBetter", .better = BETTER_LOWER },
        { 0 },
    };
    const Tool *tool = tools;
    while (tool->name && g_strcmp0(tool->name, name) != 0)
        tool++;
    return tool;
}

/* For each entry, the how-manieth benchmark of its name it is. NULL when all that come again are repeats. */
static unsigned *number_namesakes(const GArray *benches, Recurrence recurrence)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree unsigned *numbers = g_new0(unsigned, benches->len);
    g_autofree char *previous = NULL;
    unsigned seen_twice = 0;
    for (unsigned i = 0; i < benches->len && recurrence != AGAIN_IS_REPEAT; i++) {
        const Bench *bench = bench_at(benches, i);
        if (bench->dropped)
            continue;
        char *name = result_compose_name(bench->name, bench->params);
        bool is_another = recurrence == AGAIN_IS_OTHER || g_strcmp0(name, previous) != 0;
        numbers[i] = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + is_another;
        seen_twice += is_another && numbers[i] == 2;
        text_replace(&previous, g_strdup(name));
        g_hash_table_insert(counts, name, GUINT_TO_POINTER(numbers[i]));
    }
    bool are_repeats = recurrence != AGAIN_IS_OTHER && seen_twice == g_hash_table_size(counts);
    return are_repeats ? NULL : g_steal_pointer(&numbers);
}

static bool add_bench(ResultSet *results, const Bench *bench, const Tool *tool, unsigned number, GError **error)
{
    if (!bench->has_value)
        return input_error(error, "the 'value' of '%s' in this run is not a number", bench->name);
    g_autofree char *mark = number > 1 ? g_strdup_printf(" #%u", number) : NULL;
    g_autofree char *composed = result_compose_name(bench->name, bench->params);
    g_autofree char *name = g_strconcat(composed, mark, NULL), *family = g_strconcat(bench->name, mark, NULL);
    Reading reading = {
        .name = name,
        .family = family,
        .group = bench->group,
        .params = bench->params,
        .metric = bench->metric,
        .secondary = bench->metric != NULL,
        .unit = bench->unit,
        .better = tool->better,
        .samples = &bench->value,
        .sample_count = 1,
        .spread = bench->range ? number_spread(bench->range, '.', bench->value, bench->unit) : 0,
    };
    return result_set_add(results, &reading, error);
}

static Bench read_bench(const cJSON *json)
{
    const char *unit = json_string(json, "unit"), *extra = json_string(json, "extra");
    const cJSON *value = json_member(json, "value");
    return (Bench){
        .name = g_strdup(json_string(json, "name")),
        .unit = g_strdup(unit ? unit : ""),
        .value = document_number(value),
        .has_value = !isnan(document_number(value)) || cJSON_IsNull(value),
        .range = json_string(json, "range"),
        .extra = extra ? extra : "",
    };
}

ResultSet *action_benches_read(const cJSON *list, const char *tool_name, GError **error)
{
    if (!cJSON_IsArray(list)) {
        input_error(error, "a run has no list of 'benches'");
        return NULL;
    }
    const Tool *tool = find_tool(tool_name);
    g_autoptr(GArray) benches = g_array_new(false, false, sizeof(Bench));
    g_array_set_clear_func(benches, bench_clear);
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        if (!json_string(json, "name")) {
            input_error(error, "a benchmark of this run has no 'name'");
            return NULL;
        }
        Bench bench = read_bench(json);
        if (tool->adapt)
            tool->adapt(&bench);
        g_array_append_val(benches, bench);
    }
    if (tool->adapt_all)
        tool->adapt_all(benches);

    g_autofree unsigned *numbers = number_namesakes(benches, tool->recurrence);
    g_autoptr(ResultSet) results = result_set_new();
    for (unsigned i = 0; i < benches->len; i++)
        if (!bench_at(benches, i)->dropped &&
            !add_bench(results, bench_at(benches, i), tool, numbers ? numbers[i] : 1, error))
            return NULL;
    return g_steal_pointer(&results);
}
