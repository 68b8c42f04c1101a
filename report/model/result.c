#include "report/model/result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/util/error.h"
#include "report/util/limits.h"
#include "report/util/text.h"

const char *const status_names[] = { "ok", "skipped", "failed", NULL };

void result_free(void *pointer)
{
    Result *result = pointer;
    g_free(result->key);
    g_free(result->name);
    g_free(result->family);
    g_free(result->group);
    g_free(result->selector);
    g_free(result->alias);
    g_free(result->version);
    g_free(result->former_name);
    g_free(result->label);
    params_unref(result->params);
    g_free(result->metric);
    g_free(result->reason);
    g_free(result->unit);
    g_array_unref(result->samples);
    g_free(result);
}

ResultSet *result_set_new(void)
{
    ResultSet *set = g_new0(ResultSet, 1);
    set->results = g_ptr_array_new_with_free_func(result_free);
    set->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    set->warnings = g_ptr_array_new_with_free_func(g_free);
    set->duplicates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return set;
}

ResultSet *result_set_new_like(const ResultSet *other)
{
    ResultSet *set = result_set_new();
    texts_add_all(set->warnings, other->warnings);
    set->harness = other->harness;
    set->device = g_strdup(other->device);
    set->processor = g_strdup(other->processor);
    set->exit_status = other->exit_status;
    set->ran_to_end = other->ran_to_end;
    set->is_partial = other->is_partial;
    return set;
}

void result_set_free(ResultSet *set)
{
    if (!set)
        return;
    g_ptr_array_unref(set->results);
    g_hash_table_unref(set->by_key);
    g_ptr_array_unref(set->warnings);
    g_hash_table_unref(set->duplicates);
    g_free(set->device);
    g_free(set->processor);
    g_free(set);
}

static char *compose_name(const char *family, const Param *params, unsigned count)
{
    GString *name = g_string_new(family);
    for (unsigned i = 0; i < count; i++)
        g_string_append_printf(name, "/%s=%s", params[i].key, params[i].value);
    return g_string_free(name, false);
}

char *result_compose_name(const char *family, const Params *params)
{
    return params ? compose_name(family, params_at(params, 0), params_count(params)) : g_strdup(family);
}

char *name_without_number(const char *name, unsigned *number)
{
    const char *mark = g_strrstr(name, " #");
    guint64 value = 1;
    if (!mark || !g_ascii_string_to_unsigned(mark + 2, 10, 2, G_MAXUINT, &value, NULL))
        mark = name + strlen(name);
    if (number)
        *number = (unsigned)value;
    return g_strndup(name, (size_t)(mark - name));
}

static int compare_param_keys(const void *a, const void *b)
{
    return strcmp(((const Param *)a)->key, ((const Param *)b)->key);
}

char *result_key(const char *name, const char *family, const Params *params, const char *metric)
{
    unsigned count = params_count(params);
    g_autofree char *composed = count > 1 ? result_compose_name(family, params) : NULL;
    g_autofree char *ordered = NULL;
    if (g_strcmp0(composed, name) == 0) {
        g_autofree Param *sorted = g_memdup2(params_at(params, 0), count * sizeof(Param));
        qsort(sorted, count, sizeof(Param), compare_param_keys);
        name = ordered = compose_name(family, sorted, count);
    }
    /* 0xff is in no valid UTF-8, so no name can pose as another's metric. */
    return g_strconcat(name, "\xff", metric, NULL);
}

char *result_benchmark_key(const Result *result)
{
    return result_key(result->name, result->family, result->params, NULL);
}

Result *result_new(char *key, const Reading *reading)
{
    Result *result = g_new(Result, 1);
    *result = (Result){
        .key = key,
        .name = g_strdup(reading->name),
        .family = g_strdup(reading->family),
        .group = g_strdup(reading->group),
        .selector = g_strdup(reading->selector),
        .alias = g_strdup(reading->alias),
        .version = g_strdup(reading->version),
        .former_name = g_strdup(reading->former_name),
        .label = reading->label && *reading->label ? g_strdup(reading->label) : NULL,
        .params = params_ref(reading->params),
        .metric = g_strdup(reading->metric),
        .primary = !reading->secondary,
        .status = STATUS_SKIPPED,
        .samples = g_array_new(false, false, sizeof(double)),
    };
    return result;
}

