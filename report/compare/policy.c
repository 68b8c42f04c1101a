#include "report/compare/policy.h"

#include <math.h>
#include <string.h>

#include "report/stats/summary.h"

BenchmarkPolicy policy_for_benchmark(const Policy *policy, const char *name)
{
    BenchmarkPolicy own = {
        .chosen = !policy->filter || g_regex_match(policy->filter, name, 0, NULL),
        .threshold = policy->threshold,
        .better = policy->better,
        .metric = policy->metric,
    };
    for (unsigned i = 0; policy->rules && i < policy->rules->len; i++) {
        const Rule *rule = policy->rules->pdata[i];
        if (!g_regex_match(rule->match, name, 0, NULL))
            continue;
        own.ignored |= rule->ignore;
        if (!isnan(rule->threshold) && !policy->has_fixed_threshold)
            own.threshold = rule->threshold;
        if (rule->better != BETTER_UNSTATED)
            own.better = rule->better;
        if (rule->metric)
            own.metric = rule->metric;
    }
    return own;
}

void policy_apply(const Policy *policy, ResultSet *set)
{
    for (unsigned i = 0; (policy->better || policy->metric || policy->rules) && i < set->results->len; i++) {
        Result *result = set->results->pdata[i];
        BenchmarkPolicy own = policy_for_benchmark(policy, result->name);
        g_autofree char *key = own.metric ? result_key(result->name, result->family, result->params, own.metric) : NULL;
        const Result *requested = key ? result_set_find(set, key) : NULL;
        if (requested)
            result->primary = result == requested;
        if (result->primary && own.better != BETTER_UNSTATED && (requested || !own.metric))
            result->better = own.better;
    }
}

static char *first_word(const char *name)
{
    static const char separators[] = "/_ ";
    static const char *const empty_prefixes[] = { "bm_", "test_", "bench_", "benchmark_" };
    const char *word = name;
    for (size_t i = 0; i < G_N_ELEMENTS(empty_prefixes); i++)
        if (g_ascii_strncasecmp(name, empty_prefixes[i], strlen(empty_prefixes[i])) == 0)
            word += strlen(empty_prefixes[i]);
    word += strspn(word, separators);
    return *word ? g_strndup(word, strcspn(word, separators)) : g_strdup(name);
}

/* "T=I8, Elements=2^28"; NULL when it has none of `keys`. */
static char *parameter_values(const char *const *keys, const Params *params)
{
    GString *values = g_string_new(NULL);
    for (; *keys; keys++) {
        const char *value = params_get(params, *keys);
        if (value)
            g_string_append_printf(values, "%s%s=%s", values->len > 0 ? ", " : "", *keys, value);
    }
    return g_string_free(values, values->len == 0);
}

char *policy_group(const Policy *policy, const Result *result)
{
    char *values = policy->group_by ? parameter_values(policy->group_by, result->params) : NULL;
    if (values)
        return values;
    return result->group && *result->group ? g_strdup(result->group) : first_word(result->name);
}

double policy_launch_value(const Policy *policy, const Result *result, Better better)
{
    const double *samples = (const double *)result->samples->data;
    if (policy->summary == SUMMARY_MEDIAN)
        return result_median(result);
    if (policy->summary == SUMMARY_MEAN)
        return result_mean(result);
    double best = samples[0];
    for (unsigned i = 1; i < result->samples->len; i++)
        best = better == BETTER_HIGHER ? fmax(best, samples[i]) : fmin(best, samples[i]);
    return best;
}

double notable_change(double threshold)
{
    return fmax(0.1, 2 * threshold);
}
