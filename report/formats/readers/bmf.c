/* Bencher Metric Format. Version 0 is { benchmark: measures }, version 1 { benchmark: [{ parameters, measures }] }.
 * A measure is an object of figures: in version 0 a value and its bounds, and in version 1 any. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"
#include "report/stats/summary.h"
#include "report/util/match.h"
#include "report/util/text.h"

/* Bencher's own measures. The file has no units. */
static const char *const known_measures[] = { "latency", "throughput", "build-time", "file-size", NULL };
static const char *const known_units[] = { "ns", "ops/s", "s", "bytes", NULL };

/* The figures that can stand for a measure, the best first. */
static const char *const central_figures[] = { "value", "median", "p50", "mean", "average", "avg", NULL };

/* One benchmark with one set of parameters, which version 1 may spread over several entries. */
typedef struct {
    const char *name;
    Params *params;
    cJSON *measures; /* as in the file, but each figure is an array of what the entries gave for it */
} Variant;

typedef struct {
    Source *source;
    GPtrArray *variants;
    GHashTable *by_key;
} Variants;

static void variant_free(void *pointer)
{
    Variant *variant = pointer;
    params_unref(variant->params);
    cJSON_Delete(variant->measures);
    g_free(variant);
}

/* The index of the member's name in `names`, else that of their NULL. */
static size_t rank_of(const cJSON *member, const char *const *names)
{
    size_t rank = 0;
    while (names[rank] && g_ascii_strcasecmp(member->string, names[rank]) != 0)
        rank++;
    return rank;
}

/* The order of the members can change from one launch to the next. */
static bool comes_before(const cJSON *member, const cJSON *other, const char *const *names)
{
    size_t rank = rank_of(member, names), other_rank = rank_of(other, names);
    return rank < other_rank || (rank == other_rank && strcmp(member->string, other->string) < 0);
}

/* Whether it tells how large the measure is, and not how it varies or how often it was taken. */
static bool is_level(const cJSON *figure)
{
    static Expression level = { .source = "(?i)^(?:value|median|mean|average|avg|min|max|p[\\d._]++)$" };
    return g_regex_match(expression_regex(&level), figure->string, 0, NULL);
}

static const cJSON *find_main_figure(const cJSON *measure)
{
    const cJSON *best = NULL, *figure = NULL;
    cJSON_ArrayForEach (figure, measure)
        if (!best ||
            (is_level(figure) == is_level(best) ? comes_before(figure, best, central_figures) : is_level(figure)))
            best = figure;
    return best;
}

static double figure_value(const cJSON *figure)
{
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    document_read_samples(figure, samples);
    return samples->len > 0 ? stats_median((const double *)samples->data, samples->len) : NAN;
}

static double spread_of(const cJSON *measure, double value)
{
    double lower = figure_value(json_member(measure, "lower_value"));
    double upper = figure_value(json_member(measure, "upper_value"));
    const cJSON *deviation = json_member(measure, json_member(measure, "std_dev") ? "std_dev" : "stddev");
    return (lower <= value && value <= upper ? (upper - lower) / 2 : figure_value(deviation)) / fabs(value);
}

static void add_measure(Source *source, Reading reading, const cJSON *measure)
{
    const cJSON *main_figure = find_main_figure(measure), *figure = NULL;
    if (known_units[rank_of(measure, known_measures)])
        reading.unit = known_units[rank_of(measure, known_measures)];
    else if (!reading.unit)
        reading.unit = measure->string;
    /* A further measure needs no figure that stands for it. */
    if (reading.secondary && !(main_figure && (is_level(main_figure) || !measure->child->next)))
        return;
    if (main_figure && measure->child->next && !central_figures[rank_of(main_figure, central_figures)] &&
        !reading.secondary)
        texts_add(source->results->warnings,
                  "the measure '%s' has no 'value', 'median' or 'mean', so its '%s' stands for it", measure->string,
                  main_figure->string);
    reading.spread = spread_of(measure, figure_value(main_figure));
    document_add_samples(source, reading, main_figure, NAN);

    cJSON_ArrayForEach (figure, measure) {
        g_autofree char *metric = g_strconcat(measure->string, ".", figure->string, NULL);
        if (figure != main_figure && is_level(figure))
            document_add_samples(source, reading_for_metric(&reading, metric, reading.unit), figure, NAN);
    }
}

