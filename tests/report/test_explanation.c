/* From sampled stacks to causes, and their wording. */
#include "report/compare/explanation.h"
#include "report/compare/summarise.h"
#include "report/render/render.h"
#include "report/saved/saved.h"
#include "tests/support/markdown.h"
#include "tests/support/reports.h"

typedef struct {
    const char *frames; /* "!f" is edited, and "_f" a library's */
    double base, head;  /* nanoseconds; there are 10 samples for each of the baseline's */
} Timed;

static void add_samples(Profile *profile, const Timed *timed, double head_scale)
{
    g_auto(GStrv) names = g_strsplit(timed->frames, ";", -1);
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    for (char **name = names; *name; name++) {
        SampledFunction *sampled = profile_function(profile, *name + (**name == '!'), NULL);
        sampled->is_inlined = g_str_has_suffix(*name, "_inline");
        sampled->is_own = **name != '_';
        sampled->function.edited = sampled->function.changed = **name == '!';
        set_text(&sampled->function.file, sampled->is_own ? "src/a b.c" : NULL);
        sampled->function.line = sampled->function.last_line = sampled->is_own ? 7 : 0;
        g_ptr_array_add(frames, sampled);
    }
    profile_add(profile, SIDE_BASE, (SampledFunction **)frames->pdata, frames->len, 10 * timed->base);
    profile_add(profile, SIDE_HEAD, (SampledFunction **)frames->pdata, frames->len, 10 * timed->head * head_scale);
}

/* The harness runs each side for the same time, as real ones do. */
static Report *explained(const char *unit, const Timed *stacks, size_t count)
{
    double base = 0, head = 0;
    for (size_t i = 0; i < count; i++) {
        base += stacks[i].base;
        head += stacks[i].head;
    }
    g_autoptr(Profile) profile = profile_new();
    for (size_t i = 0; i < count; i++)
        add_samples(profile, &stacks[i], base / head);
    profile->rounds = 1;
    Report *report = sample_report();
    set_text(&report->context.run_url, "https://example.com/o/r/actions/runs/7");
    bool is_time = g_str_equal(unit, "ns");
    Row *row = sample_row(report, "work", unit, is_time ? base : 1e6 / base, is_time ? head : 1e6 / head);
    explanation_make(&row->explanation, profile, row);
    report_summarise(report);
    return report;
}

#define EXPLAINED(unit, ...)                                                                                           \
    explained(unit, (const Timed[]){ __VA_ARGS__ }, G_N_ELEMENTS(((const Timed[]){ __VA_ARGS__ })))

static void assert_why(Report *owned, const char *sentence)
{
    g_autoptr(Report) report = owned;
    g_autofree char *text = render_terminal(report, false, 0);
    assert_contains(text, sentence);
}

TEST(a_functions_time_is_its_share_of_the_measured_value)
{
    g_autoptr(Report) report = EXPLAINED("ns", { "main;!parse", 200, 290 }, { "main;scan", 800, 810 });
    const GPtrArray *causes = ((const Row *)report->rows->pdata[0])->explanation.causes;
    require(causes->len == 1);
    const Cause *cause = causes->pdata[0];
    assert_near(cause->base, 200, 1e-9);
    assert_near(cause->head, 290, 1e-9);
    g_autofree char *comment = render_markdown(report, COMMENT_MAX_BYTES);
    assert_contains(comment, "**Why:** in `work`, 90.0 ns of the extra 100.0 ns is in [`parse`](https://");
    assert_contains(comment, "/src/a%20b.c#L7-L7). This PR changes that function.");
}

TEST(a_rate_is_explained_by_its_time)
{
    assert_why(EXPLAINED("ops/s", { "main;!parse", 200, 600 }, { "main;scan", 800, 900 }),
               "80% of the extra time is in parse");
}

TEST(a_saving_and_an_untouched_function_are_called_so)
{
    assert_why(EXPLAINED("ns", { "main;scan", 500, 300 }, { "main;rest", 500, 500 }),
               "about all of the saved 200 ns is in scan (src/a b.c:7). This PR does not edit that function.");
}

TEST(time_in_a_library_is_traced_to_the_caller_that_changed)
{
    assert_why(EXPLAINED("ns", { "main;!load;helper;_malloc", 100, 400 }, { "main;other;_malloc", 600, 600 }),
               "is in _malloc, called from load (src/a b.c:7). This PR changes load.");
    assert_why(
        EXPLAINED("ns", { "!load;_a", 100, 250 }, { "!load;_b", 100, 200 }, { "!load;_c", 100, 200 },
                  { "rest", 700, 700 }),
        "about all of the extra 350 ns is in load (src/a b.c:7), counting the library code that it calls, chiefly _a. This PR changes load.");
}

TEST(a_renamed_function_is_charged_only_for_what_it_adds)
{
    assert_why(EXPLAINED("ns", { "main;old", 600, 0 }, { "main;!new", 0, 700 }, { "main;rest", 400, 400 }),
               "about all of the extra 100.0 ns is in new (src/a b.c:7), formerly old.");
}

TEST(time_that_inlining_only_moved_is_no_cause)
{
    g_autoptr(Report) report = EXPLAINED("ns", { "main;outer;inner", 400, 0 }, { "main;outer", 100, 500 },
                                         { "main;!fresh", 0, 150 }, { "main", 500, 500 });
    const GPtrArray *causes = ((const Row *)report->rows->pdata[0])->explanation.causes;
    require(causes->len == 1);
    assert_string_equal(((const Cause *)causes->pdata[0])->function.name, "fresh");
}

