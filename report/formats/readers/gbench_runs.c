#include "report/formats/readers/gbench_runs.h"

#include <math.h>
#include <string.h>

#include "report/formats/gbench_aggregates.h"
#include "report/formats/names.h"
#include "report/stats/summary.h"
#include "report/util/text.h"

typedef enum { AGGREGATE_MEAN, AGGREGATE_MEDIAN, AGGREGATE_STDDEV, KEPT_AGGREGATES } Aggregate;

static const char *const aggregate_names[KEPT_AGGREGATES] = { "mean", "median", "stddev" };

struct GbenchRuns {
    Source *source;
    GHashTable *repeated; /* the names that have repetitions, beside which aggregates add nothing */
    ResultSet *aggregates[KEPT_AGGREGATES];

    GArray *names;   /* GbenchName, for the rows that do not say whether they are aggregates */
    unsigned rows;   /* how many of those have been added */
    bool is_listing; /* rows are only added to `names` */

    /* Of the last row. A benchmark's rows come together, so its name is seldom taken apart twice. */
    char *name;
    char *family;
    Params *params;
    Reading reading;
    ResultSet *target; /* NULL when the row is ignored */
};

/* How a benchmark is run is no parameter of it. */
static void split_name(GbenchRuns *runs)
{
    static const char *const options[] = { "min_time", "min_warmup_time", "iterations", "repeats", NULL };
    g_autoptr(Params) all = NULL;
    g_free(runs->family);
    runs->family = name_split_params(runs->name, ':', &all);
    g_clear_pointer(&runs->params, params_unref);
    for (unsigned i = 0; i < params_count(all); i++)
        if (!g_strv_contains(options, params_at(all, i)->key))
            params_set(&runs->params, params_at(all, i)->key, params_at(all, i)->value);
}

static bool is_current(const GbenchRuns *runs, const char *name, size_t length)
{
    return runs->name && strncmp(runs->name, name, length) == 0 && runs->name[length] == '\0';
}

static void set_name(GbenchRuns *runs, const char *name, size_t length)
{
    if (is_current(runs, name, length))
        return;
    text_replace(&runs->name, g_strndup(name, length));
    split_name(runs);
}

/* "mean", or "" for a repetition. */
static const char *aggregate_by_name(GbenchRuns *runs, const char *name)
{
    size_t stem = runs->rows < runs->names->len ? g_array_index(runs->names, GbenchName, runs->rows).stem : 0;
    runs->rows++;
    return stem > 0 ? name + stem + 1 : "";
}

static ResultSet *choose_target(GbenchRuns *runs, const char *aggregate)
{
    bool is_repeated = g_hash_table_contains(runs->repeated, runs->name);
    if (!*aggregate) {
        if (!is_repeated)
            g_hash_table_add(runs->repeated, g_strdup(runs->name));
        return runs->source->results;
    }
    for (size_t i = 0; i < KEPT_AGGREGATES && !is_repeated; i++)
        if (strcmp(aggregate, aggregate_names[i]) == 0)
            return runs->aggregates[i];
    return NULL;
}

static void add_to_target(GbenchRuns *runs, Reading reading, double value)
{
    Source *source = runs->source;
    g_autoptr(GError) error = NULL;
    reading.samples = &value;
    reading.sample_count = 1;
    if (runs->target == source->results)
        source_add(source, reading);
    else if (!source->error && !result_set_add(runs->target, &reading, &error))
        source_fail_with_code(source, error->code, "%s", error->message);
}