static void adopt_unit(Result *result, const Reading *reading)
{
    const char *spelling = reading->unit ? reading->unit : "";
    Unit unit = unit_parse(spelling);
    g_free(result->unit);
    result->unit = g_strdup(unit.quantity == QUANTITY_TIME ? "ns" : spelling);
    result->better = reading->better != BETTER_UNSTATED ? reading->better : unit_better(spelling);
    result->role = reading->role != ROLE_UNSTATED ? reading->role : role_by_convention(reading->metric, spelling);
}

static void set_status(Result *result, ResultStatus status, const char *reason)
{
    result->status = status;
    g_free(result->reason);
    result->reason = reason && *reason ? g_strdup(reason) : NULL;
}

static void add_timing(Timing *timing, const Reading *reading)
{
    const Timing *more = &reading->timing;
    timing->gives_only_mean |= more->gives_only_mean;
    timing->on_device |= more->on_device;
    timing->on_one_cpu |= more->on_one_cpu;
    timing->iterations += more->iterations > 0 ? more->iterations : 0;
    timing->samples += more->samples > 0 ? more->samples : (double)reading->sample_count;
    if (more->sample_ns > 0 && (timing->sample_ns == 0 || more->sample_ns < timing->sample_ns))
        timing->sample_ns = more->sample_ns;
}

static bool add_samples(Result *result, const Reading *reading, GError **error)
{
    const char *unit = reading->unit ? reading->unit : "";
    double factor = unit_factor(unit, result->unit);
    if (isnan(factor))
        return input_error(error, "'%s' is given in both '%s' and '%s'; give each its own name or metric", result->name,
                           result->unit, unit);
    result->mean = result->samples->len == 0 && reading->mean > 0 ? reading->mean * factor : 0;
    for (size_t i = 0; i < reading->sample_count; i++) {
        double sample = reading->samples[i] * factor;
        if (isfinite(sample))
            g_array_append_val(result->samples, sample);
    }
    add_timing(&result->timing, reading);
    if (isfinite(reading->step * factor))
        result->step = fmax(result->step, reading->step * factor);
    if (isfinite(reading->spread))
        result->spread = fmax(result->spread, reading->spread);
    if (result->samples->len > 0)
        set_status(result, STATUS_OK, NULL);
    else if (!result->reason)
        set_status(result, STATUS_SKIPPED, "its value is not a number");
    return true;
}

static bool merge(Result *result, const Reading *reading, GError **error)
{
    if (result->status == STATUS_FAILED)
        return true;
    if (result->status != STATUS_OK)
        adopt_unit(result, reading);
    if (reading->status == STATUS_OK)
        return add_samples(result, reading, error);
    if (reading->status == STATUS_FAILED || result->status != STATUS_OK) {
        g_array_set_size(result->samples, 0);
        set_status(result, reading->status, reading->reason);
        result->failures = reading->failures;
        result->launches = reading->launches;
    }
    return true;
}

static size_t length_of(const char *text)
{
    return text ? strlen(text) : 0;
}

/* Roughly the memory that the strings of a new result take. */
static size_t text_cost(const char *key, const Reading *reading)
{
    enum { PARAM_OVERHEAD = 80 };
    size_t cost = 3 * strlen(key) + length_of(reading->group) + length_of(reading->reason) + length_of(reading->unit) +
                  length_of(reading->selector) + length_of(reading->alias) + length_of(reading->version) +
                  length_of(reading->label);
    for (unsigned i = 0; i < params_count(reading->params); i++)
        cost += PARAM_OVERHEAD + strlen(params_at(reading->params, i)->value);
    return cost;
}

static bool within_limits(const ResultSet *set, GError **error)
{
    if (set->results->len > LIMIT_RESULTS)
        return limit_error(error, "there are more results than the limit of %d; split the suite", LIMIT_RESULTS);
    if (set->sample_count > LIMIT_SAMPLES)
        return limit_error(error, "there are more samples than the limit of %d; keep fewer", LIMIT_SAMPLES);
    if (set->text_bytes > (size_t)LIMIT_RESULT_TEXT_MIB << 20)
        return limit_error(error, "the names and parameters are over the limit of %d MiB; split the suite",
                           LIMIT_RESULT_TEXT_MIB);
    return true;
}

