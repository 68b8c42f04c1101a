#include "report/compare/policy.h"

#include <math.h>
#include <string.h>

#include "report/stats/summary.h"

BenchmarkPolicy policy_for_benchmark(const Policy *policy, const char *name)
{
    BenchmarkPolicy own = {
        .chosen = !policy->filter || g_regex_match(policy->filter, name, 0, NULL),
        .better = policy->better,
        .metric = policy->metric,
    };
    for (unsigned i = 0; policy->rules && i < policy->rules->len; i++) {
        const Rule *rule = policy->rules->pdata[i];
        if (rule->subject || !g_regex_match(rule->match, name, 0, NULL))
            continue;
        own.ignored |= rule->ignore;
        if (rule->better != BETTER_UNSTATED)
            own.better = rule->better;
        if (rule->metric)
            own.metric = rule->metric;
    }
    return own;
}

GPtrArray *policy_matching_rules(const Policy *policy, const char *name)
{
    GPtrArray *rules = NULL;
    for (unsigned i = 0; policy->rules && i < policy->rules->len; i++) {
        Rule *rule = policy->rules->pdata[i];
        if (g_regex_match(rule->match, name, 0, NULL))
            g_ptr_array_add(rules = rules ? rules : g_ptr_array_new(), rule);
    }
    return rules;
}

/* NULL for the one that decides. */
static const char *meant_metric(const Rule *rule)
{
    return rule->subject ? rule->subject : rule->metric;
}

static bool is_meant(const Rule *rule, const Result *result, bool decides)
{
    return meant_metric(rule) ? g_strcmp0(meant_metric(rule), result->metric) == 0 : decides;
}

static double amount_of(const char *amount, const Result *result)
{
    return amount && result->unit ? amount_in(amount, result->unit) : NAN;
}

MetricPolicy policy_for_metric(const Policy *policy, const GPtrArray *rules, const Result *result, bool decides)
{
    MetricPolicy own = { .threshold = policy->threshold, .limit = NAN };
    for (unsigned i = 0; rules && i < rules->len; i++) {
        const Rule *rule = rules->pdata[i];
        bool meant = is_meant(rule, result, decides);
        /* One that names no metric sets the threshold of them all. */
        if ((meant || !meant_metric(rule)) && !isnan(rule->threshold) && !policy->has_fixed_threshold)
            own.threshold = rule->threshold;
        if (!meant)
            continue;
        double limit = amount_of(rule->limit, result), min_change = amount_of(rule->min_change, result);
        own.limit = isnan(limit) || policy->has_fixed_threshold ? own.limit : limit;
        own.min_change = isnan(min_change) || policy->has_fixed_threshold ? own.min_change : min_change;
        own.ignored |= rule->subject && rule->ignore;
        if (rule->subject && rule->better != BETTER_UNSTATED)
            own.better = rule->better;
    }
    return own;
}

bool rule_has_effect(const Rule *rule, const Result *result, bool decides)
{
    return is_meant(rule, result, decides) && !(rule->limit && isnan(amount_of(rule->limit, result))) &&
           !(rule->min_change && isnan(amount_of(rule->min_change, result)));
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
