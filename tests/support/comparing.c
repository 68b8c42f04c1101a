#include "tests/support/comparing.h"

#include "report/compare/judge.h"
#include "report/formats/format.h"

static void free_rule(void *pointer)
{
    Rule *rule = pointer;
    g_regex_unref(rule->match);
    g_free(rule->metric);
    g_free(rule);
}

Comparing *comparing_new(void)
{
    Comparing *comparing = g_new0(Comparing, 1);
    comparing->rules = g_ptr_array_new_with_free_func(free_rule);
    comparing->all = measurements_new();
    comparing->suite =
        measurements_add_suite(comparing->all, "suite", &(Policy){ .threshold = 0.02, .rules = comparing->rules });
    return comparing;
}

void comparing_free(Comparing *comparing)
{
    g_clear_pointer(&comparing->plan.dropped, g_hash_table_unref);
    measurements_free(comparing->all);
    report_free(comparing->report);
    g_ptr_array_unref(comparing->rules);
    g_free(comparing);
}

Rule *comparing_add_rule(Comparing *comparing, const char *pattern)
{
    Rule *rule = g_new(Rule, 1);
    *rule = (Rule){ .match = g_regex_new(pattern, 0, 0, NULL), .threshold = NAN };
    g_ptr_array_add(comparing->rules, rule);
    return rule;
}

ResultSet *results_from(const char *entries)
{
    if (!entries)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "[%s]", entries);
    g_strdelimit(text->str, "'", '"');
    ResultSet *results = result_set_new();
    g_autoptr(GError) error = NULL;
    format_read(text, "test", &(ReadSettings){ .format = "json" }, results, &error);
    assert_no_error(error);
    return results;
}

void comparing_add_rounds(Comparing *comparing, unsigned count, const char *base, const char *head)
{
    g_autoptr(ResultSet) base_results = results_from(base);
    g_autoptr(ResultSet) head_results = results_from(head);
    comparing->suite->max_rounds = 60;
    for (unsigned i = 0; i < count; i++)
        record_round(comparing->suite, base_results, head_results);
}

bool comparing_is_settled(Comparing *comparing)
{
    comparing->plan.measured = comparing->suite;
    g_auto(Next) next = planner_next(&(Planner){ comparing->all, &comparing->plan, 0.01, .allowed_s = 1 }, 1);
    return next.kind == NEXT_STOP && next.stop == STOP_SETTLED;
}

void comparing_judge(Comparing *comparing)
{
    report_free(comparing->report);
    comparing->report = judge(comparing->all, 0.01);
}

void comparing_judge_files(Comparing *comparing, const char *base, const char *head)
{
    g_autoptr(ResultSet) base_results = results_from(base);
    g_autoptr(ResultSet) head_results = results_from(head);
    record_side(comparing->suite, SIDE_HEAD, head_results);
    record_side(comparing->suite, SIDE_BASE, base_results);
    comparing_judge(comparing);
}

const Row *comparing_row(const Comparing *comparing, const char *name, const char *metric)
{
    for (unsigned i = 0; i < comparing->report->rows->len; i++) {
        const Row *row = comparing->report->rows->pdata[i];
        if (g_str_equal(row->name, name) && g_strcmp0(row->metric, metric) == 0)
            return row;
    }
    fail_at(__FILE__, __LINE__, "no row '%s'", name);
}

char *comparing_remarks(const Comparing *comparing)
{
    const GPtrArray *lists[] = { comparing->report->warnings, comparing->report->notes };
    GString *remarks = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (unsigned j = 0; j < lists[i]->len; j++)
            g_string_append_printf(remarks, "%s: %s\n", i == 0 ? "warning" : "note", (const char *)lists[i]->pdata[j]);
    return g_string_free(remarks, false);
}
