/* The file of a stored run, and the files that can be imported. */
#include "bot/error.h"
#include "bot/store/stored_run.h"
#include "report/stats/summary.h"
#include "tests/support/stored.h"

#define SCHEMA_1 "tests/fixtures/store/runs/main/2026-01/run.json"
#define DATA_JS SOURCE_ROOT "/tests/fixtures/store/data.js"

TEST(schema_1_reads_back_exactly)
{
    g_autofree char *text = source_file_read(SCHEMA_1);
    g_autoptr(GError) error = NULL;
    g_autoptr(StoredRun) run = stored_run_from_json(text, &error);
    assert_no_error(error);
    const GPtrArray *results = stored_run_suite(run, "parser")->results->results;
    assert_near(result_median(results->pdata[0]), 41200, 0);
    assert_int_equal(((const Result *)results->pdata[4])->status, STATUS_FAILED);
    g_autofree char *again = stored_run_to_json(run);
    assert_string_equal(again, text);
}

TEST(a_file_that_is_cut_off_or_altered_is_damaged)
{
    static const char *const edits[][2] = {
        { "[9.1]", "[\"9.1\"]" },       { "[9.1]", "[]" },          { "[9.1]", "[1e999]" },
        { "skipped", "skiped" },        { "higher", "more" },       { "\"1024\"", "1024" },
        { "\"results\"", "\"other\"" }, { "01-31T14", "01-32T14" }, { "schema", "shema" },
        { "\"name\":\"simd\",", "" },
    };
    g_autofree char *text = source_file_read(SCHEMA_1);
    for (size_t i = 0; i < G_N_ELEMENTS(edits) + strlen(text) - 1; i++) {
        g_autoptr(GString) damaged = g_string_new(text);
        if (i < G_N_ELEMENTS(edits))
            g_string_replace(damaged, edits[i][0], edits[i][1], 1);
        else
            g_string_truncate(damaged, i - G_N_ELEMENTS(edits));
        g_autoptr(GError) error = NULL;
        require(!stored_run_from_json(damaged->str, &error) && error->domain == INPUT_ERROR);
    }
}

TEST(the_actions_history_becomes_what_benchbot_would_have_read)
{
    static const struct {
        const char *name;
        double value;
        const char *better;
    } expected[] = {
        { "BM_repeated", 1000, "lower" }, /* the better of its two repetitions */
        { "BM_summed", 5, "lower" },
        { "BM_running_mean", 7, "lower" },
        { "BenchmarkFib", 450, "lower" },
        { "bench.py::test_fib", 2e6, "lower" },
        { "demo.Sort.run/size=10/mode=thrpt", 12, "higher" },
        { "score", 88, "higher" },
    };
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_sh(sandbox,
               "benchbot baseline import main " DATA_JS " --store data >&2 && benchbot history --store data --json -");
    g_autoptr(cJSON) history = sandbox_json(sandbox);
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        const cJSON *benchmark = report_benchmark(history, expected[i].name);
        assert_near(json_number(benchmark, "value"), expected[i].value, 1e-12);
        assert_string_equal(json_string(benchmark, "better"), expected[i].better);
    }
    assert_int_equal(cJSON_GetArraySize(json_member(history, "benchmarks")), G_N_ELEMENTS(expected) + 1);
    assert_contains(sandbox->out, "\"metric\":\t\"B/op\"");
    sandbox_sh(sandbox, "cat data/runs/main/2023-11/*");
    assert_contains(sandbox->out, "\"2023-11-14T22:13:20.123000Z\"");
    assert_contains(sandbox->out, "\"subject\":\t\"Subject\"");
    assert_contains(sandbox->out, "\"spread\":0.05");
}

TEST(importing_again_adds_nothing_however_the_file_was_saved)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "benchbot baseline import main " DATA_JS " && git rev-parse benchbot-data >tip");
    assert_string_equal(sandbox->out, "Imported 5 runs as 'main' into the branch 'benchbot-data'.\n");
    static const char *const forms[] = { "cat", "sed '1s/.*= //'", "sed '1s/^/\xef\xbb\xbf/; $s/$/;/; s/$/\r/'" };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        sandbox_sh(sandbox, "%s " DATA_JS " | benchbot baseline import main - && git rev-parse benchbot-data | cmp tip",
                   forms[i]);
        assert_contains(sandbox->out, "Imported 0 runs as 'main' into the branch 'benchbot-data'; 5 already there.");
    }
    sandbox_sh(sandbox, "for again in 1 2; do sh bench | benchbot baseline import file - && "
                        "sh bench | benchbot baseline import file - --commit HEAD; done");
    assert_int_equal(count_runs(sandbox, ".", "file"), 2);
}

TEST(a_bad_import_names_the_cause_and_stores_nothing)
{
    static const char *const cases[][3] = {
        { "head -n 30", "", "the JSON is cut off" },
        { "sed 's/1700000100000/null/'", "", "line 23: a run's 'date'" },
        { "sed 's/\"88\"/\"many\"/'", "", "the 'value' of 'score'" },
        { "sed '$s/$/ {}/'", "", "there is more after the JSON" },
        { "echo '{\"entries\": {}}'", "", "holds no runs" },
        { "cat", "--date 2026-01-01", "drop --commit, --date" },
        { "sh bench", "--date yesterday", "--date takes a date like" },
        { "sh bench", "--commit nope", "'nope' is not a commit" },
    };
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_expect(sandbox, 2, "(%s) <" DATA_JS " >in; benchbot baseline import main in %s", cases[i][0],
                       cases[i][1]);
        assert_contains(sandbox->err, cases[i][2]);
    }
    assert_int_equal(count_runs(sandbox, ".", ""), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(schema_1_reads_back_exactly),
        cmocka_unit_test(a_file_that_is_cut_off_or_altered_is_damaged),
        cmocka_unit_test(the_actions_history_becomes_what_benchbot_would_have_read),
        cmocka_unit_test(importing_again_adds_nothing_however_the_file_was_saved),
        cmocka_unit_test(a_bad_import_names_the_cause_and_stores_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
