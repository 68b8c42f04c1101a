#include "report/compare/idle_rules.h"

#include "report/formats/format.h"
#include "report/util/text.h"

static bool saw_everything(const Measurements *all)
{
    for (unsigned i = 0; i < all->suites->len; i++)
        if (((const SuiteMeasurements *)all->suites->pdata[i])->details->rounds == 0)
            return false;
    return all->is_whole && !all->cancelled && all->suites->len > 0;
}

/* NULL when it does something. */
static const char *why_idle(const Measurements *all, Rule *rule)
{
    const char *why = "matches no benchmark";
    for (unsigned i = 0; i < all->suites->len; i++) {
        const GPtrArray *measurements = ((const SuiteMeasurements *)all->suites->pdata[i])->measurements;
        for (unsigned j = 0; j < measurements->len; j++) {
            const Measurement *measurement = measurements->pdata[j];
            GPtrArray *rules = measurement->benchmark->rules;
            if (!rules || !g_ptr_array_find(rules, rule, NULL))
                continue;
            /* A benchmark without a figure may have any metric, and a missing `metric` has its own warning. */
            if (measurement->sides[SIDE_HEAD].status != STATUS_OK ||
                !(rule->subject || rule->limit || rule->min_change) ||
                rule_has_effect(rule, measurement->first, measurement->decides))
                return NULL;
            why = "matches no figure of its metric and unit ('benchbot read' lists those of a result file)";
        }
    }
    return why;
}

void warn_of_idle_rules(const Measurements *all, GPtrArray *warnings)
{
    const GPtrArray *rules =
        saw_everything(all) ? ((const SuiteMeasurements *)all->suites->pdata[0])->policy.rules : NULL;
    for (unsigned i = 0; rules && i < rules->len; i++) {
        Rule *rule = rules->pdata[i];
        const char *why = why_idle(all, rule);
        if (why)
            texts_add(warnings, "Rule %u, for '%s', %s, so it does nothing.", i + 1, pattern_text(rule->match), why);
    }
}