static void add_variant(Source *source, const Variant *variant)
{
    Reading reading = { .family = variant->name, .params = variant->params, .unit = source->settings->unit };
    const cJSON *primary = NULL, *measure = NULL;
    cJSON_ArrayForEach (measure, variant->measures)
        if (!primary || comes_before(measure, primary, known_measures))
            primary = measure;
    if (primary)
        add_measure(source, reading, primary);
    else
        source_add_value(source, reading, NAN);
    cJSON_ArrayForEach (measure, variant->measures)
        if (measure != primary)
            add_measure(source, reading_for_metric(&reading, measure->string, NULL), measure);
}

static Variant *find_variant(Variants *all, const char *name, const cJSON *parameters)
{
    g_autoptr(Params) params = NULL;
    document_read_params(parameters, &params);
    g_autofree char *full_name = result_compose_name(name, params);
    g_autofree char *key = result_key(full_name, name, params, NULL);
    Variant *variant = g_hash_table_lookup(all->by_key, key);
    if (variant)
        return variant;
    variant = g_new(Variant, 1);
    *variant = (Variant){ name, g_steal_pointer(&params), cJSON_CreateObject() };
    g_ptr_array_add(all->variants, variant);
    g_hash_table_insert(all->by_key, g_steal_pointer(&key), variant);
    return variant;
}

static void collect_measure(Source *source, cJSON *measures, const cJSON *measure)
{
    if (!cJSON_IsObject(measure) && !cJSON_IsNull(measure)) {
        source_fail(source, "the measure '%s' must be an object, such as {\"value\": 1}", measure->string);
        return;
    }
    cJSON *figures = cJSON_GetObjectItemCaseSensitive(measures, measure->string);
    figures = figures ? figures : cJSON_AddObjectToObject(measures, measure->string);
    for (const cJSON *figure = measure->child; figure && source_count_item(source); figure = figure->next) {
        double number =
            is_level(figure) ? document_require_number(source, measure, figure->string) : document_number(figure);
        if (isnan(number) && !is_level(figure))
            continue;
        cJSON *given = cJSON_GetObjectItemCaseSensitive(figures, figure->string);
        cJSON_AddItemToArray(given ? given : cJSON_AddArrayToObject(figures, figure->string),
                             cJSON_CreateNumber(number));
    }
}

static void collect_entry(Variants *all, const char *name, const cJSON *parameters, const cJSON *measures)
{
    Variant *variant = find_variant(all, name, parameters);
    for (const cJSON *measure = cJSON_IsObject(measures) ? measures->child : NULL;
         measure && source_count_item(all->source); measure = measure->next)
        collect_measure(all->source, variant->measures, measure);
}

static bool is_bmf(const cJSON *document)
{
    bool has_figure = false;
    const cJSON *benchmark = NULL, *part = NULL;
    cJSON_ArrayForEach (benchmark, document) {
        if (!benchmark->string || !(benchmark->type & (cJSON_Object | cJSON_Array)))
            return false;
        has_figure |= json_member(benchmark->child, cJSON_IsArray(benchmark) ? "measures" : "value") != NULL;
        /* Other programs' JSON also has a "value" at this depth, but beside plain members. */
        cJSON_ArrayForEach (part, benchmark)
            if (!cJSON_IsObject(part) && !cJSON_IsNull(part))
                return false;
    }
    return has_figure;
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    if (!is_bmf(document))
        return;
    g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func(variant_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Variants all = { source, variants, by_key };
    const cJSON *benchmark = NULL, *entry = NULL;
    cJSON_ArrayForEach (benchmark, document) {
        if (cJSON_IsObject(benchmark)) {
            collect_entry(&all, benchmark->string, NULL, benchmark);
        } else {
            cJSON_ArrayForEach (entry, benchmark)
                collect_entry(&all, benchmark->string, json_member(entry, "parameters"),
                              json_member(entry, "measures"));
        }
    }
    for (unsigned i = 0; i < variants->len; i++)
        add_variant(source, variants->pdata[i]);
}

static void read_bmf(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader bmf_reader = { .read = read_bmf, .marks = { "\"value\"", "\"measures\"" } };