void gbench_add_row(GbenchRuns *runs, const GbenchRow *row)
{
    if (runs->is_listing) {
        if (!row->aggregate)
            gbench_names_add(runs->names, row->name, row->iterations);
        return;
    }
    source_mark_read(runs->source);
    const char *aggregate = row->aggregate ? row->aggregate : aggregate_by_name(runs, row->name);
    size_t length = strlen(row->name), suffix_length = strlen(aggregate) + 1;
    bool has_suffix = *aggregate && length > suffix_length && g_str_has_suffix(row->name, aggregate);
    set_name(runs, row->name, has_suffix ? length - suffix_length : length);
    runs->target = choose_target(runs, aggregate);
    if (!runs->target)
        return;
    runs->reading = (Reading){
        .name = runs->name,
        .family = runs->family,
        .params = runs->params,
        .instance = row->instance,
        .status = row->status,
        .reason = row->reason,
        .unit = row->time_unit,
    };
    Reading real = runs->reading, cpu = reading_for_metric(&runs->reading, METRIC_CPU_TIME, row->time_unit);
    real.label = row->label;
    real.timing.iterations = *aggregate ? 0 : row->iterations;
    real.step = row->real_step;
    cpu.step = row->cpu_step;
    add_to_target(runs, real, row->real_time);
    if (row->status != STATUS_OK)
        runs->target = NULL;
    else if (isfinite(row->cpu_time))
        add_to_target(runs, cpu, row->cpu_time);
}

void gbench_add_counter(GbenchRuns *runs, const char *name, double value, bool is_rate)
{
    if (!runs->target || !isfinite(value))
        return;
    Reading reading = reading_for_metric(&runs->reading, name, unit_parse(name).is_rate ? name : NULL);
    reading.better = is_rate ? BETTER_HIGHER : BETTER_UNSTATED;
    add_to_target(runs, reading, value);
}

static void add_aggregated(GbenchRuns *runs, const Result *centre)
{
    const Result *mean = result_set_find(runs->aggregates[AGGREGATE_MEAN], centre->key);
    const Result *deviation = result_set_find(runs->aggregates[AGGREGATE_STDDEV], centre->key);
    Reading reading = result_as_reading(centre);
    reading.spread = deviation ? result_median(deviation) / result_median(mean ? mean : centre) : 0;
    if (!g_hash_table_contains(runs->repeated, centre->name))
        source_add_later(runs->source, reading);
}

/* Adds the benchmarks of which there were only aggregates. */
static void add_all_aggregated(GbenchRuns *runs)
{
    const ResultSet *medians = runs->aggregates[AGGREGATE_MEDIAN];
    const GPtrArray *means = runs->aggregates[AGGREGATE_MEAN]->results;
    for (unsigned i = 0; i < medians->results->len; i++)
        add_aggregated(runs, g_ptr_array_index(medians->results, i));
    for (unsigned i = 0; i < means->len; i++) {
        const Result *mean = g_ptr_array_index(means, i);
        if (!result_set_find(medians, mean->key))
            add_aggregated(runs, mean);
    }
}

/* Whether a row is an aggregate can depend on the rows after it. */
static void list_names(GbenchRuns *runs, GbenchLayout read_rows)
{
    Source *source = runs->source;
    runs->is_listing = true;
    read_rows(source, runs);
    runs->is_listing = false;
    gbench_names_find_aggregates(runs->names);
    /* A fault will be met again, after the rows that show whose text this is. */
    g_clear_error(&source->error);
    source_rewind(source);
}

void gbench_read(Source *source, GbenchLayout read_rows, bool rows_have_types)
{
    GbenchRuns runs = {
        .source = source,
        .repeated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .names = gbench_names_new(),
    };
    for (size_t i = 0; i < KEPT_AGGREGATES; i++)
        runs.aggregates[i] = result_set_new();

    if (!rows_have_types && strstr(source->text, "_mean"))
        list_names(&runs, read_rows);
    read_rows(source, &runs);
    add_all_aggregated(&runs);

    for (size_t i = 0; i < KEPT_AGGREGATES; i++)
        result_set_free(runs.aggregates[i]);
    g_hash_table_unref(runs.repeated);
    g_array_unref(runs.names);
    g_free(runs.name);
    g_free(runs.family);
    params_unref(runs.params);
}
