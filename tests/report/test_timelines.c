/* From stored runs to what a history says: gaps, geomeans, order, and the commits that a change is laid to. */
#include "report/render/history_listing.h"
#include "tests/support/testing.h"

enum { DAY_S = 24 * 3600 };

typedef struct {
    History *history;
    CommitGraph *graph;
} Past;

static void past_clear(Past *past)
{
    history_free(past->history);
    commit_graph_free(past->graph);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Past, past_clear)

/* With a line of commits "c0", "c1" and so on, one a day. */
static Past past_new(unsigned commits)
{
    Past past = { history_new(), commit_graph_new() };
    for (unsigned i = 0; i < commits; i++) {
        g_autofree char *id = g_strdup_printf("c%u", i), *parent = i ? g_strdup_printf("c%u", i - 1) : NULL;
        commit_graph_add(past.graph, id, (gint64)i * DAY_S, (const char *[]){ parent, NULL });
    }
    return past;
}

/* `words` has one for each of the benchmarks b0, b1 and so on: its launches in ns, joined by commas; or F for failed, S
 * for skipped, and - where it is absent. */
static void add_record(Past *past, unsigned commit, const char *words, Record record)
{
    g_autoptr(ResultSet) results = result_set_new();
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    for (unsigned i = 0; each[i]; i++) {
        g_auto(GStrv) launches = g_strsplit(each[i], ",", -1);
        g_autofree char *name = g_strdup_printf("b%u", i);
        for (char **launch = launches; *launch && **launch != '-'; launch++) {
            double value = g_ascii_strtod(*launch, NULL);
            Reading reading = { .name = name, .unit = "ns", .samples = &value, .sample_count = 1 };
            if (g_ascii_isupper(**launch))
                reading = (Reading){ .name = name,
                                     .status = **launch == 'F' ? STATUS_FAILED : STATUS_SKIPPED,
                                     .reason = "why" };
            require(result_set_add(results, &reading, NULL));
        }
    }
    g_autofree char *id = g_strdup_printf("c%u", commit), *subject = g_strdup_printf("Subject %u", commit);
    record.name = record.name ? record.name : "main";
    record.commit = id;
    record.subject = subject;
    record.time = (gint64)commit * DAY_S;
    record.results = results;
    history_add(past->history, &record);
}

static void add_runs(Past *past, unsigned from, unsigned to, const char *words)
{
    for (unsigned commit = from; commit <= to; commit++)
        add_record(past, commit, words, (Record){ 0 });
}

static const Timeline *analyse(Past *past)
{
    history_analyse(past->history, past->graph, NULL);
    return past->history->leading;
}

static char *bisect_line(G_GNUC_UNUSED const Series *series, const Change *change)
{
    return g_strdup_printf("bisect %s %s", change->earliest->commit, change->latest->commit);
}

static char *listing(Past *past)
{
    analyse(past);
    return history_to_text(past->history, bisect_line);
}

static MeanValue mean_at(const Timeline *timeline, unsigned point)
{
    require(timeline->means->len > 0);
    return g_array_index(g_array_index(timeline->means, Mean, 0).values, MeanValue, point);
}

#define NINE " 100 100 100 100 100 100 100 100 100"

TEST(a_change_first_seen_in_a_filtered_run_has_its_own_weight_in_the_geomean)
{
    for (unsigned before = 1; before < 12; before += 2) {
        for (unsigned after = 0; after < 8; after += 2) {
            g_auto(Past) past = past_new(0);
            add_runs(&past, 0, before - 1, "100" NINE);
            add_record(&past, before, "200", (Record){ .is_filtered = true });
            add_runs(&past, before + 1, before + after, "200" NINE);
            const Timeline *timeline = analyse(&past);
            assert_near(mean_at(timeline, before).relative, pow(0.5, 0.1), 1e-9);
            assert_near(mean_at(timeline, before + after).relative, pow(0.5, 0.1), 1e-9);
            assert_int_equal(mean_at(timeline, before).measured, 1);
            assert_int_equal(mean_at(timeline, before).members, 10);
        }
    }
}