TEST(noise_names_nothing_and_an_even_slowdown_is_spread_thin)
{
    assert_why(EXPLAINED("ns", { "a", 5, 5.6 }, { "b", 5, 5 }),
               "no function stands out from the noise of 100 samples.");
    assert_why(
        EXPLAINED("ns", { "a", 400, 600 }, { "b", 300, 450 }, { "c", 300, 450 }, { "d", 300, 450 }, { "e", 300, 450 }),
        "the change is spread thin: at most 200 ns of the extra 800 ns is in any one function, a");
}

TEST(thousands_of_deep_stacks_fit_the_limits_add_up_and_survive_saving_and_merging)
{
    enum { COUNT = 3000 };
    g_autofree Timed *stacks = g_new(Timed, COUNT);
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    for (unsigned i = 0; i < COUNT; i++) {
        g_autoptr(GString) frames = g_string_new("main");
        for (unsigned depth = 0; depth < i % 70; depth++)
            g_string_append_printf(frames, ";f%u", depth == 2 ? 100 + i % 23 : depth);
        stacks[i] = (Timed){ g_string_chunk_insert(names, frames->str), 1, i == 5 ? 500 : 1 };
    }
    g_autoptr(Report) report = explained("ns", stacks, COUNT);
    const GPtrArray *kept = ((const Row *)report->rows->pdata[0])->explanation.stacks;
    double total = 0;
    for (unsigned i = 0; i < kept->len; i++)
        total += ((const Stack *)kept->pdata[i])->head;
    assert_near(total, 1, 1e-3);
    /* The whole profile is too large to be saved. */
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        text_replace(&((Row *)report->rows->pdata[0])->explanation.folded[side], NULL);
    g_autofree char *json = saved_report_text(report), *page = render_flame_graphs(report);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)report_free);
    g_ptr_array_add(parts, saved_report_parse(json, NULL));
    require(parts->pdata[0]);
    g_autoptr(Report) merged = saved_reports_merge(parts, NULL);
    g_autofree char *again = render_flame_graphs(merged);
    assert_string_equal(again, page);
}

TEST(function_names_and_paths_stay_text)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 300; i++) {
        g_autoptr(Report) report = EXPLAINED("ns", { "!main;_lib", 200, 600 }, { "rest", 800, 800 });
        Explanation *explanation = &((Row *)report->rows->pdata[0])->explanation;
        Cause *cause = explanation->causes->pdata[0];
        char **texts[] = { &cause->function.name, &cause->caller.name, &cause->caller.file, &cause->former_name,
                           (char **)((Stack *)explanation->stacks->pdata[0])->frames->pdata };
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++)
            text_replace(texts[j], hostile_text(random));
        g_autofree char *comment = render_markdown(report, COMMENT_MAX_BYTES),
                        *fault = markdown_fault(comment, report->context.run_url);
        if (fault)
            fail_at(__FILE__, __LINE__, "%s\n%s", comment, fault);
        g_autofree char *page = render_flame_graphs(report);
        *strstr(page, "</section>") = '\0';
        assert_true(g_regex_match_simple(
            "^(?:[^<>]++|</?(?:section|h2|p|b|code|div|button|a)(?: (?:class|style|title|download|href)=\"[^\"<>]*+\")*+>)*+\\z",
            strstr(page, "<section>"), 0, 0));
    }
}

TEST(time_beside_an_inlined_edit_points_to_it)
{
    assert_why(EXPLAINED("ns", { "format", 500, 900 }, { "format;!divide_inline", 20, 20 }),
               "is in format (src/a b.c:7), which inlines divide_inline (src/a b.c:7). This PR changes divide_inline.");
}

TEST(the_flame_graph_has_the_blamed_function_and_marks_what_it_leaves_out)
{
    enum { COUNT = 900 };
    Timed stacks[COUNT];
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    for (unsigned i = 0; i < COUNT; i++) {
        g_autofree char *frames = g_strdup_printf(i < 600 ? "main;f%u" : "main;g%u;!blamed", i);
        stacks[i] = (Timed){ g_string_chunk_insert(names, frames), i < 600 ? 30 : 1, i < 600 ? 30 : 20 };
    }
    g_autoptr(Report) report = explained("ns", stacks, COUNT);
    g_autofree char *page = render_flame_graphs(report);
    assert_contains(page, ">blamed<");
    assert_contains(page, FUNCTION_SMALLER_CALLS);
    assert_contains(((const Row *)report->rows->pdata[0])->explanation.folded[SIDE_HEAD], "\nmain;g899;blamed ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_functions_time_is_its_share_of_the_measured_value),
        cmocka_unit_test(a_rate_is_explained_by_its_time),
        cmocka_unit_test(a_saving_and_an_untouched_function_are_called_so),
        cmocka_unit_test(time_in_a_library_is_traced_to_the_caller_that_changed),
        cmocka_unit_test(a_renamed_function_is_charged_only_for_what_it_adds),
        cmocka_unit_test(time_that_inlining_only_moved_is_no_cause),
        cmocka_unit_test(noise_names_nothing_and_an_even_slowdown_is_spread_thin),
        cmocka_unit_test(thousands_of_deep_stacks_fit_the_limits_add_up_and_survive_saving_and_merging),
        cmocka_unit_test(function_names_and_paths_stay_text),
        cmocka_unit_test(time_beside_an_inlined_edit_points_to_it),
        cmocka_unit_test(the_flame_graph_has_the_blamed_function_and_marks_what_it_leaves_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
