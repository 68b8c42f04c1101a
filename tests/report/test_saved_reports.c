#include "report/compare/summarise.h"
#include "report/render/render.h"
#include "report/saved/saved.h"
#include "report/saved/schema.h"
#include "report/util/json.h"
#include "tests/support/reports.h"

static Report *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    Report *report = saved_report_parse(text, &error);
    assert_no_error(error);
    return report;
}

static Row *row_at(const Report *report, unsigned index)
{
    require(index < report->rows->len);
    return report->rows->pdata[index];
}

TEST(schema_1_stays_readable_and_is_written_the_same)
{
    g_autofree char *text = source_file_read("tests/fixtures/report-schema-1.json");
    g_autoptr(Report) report = parse(text);
    assert_int_equal(report->verdict, VERDICT_FAILED);
    assert_int_equal(report->context.pull_request, 12);
    assert_int_equal(report->context.shard_count, 2);
    const Row *row = row_at(report, 0);
    assert_string_equal(params_get(row->params, "size"), "2^20");
    assert_true(row->base.value == 0.30000000000000004);
    assert_near(g_array_index(row->head.values, double, 1), NAN, 0);
    assert_near(row_other(row, 0), 0.25, 0);

    g_autofree char *written = saved_report_text(report);
    g_autoptr(cJSON) before = json_parse(text, NULL);
    g_autoptr(cJSON) after = json_parse(written, NULL);
    static const char *const derived[] = { "geomean", "groups" };
    for (size_t i = 0; i < G_N_ELEMENTS(derived); i++) {
        cJSON_DeleteItemFromObject(before, derived[i]);
        cJSON_DeleteItemFromObject(after, derived[i]);
    }
    /* The members that it lacks are worked out. */
    assert_int_equal(report->base.kind, REVISION_STORED);
    cJSON_DeleteItemFromObject(cJSON_GetObjectItem(after, "base"), "kind");
    cJSON *benchmark = NULL;
    cJSON_ArrayForEach (benchmark, json_member(after, "benchmarks")) {
        assert_true(cJSON_IsFalse(json_member(benchmark, "layout")));
        cJSON_DeleteItemFromObject(benchmark, "layout");
        assert_string_not_equal(json_string(benchmark, "role"), "");
        cJSON_DeleteItemFromObject(benchmark, "role");
    }
    assert_true(cJSON_Compare(before, after, true));
}

static void assert_documented(const char *page, const Field *fields)
{
    for (const Field *field = fields; field && field->key; field++) {
        g_autofree char *key = g_strdup_printf("`%s`", field->key);
        assert_contains(page, key);
        assert_documented(page, field->fields);
    }
}

TEST(every_member_is_documented)
{
    g_autofree char *page = source_file_read("docs/report.md");
    assert_documented(page, report_fields);
}

TEST(what_is_not_known_is_null)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "new", "ns", NAN, 5);
    report_summarise(report);
    g_autofree char *json = saved_report_text(report);
    assert_contains(json, "\"geomean\": null");
    assert_contains(json, "\"base\":null");
    assert_contains(json, "\"change\":null,\"interval\":null,\"relative\":null");
}

#define ROW(members) "{\"schema\":1,\"benchmarks\":[{\"name\":\"a\",\"primary\":true," members "}]}"
#define REPORT(members) "{\"schema\":1,\"benchmarks\":[]," members "}"

TEST(the_verdict_and_geomean_are_derived_again)
{
    g_autoptr(Report) report = parse(
        "{\"schema\":1,\"verdict\":\"improved\",\"geomean\":{\"relative\":9,\"count\":9},\"later\":1,\"benchmarks\":["
        "{\"name\":\"a\",\"primary\":true,\"base\":{\"value\":1},\"head\":{\"value\":2},\"relative\":0.5,"
        "\"verdict\":\"regressed\"}]}");
    assert_int_equal(report->verdict, VERDICT_REGRESSED);
    assert_near(report->geomean.relative, 0.5, 1e-12);
    assert_int_equal(report->groups->len, 1);
}

