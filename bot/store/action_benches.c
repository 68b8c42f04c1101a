#include "bot/store/action_benches.h"

#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/numbers.h"
#include "report/util/error.h"

/* One entry, on its way to being a result. */
typedef struct {
    char *name;
    char *unit;
    Params *params;
    char *metric; /* NULL for the main figure */
    double value;
    const char *range;
    bool dropped;
} Bench;

static void bench_clear(Bench *bench)
{
    g_free(bench->name);
    g_free(bench->unit);
    params_unref(bench->params);
    g_free(bench->metric);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

/* Aggregates are listed like benchmarks. Beside the repetitions they add nothing; without those, the median stands in.
 */
static void adapt_googlecpp(Bench *bench, GHashTable *names)
{
    static const char *const aggregates[] = { "_mean", "_median", "_stddev", "_cv", NULL };
    char *suffix = strrchr(bench->name, '_');
    if (!suffix || !g_strv_contains(aggregates, suffix))
        return;
    g_autofree char *stem = g_strndup(bench->name, (size_t)(suffix - bench->name));
    g_autofree char *deviation = g_strconcat(stem, "_stddev", NULL);
    if (!g_hash_table_contains(names, deviation))
        return;
    bench->dropped = g_hash_table_contains(names, stem) || strcmp(suffix, "_median") != 0;
    *suffix = '\0';
}

/* A line with several figures is listed whole, with the rest of the line as its unit, and then as "NAME - UNIT". */
static void adapt_go(Bench *bench, GHashTable *names)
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

/* The parameters follow the name as " ( JSON )". The mode was not kept, but the unit tells the usual two apart. */
static void adapt_jmh(Bench *bench, G_GNUC_UNUSED GHashTable *names)
{
    char *opening = g_str_has_suffix(bench->name, "} )") ? strstr(bench->name, " ( {") : NULL;
    g_autofree char *text = opening ? g_strndup(opening + 2, strlen(opening + 2) - 1) : NULL;
    g_autoptr(cJSON) params = text ? json_parse(text, NULL) : NULL;
    if (params)
        *opening = '\0';
    document_read_params(params, &bench->params);
    params_set(&bench->params, "mode", unit_parse(bench->unit).is_rate ? "thrpt" : "avgt");
}

/* The action turned each time into a rate, but left its deviation in seconds. */
static void adapt_pytest(Bench *bench, G_GNUC_UNUSED GHashTable *names)
{
    if (strcmp(bench->unit, "iter/sec") != 0)
        return;
    bench->value = 1 / bench->value;
    g_free(bench->unit);
    bench->unit = g_strdup("s");
}

typedef struct {
    const char *name;
    Better better;
    void (*adapt)(Bench *bench, GHashTable *names); /* `names` are those of all the run's entries */
} Tool;

static const Tool *find_tool(const char *name)
{
    static const Tool tools[] = {
        { "googlecpp", .adapt = adapt_googlecpp },
        { "go", .adapt = adapt_go },
        { "jmh", .adapt = adapt_jmh },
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

static bool add_bench(ResultSet *results, const cJSON *json, const Tool *tool, GHashTable *names, GError **error)
{
    const char *unit = json_string(json, "unit");
    const cJSON *value = json_member(json, "value");
    g_auto(Bench) bench = {
        .name = g_strdup(json_string(json, "name")),
        .unit = g_strdup(unit ? unit : ""),
        .value = document_number(value),
        .range = json_string(json, "range"),
    };
    if (!bench.name)
        return input_error(error, "a benchmark of this run has no 'name'");
    if (isnan(bench.value) && !cJSON_IsNull(value))
        return input_error(error, "the 'value' of '%s' in this run is not a number", bench.name);
    if (tool->adapt)
        tool->adapt(&bench, names);
    Reading reading = {
        .family = bench.name,
        .params = bench.params,
        .metric = bench.metric,
        .secondary = bench.metric != NULL,
        .unit = bench.unit,
        .better = tool->better,
        .samples = &bench.value,
        .sample_count = 1,
        .spread = bench.range ? number_spread(bench.range, '.', bench.value, bench.unit) : 0,
    };
    return bench.dropped || result_set_add(results, &reading, error);
}

ResultSet *action_benches_read(const cJSON *benches, const char *tool, GError **error)
{
    if (!cJSON_IsArray(benches)) {
        input_error(error, "a run has no list of 'benches'");
        return NULL;
    }
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *bench = NULL;
    cJSON_ArrayForEach (bench, benches)
        if (json_string(bench, "name"))
            g_hash_table_add(names, (char *)json_string(bench, "name"));

    g_autoptr(ResultSet) results = result_set_new();
    cJSON_ArrayForEach (bench, benches)
        if (!add_bench(results, bench, find_tool(tool), names, error))
            return NULL;
    return g_steal_pointer(&results);
}