TEST(a_run_in_which_most_fail_leaves_no_trace_in_the_geomean)
{
    g_auto(Past) past = past_new(0);
    add_runs(&past, 0, 4, "100" NINE);
    add_runs(&past, 5, 5, "150 F F F F F F F F F");
    add_runs(&past, 6, 9, "100" NINE);
    const Timeline *timeline = analyse(&past);
    assert_near(mean_at(timeline, 5).relative, pow(1 / 1.5, 0.1), 1e-9);
    assert_near(mean_at(timeline, 9).relative, 1, 1e-9);
}

TEST(benchmarks_that_come_and_go_leave_no_trace_even_with_an_outlier)
{
    g_auto(Past) past = past_new(0);
    add_runs(&past, 0, 8, "1 1000 -");
    add_runs(&past, 9, 9, "1 3000 150");
    add_runs(&past, 10, 19, "1 - 50");
    const Timeline *timeline = analyse(&past);
    assert_near(mean_at(timeline, 19).relative, 1, 1e-9);
    assert_int_equal(mean_at(timeline, 19).members, 2);
}

TEST(a_suite_that_is_long_gone_does_not_dilute_the_geomean)
{
    g_auto(Past) past = past_new(0);
    add_record(&past, 0, "7 7 7", (Record){ .suite = "old" });
    add_runs(&past, 0, 9, "100 100");
    add_runs(&past, 10, 19, "200 200");
    assert_near(mean_at(analyse(&past), 19).relative, 0.5, 1e-9);
}

TEST(a_benchmark_that_is_not_measured_any_more_does_not_count_as_steady)
{
    g_auto(Past) past = past_new(0);
    add_runs(&past, 0, 9, "1 1 1 1 F");
    add_runs(&past, 10, 98, "1 F - S F");
    add_record(&past, 99, "- - - - -", (Record){ .is_filtered = true });
    g_autofree char *text = listing(&past);
    assert_string_equal(text, "main: 100 runs on an unknown machine\n"
                              "  b1\n    c10  1970-01-11  failing since then, for 90 runs: why\n"
                              "  b4\n    c0  1970-01-01  failing since then, for 100 runs: why\n"
                              "  The latest run did not measure 1 other benchmark.\n"
                              "  The latest run skipped 1 other benchmark.\n"
                              "  The suites no longer have 1 other benchmark.\n"
                              "  Geomean: 100.0% of the first run's performance.\n");
    g_autofree char *printed = history_to_json(past.history, bisect_line);
    g_autoptr(cJSON) json = json_parse(printed, NULL);
    const cJSON *failing = cJSON_GetArrayItem(json_member(json, "benchmarks"), 1);
    assert_string_equal(json_string(failing, "status"), "failed");
    assert_string_equal(json_string(json_member(failing, "since"), "commit"), "c10");
    assert_string_equal(json_string(json_member(failing, "latest"), "commit"), "c9");
    assert_string_equal(json_string(cJSON_GetArrayItem(json_member(json, "never_measured"), 0), "name"), "b4");
}

TEST(a_change_is_laid_to_one_commit_only_when_no_other_can_have_made_it)
{
    g_auto(Past) past = past_new(40);
    add_runs(&past, 0, 9, "100 100 100");
    add_runs(&past, 10, 14, "150 F 100");
    add_runs(&past, 15, 19, "150 150 100");
    add_runs(&past, 22, 29, "150 150 150");
    g_autofree char *text = listing(&past);
    assert_contains(text, "  b0\n    c10  1970-01-11  regressed  +50.0%  100.0 ns → 150.0 ns  Subject 10\n  b1\n");
    assert_contains(
        text,
        "c9..c15  1970-01-16  regressed  +50.0%  100.0 ns → 150.0 ns  in one of 6 commits\n      bisect c9 c15\n");
    assert_contains(text, "c19..c22  1970-01-23  regressed  +50.0%  100.0 ns → 150.0 ns  in one of 3 commits\n");
}