TEST(a_bad_report_is_refused_with_the_place_and_the_cause)
{
    static const char *const cases[][2] = {
        { "[]", "not a saved report" },
        { "{\"schema\":1,", "cut off" },
        { "{\"schema\":2,\"benchmarks\":7}", "use a newer benchbot" },
        { "{\"schema\":1}", ".benchmarks: it is missing" },
        { "{\"schema\":1,\"benchmarks\":[7]}", ".benchmarks[0]: expected an object" },
        { ROW("\"verdict\":\"fine\""), ".benchmarks[0].verdict: expected one of:" },
        { ROW("\"verdict\":\"uncompared\""), "only a whole report" },
        { ROW("\"verdict\":\"improved\""), "needs a value on both sides" },
        { ROW("\"head\":{\"value\":\"1\"}"), ".benchmarks[0].head.value: expected a finite number" },
        { ROW("\"head\":{\"values\":[1e999]}"), ".head.values: expected a finite number" },
        { ROW("\"interval\":[1]"), ".interval: expected [low, high]" },
        { ROW("\"params\":{\"n\":1}"), ".params: expected only strings" },
        { ROW("\"verdict\":\"added\",\"baselines\":[1]"), "more values than the report has baselines" },
        { REPORT("\"head\":{\"commit\":\"main\"}"), ".head.commit: expected a commit id" },
        { REPORT("\"head\":{\"commit\":\"1234567\\n\"}"), ".head.commit: expected a commit id" },
        { REPORT("\"repository\":\"a/b/../c\""), ".repository: expected owner/name" },
        { REPORT("\"run_url\":\"javascript:alert(1)\""), ".run_url: expected a plain http" },
        { REPORT("\"pull_request\":-1"), ".pull_request: expected a whole number" },
        { REPORT("\"pull_request\":1e12"), ".pull_request: expected a whole number" },
        { REPORT("\"cancelled\":0"), ".cancelled: expected true or false" },
        { REPORT("\"shard\":3,\"shard_count\":2"), ".shard: expected 1 to shard_count" },
        { REPORT("\"shard\":1,\"shard_count\":2000000000"), "at most 1000" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(saved_report_parse(cases[i][0], &error));
        require(error);
        assert_contains(error->message, cases[i][1]);
    }
}

static GPtrArray *reports_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)report_free);
}

/* Its one benchmark is named after the shard, and takes `head` instead of 100. */
static Report *add_part(GPtrArray *reports, const char *platform, unsigned shard, unsigned shard_count, double head)
{
    Report *report = sample_report();
    g_autofree char *name = g_strdup_printf("case%u", shard);
    sample_row(report, name, "ns", 100, head);
    set_text(&report->context.platform, platform);
    report->context.shard = shard;
    report->context.shard_count = shard_count;
    g_ptr_array_add(reports, report);
    return report;
}

static Report *merge(GPtrArray *reports)
{
    g_autoptr(GError) error = NULL;
    Report *merged = saved_reports_merge(reports, &error);
    assert_no_error(error);
    return merged;
}

static void assert_refused(GPtrArray *reports, const char *message)
{
    g_autoptr(GError) error = NULL;
    assert_null(saved_reports_merge(reports, &error));
    require(error);
    assert_contains(error->message, message);
}

TEST(shards_merge_in_their_order_and_share_one_false_alarm_rate)
{
    g_autoptr(GPtrArray) reports = reports_new();
    texts_add(add_part(reports, NULL, 2, 2, 200)->warnings, "Said by both.");
    texts_add(add_part(reports, NULL, 1, 2, 50)->warnings, "Said by both.");
    g_autoptr(Report) merged = merge(reports);
    assert_int_equal(merged->verdict, VERDICT_REGRESSED);
    assert_string_equal(row_at(merged, 0)->name, "case1");
    assert_near(merged->geomean.relative, 1, 1e-12);
    assert_int_equal(merged->geomean.count, 2);
    assert_int_equal(merged->warnings->len, 1);
    assert_int_equal(merged->context.shard, 0);
    assert_near(merged->false_alarm_rate, 0.01, 0);
}

TEST(a_missing_shard_is_named_and_fails_the_report_even_when_saved_again)
{
    g_autoptr(GPtrArray) reports = reports_new();
    add_part(reports, "linux", 1, 2, 100);
    add_part(reports, "linux", 2, 2, 100);
    add_part(reports, "macos", 1, 2, 100);
    g_autoptr(Report) merged = merge(reports);
    g_autofree char *json = saved_report_text(merged);
    g_autoptr(Report) again = parse(json);
    assert_int_equal(again->verdict, VERDICT_FAILED);
    g_autofree char *comment = render_markdown(again, COMMENT_MAX_BYTES);
    assert_contains(comment, "### ❌ 1 shard is missing");
    assert_contains(comment, "`shard 2/2` on `macos`");
}

TEST(a_report_given_twice_counts_once)
{
    g_autoptr(GPtrArray) reports = reports_new();
    add_part(reports, NULL, 0, 0, 100);
    add_part(reports, NULL, 0, 0, 100);
    g_autoptr(Report) merged = merge(reports);
    assert_int_equal(merged->rows->len, 1);
    assert_int_equal(merged->warnings->len, 0);
}