static bool add_named(ResultSet *set, const Reading *reading, GError **error)
{
    g_autofree char *key = result_key(reading->name, reading->family, reading->params, reading->metric);
    Result *result = result_set_find(set, key);
    if (!result) {
        set->text_bytes += text_cost(key, reading);
        result = result_new(g_steal_pointer(&key), reading);
        g_ptr_array_add(set->results, result);
        g_hash_table_insert(set->by_key, result->key, result);
    }
    set->sample_count += reading->sample_count;
    return merge(result, reading, error) && within_limits(set, error);
}

/* 1 for the first instance seen under a name, 2 for the next. The table also holds each name's count. */
static unsigned duplicate_number(ResultSet *set, const char *name, const char *instance)
{
    g_autofree char *key = g_strconcat(name, "\xff", instance, NULL);
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(set->duplicates, key));
    if (number == 0) {
        number = GPOINTER_TO_UINT(g_hash_table_lookup(set->duplicates, name)) + 1;
        set->text_bytes += strlen(key) + strlen(name);
        g_hash_table_insert(set->duplicates, g_strdup(name), GUINT_TO_POINTER(number));
        g_hash_table_insert(set->duplicates, g_steal_pointer(&key), GUINT_TO_POINTER(number));
    }
    return number;
}

static bool add_duplicate(ResultSet *set, Reading reading, unsigned number, GError **error)
{
    enum { MOST_WARNINGS = 3 };
    g_autofree char *name = g_strdup_printf("%s #%u", reading.name, number);
    g_autofree char *family = g_strdup_printf("%s #%u", reading.family, number);

    if (set->warnings->len < MOST_WARNINGS)
        texts_add(set->warnings,
                  "several benchmarks are called '%s', and are numbered in their order; give each its own name",
                  reading.name);
    reading.selector = reading.selector ? reading.selector : reading.name;
    reading.name = name;
    reading.family = family;
    return add_named(set, &reading, error);
}

bool result_set_add(ResultSet *set, const Reading *reading, GError **error)
{
    g_autofree char *composed = reading->name ? NULL : result_compose_name(reading->family, reading->params);
    Reading named = *reading;
    named.name = reading->name ? reading->name : composed;
    named.family = reading->family ? reading->family : named.name;
    if (length_of(named.name) == 0 || (composed && length_of(named.family) == 0))
        return input_error(error, "a benchmark has an empty name");
    if (params_count(named.params) > LIMIT_PARAMS)
        return limit_error(error, "a benchmark has more parameters than the limit of %d", LIMIT_PARAMS);
    if (MAX(strlen(named.name), strlen(named.family)) + length_of(named.metric) > LIMIT_NAME_BYTES)
        return limit_error(error, "a benchmark's name is over the limit of %d bytes", LIMIT_NAME_BYTES);

    unsigned number = named.instance ? duplicate_number(set, named.name, named.instance) : 1;
    return number > 1 ? add_duplicate(set, named, number, error) : add_named(set, &named, error);
}

Result *result_set_find(const ResultSet *set, const char *key)
{
    return g_hash_table_lookup(set->by_key, key);
}

Reading result_as_reading(const Result *result)
{
    return (Reading){
        .name = result->name,
        .family = result->family,
        .group = result->group,
        .selector = result->selector,
        .alias = result->alias,
        .version = result->version,
        .former_name = result->former_name,
        .label = result->label,
        .params = result->params,
        .metric = result->metric,
        .secondary = !result->primary,
        .status = result->status,
        .reason = result->reason,
        .unit = result->unit,
        .better = result->better,
        .role = result->role,
        .samples = (const double *)result->samples->data,
        .sample_count = result->samples->len,
        .spread = result->spread,
        .mean = result->mean,
        .step = result->step,
        .failures = result->failures,
        .launches = result->launches,
        .timing = result->timing,
    };
}

double result_mean(const Result *result)
{
    double sum = 0, count = result->samples->len;
    for (unsigned i = 0; i < result->samples->len; i++) {
        double sample = g_array_index(result->samples, double, i);
        sum += result->role == ROLE_RATE ? 1 / sample : sample;
    }
    return result->mean > 0 ? result->mean : result->role == ROLE_RATE ? count / sum : sum / count;
}