TEST(a_change_between_runs_of_one_commit_is_not_laid_to_it)
{
    g_auto(Past) past = past_new(1);
    for (unsigned i = 0; i < 8; i++)
        add_runs(&past, 0, 0, i < 4 ? "100" : "150");
    g_autofree char *text = listing(&past);
    assert_contains(text, "150.0 ns  between two runs of one commit\n");
    assert_lacks(text, "bisect");
}

TEST(few_runs_a_drift_and_a_late_jump_each_say_what_they_are)
{
    g_auto(Past) past = past_new(50);
    for (unsigned i = 0; i < 50; i++) {
        g_autofree char *words =
            g_strdup_printf("%.0f %u %s", 1000 * pow(1.24, i / 49.0), i < 48 ? 1000 : 2000, i < 48 ? "-" : "5");
        add_runs(&past, i, i, words);
    }
    g_autofree char *text = listing(&past);
    assert_contains(text, "c0..c49  1970-02-19  regressed  +24.0%  1.000 µs → 1.240 µs  slow drift over 50 runs\n");
    assert_contains(text, "c48  1970-02-18  unsure    +100.0%  1.000 µs → 2.000 µs  in the last 2 runs;");
    assert_contains(text, "Too few runs to look for changes in 1 other benchmark; it takes 6.\n");
    assert_lacks(text, "No change");
}

TEST(what_may_have_been_a_busy_spell_is_a_doubt_and_no_change)
{
    g_auto(Past) past = past_new(100);
    for (unsigned i = 0; i < 100; i++)
        add_runs(&past, i, i, i >= 60 && i < 66 ? "130" : i < 50 && i % 10 >= 8 ? "140" : "100");
    g_autofree char *text = listing(&past);
    assert_contains(text, "  b0\n    c60  1970-03-02  unsure     +30.0%  100.0 ns → 130.0 ns  for 6 runs, then back;");
    const Series *series = past.history->leading->series->pdata[0];
    assert_int_equal(series->changes->len, 0);
    assert_true(series_has_outlier(series, 9) && !series_has_outlier(series, 60) && !series_has_outlier(series, 65));
}

TEST(first_runs_that_noise_could_have_made_are_a_doubt)
{
    g_auto(Past) past = past_new(100);
    for (unsigned i = 0; i < 100; i++)
        add_runs(&past, i, i, i < 3 ? "50" : i < 90 && i % 10 >= 8 ? "60" : "100");
    g_autofree char *text = listing(&past);
    assert_contains(text, "c3  1970-01-04  unsure    +100.0%  50.0 ns → 100.0 ns  after the first 3 runs;");
    const Series *series = past.history->leading->series->pdata[0];
    assert_int_equal(series->changes->len, 0);
    assert_true(!series_has_outlier(series, 0) && !series_has_outlier(series, 2) && series_has_outlier(series, 8));
}

TEST(a_run_stands_by_its_best_launch_however_many_it_had)
{
    g_auto(Past) past = past_new(0);
    add_runs(&past, 0, 0, "160,100,150,103,170,101,155");
    add_runs(&past, 1, 1, "15,14,13,12,11,10,9,8,7,6,5,4,3,2,1");
    const Series *series = analyse(&past)->series->pdata[0];
    assert_near(series_observation(series, 0)->value, 100, 0);
    assert_near(series_observation(series, 0)->spread, 3, 0);
    assert_near(series_observation(series, 1)->value, 2, 0);
}

TEST(runs_of_different_benchmarks_of_one_commit_are_one_point)
{
    g_auto(Past) past = past_new(0);
    add_runs(&past, 0, 0, "1 -");
    add_runs(&past, 0, 0, "- 2");
    add_runs(&past, 0, 0, "1 2");
    assert_int_equal(analyse(&past)->points->len, 2);
}