TEST(of_two_runs_of_a_shard_the_later_counts_and_the_report_says_so)
{
    g_autoptr(GPtrArray) reports = reports_new();
    add_part(reports, NULL, 1, 1, 100);
    add_part(reports, NULL, 1, 1, 150);
    g_autoptr(Report) merged = merge(reports);
    assert_int_equal(merged->rows->len, 1);
    assert_near(row_at(merged, 0)->head.value, 150, 0);
    assert_contains(merged->warnings->pdata[0], "given twice");
}

static void add_column(Report *report, const char *label, double value)
{
    set_text(&report_add_baseline(report)->label, label);
    row_set_other(row_at(report, 0), report->baselines->len - 1, value);
}

TEST(platforms_keep_their_rows_warnings_and_baseline_columns_apart)
{
    g_autoptr(GPtrArray) reports = reports_new();
    add_column(add_part(reports, "linux", 0, 0, 100), "@v2", 92);
    Report *macos = add_part(reports, "macos", 0, 0, 150);
    add_column(macos, "@v1", 81);
    add_column(macos, "@v2", 82);
    texts_add(macos->warnings, "It was hot.");
    g_autoptr(Report) merged = merge(reports);
    assert_null(merged->context.platform);
    assert_string_equal(row_at(merged, 1)->platform, "macos");
    assert_string_equal(merged->warnings->pdata[0], "macos: It was hot.");
    assert_int_equal(merged->baselines->len, 2);
    assert_near(row_other(row_at(merged, 0), 0), 92, 0);
    assert_near(row_other(row_at(merged, 0), 1), NAN, 0);
    assert_near(row_other(row_at(merged, 1), 0), 82, 0);
    assert_near(merged->false_alarm_rate, 0.02, 1e-12);
}

TEST(platforms_may_have_different_stored_baselines)
{
    g_autoptr(GPtrArray) reports = reports_new();
    Report *debian = add_part(reports, "debian", 0, 0, 100);
    set_text(&debian->base.note, "stored today");
    Report *macos = add_part(reports, "macos", 0, 0, 100);
    debian->base.kind = macos->base.kind = REVISION_STORED;
    set_text(&macos->base.commit, "abcdef1");
    set_text(&macos->base.note, "stored 9 days ago");
    g_autoptr(Report) merged = merge(reports);
    assert_contains(merged->warnings->pdata[0], "stored 9 days ago");
}

TEST(reports_of_different_runs_are_refused)
{
    g_autoptr(GPtrArray) reports = reports_new();
    add_part(reports, NULL, 1, 2, 100);
    Report *other = add_part(reports, NULL, 2, 3, 100);
    assert_refused(reports, "one is a shard of 2 and another of 3");
    set_text(&other->base.commit, "abcdef1");
    assert_refused(reports, "different baseline commits");
    set_text(&other->head.commit, NULL);
    assert_refused(reports, "different commits");
    other->context.pull_request = 13;
    assert_refused(reports, "different pull requests, 12 and 13");
    set_text(&other->context.repository, "example/fork");
    assert_refused(reports, "different repositories");
}

TEST(two_results_for_one_benchmark_are_refused)
{
    g_autoptr(GPtrArray) reports = reports_new();
    add_part(reports, NULL, 0, 0, 100);
    add_part(reports, NULL, 0, 0, 150);
    assert_refused(reports, "--platform");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(schema_1_stays_readable_and_is_written_the_same),
        cmocka_unit_test(every_member_is_documented),
        cmocka_unit_test(what_is_not_known_is_null),
        cmocka_unit_test(the_verdict_and_geomean_are_derived_again),
        cmocka_unit_test(a_bad_report_is_refused_with_the_place_and_the_cause),
        cmocka_unit_test(shards_merge_in_their_order_and_share_one_false_alarm_rate),
        cmocka_unit_test(a_missing_shard_is_named_and_fails_the_report_even_when_saved_again),
        cmocka_unit_test(a_report_given_twice_counts_once),
        cmocka_unit_test(of_two_runs_of_a_shard_the_later_counts_and_the_report_says_so),
        cmocka_unit_test(platforms_keep_their_rows_warnings_and_baseline_columns_apart),
        cmocka_unit_test(platforms_may_have_different_stored_baselines),
        cmocka_unit_test(reports_of_different_runs_are_refused),
        cmocka_unit_test(two_results_for_one_benchmark_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