TEST(ancestry_orders_runs_against_their_dates_and_places_tags)
{
    g_auto(Past) past = past_new(0);
    commit_graph_add(past.graph, "c9", 900, (const char *[]){ "start", NULL });
    commit_graph_add(past.graph, "start", 0, (const char *[]){ NULL });
    commit_graph_add(past.graph, "unmeasured", 5, (const char *[]){ "c9", NULL });
    commit_graph_add(past.graph, "side", 800, (const char *[]){ "start", NULL });
    commit_graph_add(past.graph, "c2", 7, (const char *[]){ "unmeasured", NULL });
    commit_graph_add(past.graph, "c1", 7, (const char *[]){ "c2", "side", NULL });
    for (const char **id = (const char *[]){ "start", "c9", "unmeasured", "side", NULL }; *id; id++)
        commit_graph_add_tag(past.graph, *id, *id);
    add_runs(&past, 1, 2, "1");
    add_runs(&past, 9, 9, "1");
    const Timeline *timeline = analyse(&past);
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < timeline->points->len; i++) {
        const Point *point = timeline_point(timeline, i);
        require(point->tags && point->tags->len == 1);
        const Tag *tag = &g_array_index(point->tags, Tag, 0);
        g_string_append_printf(text, "%s +%d %s%s; ", point->commit, (int)point->commits, tag->is_exact ? "=" : ">",
                               tag->name);
    }
    assert_string_equal(text->str, "c9 +-1 =c9; c2 +2 >unmeasured; c1 +1 >side; ");
}

TEST(the_leading_timeline_is_the_busiest_name_on_its_present_machine)
{
    g_auto(Past) past = past_new(0);
    for (unsigned i = 0; i < 90; i++)
        add_record(&past, i, "1", (Record){ .name = "master", .machine = "old" });
    for (unsigned i = 200; i < 222; i++)
        add_record(&past, i, "1", (Record){ .machine = i < 220 ? "old" : "new" });
    add_record(&past, 150, "1", (Record){ .machine = "laptop, filling in the past" });
    add_record(&past, 223, "1", (Record){ .name = "v2", .machine = "new" });
    const Timeline *leading = analyse(&past);
    assert_string_equal(leading->name, "main");
    assert_string_equal(leading->machine, "new");
    assert_ptr_equal(((const Timeline *)past.history->timelines->pdata[1])->in_use, leading);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_first_seen_in_a_filtered_run_has_its_own_weight_in_the_geomean),
        cmocka_unit_test(a_run_in_which_most_fail_leaves_no_trace_in_the_geomean),
        cmocka_unit_test(benchmarks_that_come_and_go_leave_no_trace_even_with_an_outlier),
        cmocka_unit_test(a_suite_that_is_long_gone_does_not_dilute_the_geomean),
        cmocka_unit_test(a_benchmark_that_is_not_measured_any_more_does_not_count_as_steady),
        cmocka_unit_test(a_change_is_laid_to_one_commit_only_when_no_other_can_have_made_it),
        cmocka_unit_test(a_change_between_runs_of_one_commit_is_not_laid_to_it),
        cmocka_unit_test(few_runs_a_drift_and_a_late_jump_each_say_what_they_are),
        cmocka_unit_test(what_may_have_been_a_busy_spell_is_a_doubt_and_no_change),
        cmocka_unit_test(first_runs_that_noise_could_have_made_are_a_doubt),
        cmocka_unit_test(a_run_stands_by_its_best_launch_however_many_it_had),
        cmocka_unit_test(runs_of_different_benchmarks_of_one_commit_are_one_point),
        cmocka_unit_test(ancestry_orders_runs_against_their_dates_and_places_tags),
        cmocka_unit_test(the_leading_timeline_is_the_busiest_name_on_its_present_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
