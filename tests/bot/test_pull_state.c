/* A pull request's state as a value: what accepts mean, what the marker keeps, and how long the comment gets. */
#include "bot/ci/acceptance.h"
#include "bot/ci/comment_text.h"
#include "bot/ci/marker.h"
#include "report/compare/summarise.h"
#include "report/util/secrets.h"
#include "tests/support/markdown.h"
#include "tests/support/reports.h"

#define COMMIT "5d6e7f8091a25d6e7f8091a25d6e7f8091a25d6e"
#define RUN_URL "https://example.com/runs/7"

static const RunIdentity any_run = { COMMIT, 7, RUN_URL, SCOPE_ALL };

/* Moves on with every comment. */
static gint64 now_s;

/* What the next job reads, once the comment is posted. */
static void post(PullState **state)
{
    g_autofree char *text = comment_text(*state, "job");
    assert_in_range(strlen(text), 1, COMMENT_MAX_BYTES);
    assert_true(g_utf8_validate(text, -1, NULL) && marker_is_in(text, "job") && !marker_is_in(text, NULL));
    g_autofree char *before = comment_markdown(*state);
    pull_state_free(*state);
    *state = marker_read(text, ++now_s);
    g_autofree char *after = comment_markdown(*state);
    assert_string_equal(after, before);
}

/* Takes `report`. */
static void add(PullState **state, Report *report, Scope scope)
{
    report->context.scope = scope;
    report_summarise(report);
    pull_state_add_report(*state, &any_run, report, FAIL_ON_REGRESSION, false);
    comment_fit_report(*state, report, "job");
    report_free(report);
    post(state);
}

/* `names` are separated by semicolons. Each took 100 ns on the baseline. */
static Report *report_of(const char *names, double head_ns)
{
    Report *report = sample_report();
    g_auto(GStrv) list = g_strsplit(names, ";", -1);
    for (char **name = list; *name; name++)
        sample_row(report, *name, "ns", 100, head_ns);
    return report;
}

static PullState *regressed(const char *names)
{
    PullState *state = pull_state_new();
    add(&state, report_of(names, 150), SCOPE_ALL);
    return state;
}

/* Returns the reply. */
static char *accept_at(PullState **state, const char *words, gint64 written_s)
{
    char *reply = NULL;
    if (pull_state_accept(*state, &(AcceptComment){ words, "ada", COMMIT, written_s }, &reply) > 0)
        post(state);
    else
        assert_non_null(reply);
    return reply;
}

static void accept(PullState **state, const char *words)
{
    g_free(accept_at(state, words, ++now_s));
}

static void assert_accepted(const PullState *state, const char *names)
{
    g_autoptr(GString) found = g_string_new(NULL);
    for (unsigned i = 0; i < state->problems->len; i++) {
        const Problem *problem = state->problems->pdata[i];
        if (problem_stands(problem) && problem->acceptance.by)
            g_string_append_printf(found, "%s%s", found->len ? ";" : "", problem->name);
    }
    assert_string_equal(found->str, names);
}

TEST(the_words_accept_what_the_grammar_says_and_nothing_else)
{
    static const char *const cases[][3] = {
        { "a;b", "all needed", "a;b" },
        { "a;b", "ALL needed", "a;b" },
        { "a;all", "all needed", "all" },
        { "a;all", "\".*\" needed", "a;all" },
        { "quicksort;sort", "sort needed", "sort" },
        { "quicksort;sort", "`sort`\u00a0needed", "sort" },
        { "sort;sort big", "sort big needed", "sort big" },
        { "a+b(c;aab", "a+b(c needed", "a+b(c" },
        { "a.c;abc", "a.c needed", "a.c" },
        { "quicksort;sort", "\"sort\" needed", "quicksort;sort" },
        { "a b;c", "“a b” it’s needed", "a b" },
        { "a b;c", "‘a b’ needed", "a b" },
        { "parse_a;parse_b;sort", "^parse needed", "parse_a;parse_b" },
        { "sort", "it is fine", "sort" },
        { "parse;sort", "it is fine", "" },
        { "parse;sort", "srot needed", "" },
        { "parse;sort", "Sort needed", "" },
        { "parse;sort", "json-parse needed", "" },
        { "parse;sort", "s.rt needed", "" },
        { "parse;sort", "allow it", "" },
        { "parse;sort", "all", "" },
        { "sort", "", "" },
        { "sort", "sort", "" },
        { "sort", "srot needed", "" },
        { "sort", "`hash` needed", "" },
        { "sort", "^hash needed", "" },
        { "sort", "\"\" needed", "" },
        { "sort", "\"(\" needed", "" },
        { "sort", "\"hash needed", "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PullState) pull = regressed(cases[i][0]);
        for (unsigned repeat = 0; repeat < 2; repeat++) {
            g_autofree char *reply = accept_at(&pull, cases[i][1], ++now_s);
            assert_accepted(pull, cases[i][2]);
            if (!*cases[i][2])
                assert_contains(reply, "\n/benchmark accept sort REASON\n");
        }
    }
}

TEST(the_line_that_the_comment_offers_accepts_everything)
{
    static const char *const names[] = { "sort", "a;b", "all;b" };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(PullState) pull = regressed(names[i]);
        g_autofree char *text = comment_markdown(pull);
        g_auto(GStrv) parts = g_regex_split_simple("`/benchmark accept (.*?)`", text, 0, 0);
        g_autofree char *words = g_strconcat(parts[1], " needed", NULL);
        accept(&pull, words);
        assert_int_equal(pull_state_status(pull), PULL_SUCCESS);
    }
}

TEST(the_name_of_a_regression_that_is_gone_is_no_reason)
{
    g_autoptr(PullState) pull = regressed("parse;sort");
    add(&pull, report_of("sort", 100), SCOPE_PART);
    accept(&pull, "sort needed");
    assert_accepted(pull, "");
}

TEST(an_accept_covers_what_its_writer_saw_of_a_commit_that_was_measured_again)
{
    g_autoptr(PullState) pull = regressed("grown;same");
    gint64 written_s = ++now_s;
    Report *again = report_of("new;same", 151);
    sample_row(again, "grown", "ns", 100, 400);
    add(&pull, again, SCOPE_ALL);
    g_autofree char *reply = accept_at(&pull, "all needed", written_s);
    assert_accepted(pull, "same");
    assert_contains(reply, "Not all was accepted");
    assert_int_equal(pull_state_status(pull), PULL_FAILURE);
}

static Report *in_one_round(Report *report)
{
    ((SuiteDetails *)report->suites->pdata[0])->rounds = 1;
    return report;
}

TEST(one_round_confirms_a_regression_but_neither_shrinks_nor_clears_it)
{
    g_autoptr(PullState) pull = regressed("sort");
    add(&pull, in_one_round(report_of("sort", 150)), SCOPE_PART);
    assert_int_equal(problems_count(pull->problems).open, 1);
    add(&pull, in_one_round(report_of("sort", 105)), SCOPE_PART);
    add(&pull, in_one_round(report_of("sort", 100)), SCOPE_PART);
    g_autofree char *text = comment_markdown(pull);
    assert_contains(text, "### 🔴 An earlier run found 1 regression\n");
    assert_contains(text, "**50.0% slower**");
}

static Report *against_stored(Report *report, const char *label)
{
    report->base.kind = REVISION_STORED;
    set_text(&report->base.label, label);
    return report;
}

TEST(only_the_same_baseline_clears_a_regression)
{
    g_autoptr(PullState) pull = regressed("sort");
    add(&pull, against_stored(report_of("sort", 100), "@v1"), SCOPE_PART);
    assert_int_equal(pull_state_status(pull), PULL_FAILURE);
    add(&pull, against_stored(report_of("sort", 150), "@v1"), SCOPE_PART);
    add(&pull, report_of("sort", 100), SCOPE_ALL);
    add(&pull, against_stored(report_of("sort", 100), "@v2"), SCOPE_PART);
    g_autofree char *text = comment_markdown(pull);
    assert_contains(text, "**50.0% slower** than `@v1`");
    add(&pull, against_stored(report_of("sort", 100), "@v1"), SCOPE_PART);
    assert_int_equal(pull_state_status(pull), PULL_SUCCESS);
}

TEST(a_failing_benchmark_stands_until_it_runs_again)
{
    g_autoptr(PullState) pull = pull_state_new();
    Report *report = report_of("sort", 100);
    sample_row_with_status(report, "parse", STATUS_FAILED, "it crashed");
    add(&pull, report, SCOPE_ALL);
    add(&pull, report_of("sort", 50), SCOPE_PART);
    g_autofree char *text = comment_markdown(pull);
    assert_contains(text, "### ❌ An earlier run found 1 failure\n");
    assert_int_equal(pull_state_status(pull), PULL_ERROR);
    add(&pull, report_of("parse", 100), SCOPE_PART);
    assert_int_equal(pull_state_status(pull), PULL_SUCCESS);
}

/* Its names hardly compress. */
static Report *huge_report(double head_ns)
{
    Report *report = sample_report();
    for (unsigned i = 0; i < 3000; i++) {
        g_autofree char *name = g_compute_checksum_for_data(G_CHECKSUM_SHA512, (const guchar *)&i, sizeof i);
        sample_row(report, name, "ns", 100, head_ns);
    }
    return report;
}

TEST(regressions_that_there_is_no_room_for_stay_open_until_all_are_accepted_or_gone)
{
    g_autoptr(PullState) pull = pull_state_new();
    add(&pull, huge_report(150), SCOPE_ALL);
    g_autofree char *reply = accept_at(&pull, "\".\" needed", ++now_s);
    assert_contains(reply, "only `all` accepts those");
    add(&pull, report_of("sort", 100), SCOPE_ALL);
    assert_int_equal(pull_state_status(pull), PULL_FAILURE);
    add(&pull, huge_report(100), SCOPE_ALL);
    assert_int_equal(pull_state_status(pull), PULL_SUCCESS);

    add(&pull, huge_report(200), SCOPE_ALL);
    accept(&pull, "all needed");
    assert_int_equal(pull_state_status(pull), PULL_SUCCESS);
    g_autofree char *text = comment_markdown(pull);
    assert_contains(text, "### ☑️ 3000 of 3000 benchmarks are slower; accepted\n");
    assert_contains(text, "</details>");
}

TEST(hostile_names_and_reasons_stay_text_through_every_change)
{
    for (guint32 seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(PullState) pull = pull_state_new();
        for (Scope scope = SCOPE_ALL; scope <= SCOPE_PART; scope++) {
            Report *report = hostile_report(random);
            set_text(&report->context.run_url, RUN_URL);
            add(&pull, report, scope);
            g_autofree char *reason = hostile_text(random), *valid = g_utf8_make_valid(reason, -1);
            g_autofree char *words = g_strconcat(seed % 2 ? "^.[a-m] " : "", valid, NULL);
            g_autofree char *reply = accept_at(&pull, words, ++now_s), *text = comment_markdown(pull);
            g_autofree char *both = g_strconcat(text, "\n", reply, NULL), *fault = markdown_fault(both, RUN_URL);
            if (fault)
                fail_msg("seed %u: %s", seed, fault);
        }
    }
}

TEST(the_marker_holds_no_secret)
{
    secret_register("hunter2hunter2");
    Report *report = report_of("login/hunter2hunter2;sort", 150);
    set_text(&((Row *)report->rows->pdata[0])->platform, "hunter2hunter2");
    g_autoptr(PullState) pull = pull_state_new();
    add(&pull, against_stored(report, "@hunter2hunter2"), SCOPE_ALL);
    accept(&pull, "all for hunter2hunter2");
    for (unsigned i = 0; i < pull->problems->len; i++) {
        const Problem *problem = pull->problems->pdata[i];
        g_autofree char *kept = g_strconcat(problem->name, problem->baseline, problem->acceptance.reason,
                                            pull->report.opening, pull->report.folds, problem->place, NULL);
        assert_lacks(kept, "hunter2");
    }
    assert_accepted(pull, "sort;login/***");
}

TEST(a_damaged_marker_vouches_for_nothing)
{
    g_autoptr(PullState) pull = marker_read("text\n<!-- benchbot id= commit=" COMMIT " run=7 state=AAAA -->\n", 1);
    add(&pull, report_of("sort", 100), SCOPE_PART);
    assert_int_equal(pull_state_status(pull), PULL_AS_IT_WAS);
}

TEST(a_red_comment_of_the_first_format_needs_a_full_run)
{
    static const char json[] =
        "{\"report\":true,\"red\":true,\"groups\":[{\"of\":[[\"5a51d9d17d1e9318\",0.52,3,\"sort\"]]}]}";
    g_autofree char *word = g_base64_encode((const guchar *)json, strlen(json));
    g_autofree char *body = g_strconcat("### ❌ 1 suite failed; 1 benchmark is slower\n\ntext\n\n<sub>Job `job`</sub>\n"
                                        "\n<!-- benchbot id=job commit=" COMMIT " run=7 alarms= regressions=",
                                        word, " -->\n", NULL);
    g_autoptr(PullState) pull = marker_read(body, 0);
    accept(&pull, "sort needed");
    g_autofree char *text = comment_markdown(pull);
    assert_contains(text, "### ❌ 1 suite failed; 1 benchmark is slower; accepted\n");
    assert_lacks(text, "Job");
    assert_int_equal(pull_state_status(pull), PULL_AS_IT_WAS);
    add(&pull, report_of("hash", 100), SCOPE_SUITES);
    assert_int_equal(pull_state_status(pull), PULL_ERROR);
    add(&pull, report_of("hash", 100), SCOPE_ALL);
    assert_int_equal(pull_state_status(pull), PULL_SUCCESS);
}

TEST(each_format_keeps_the_acceptance_of_an_earlier_commit)
{
    static const char *const paths[] = { "tests/fixtures/comments/marker-1.md", "tests/fixtures/comments/marker-2.md" };
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *body = source_file_read(paths[i]);
        g_autoptr(PullState) pull = marker_read(body, 1);
        Report *report = report_of("hash;scan;sort", 130);
        for (unsigned j = 0; j < report->rows->len; j++)
            set_text(&((Row *)report->rows->pdata[j])->suite, "fixed");
        add(&pull, report, SCOPE_ALL);
        assert_accepted(pull, "hash;sort");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_words_accept_what_the_grammar_says_and_nothing_else),
        cmocka_unit_test(the_line_that_the_comment_offers_accepts_everything),
        cmocka_unit_test(the_name_of_a_regression_that_is_gone_is_no_reason),
        cmocka_unit_test(an_accept_covers_what_its_writer_saw_of_a_commit_that_was_measured_again),
        cmocka_unit_test(one_round_confirms_a_regression_but_neither_shrinks_nor_clears_it),
        cmocka_unit_test(only_the_same_baseline_clears_a_regression),
        cmocka_unit_test(a_failing_benchmark_stands_until_it_runs_again),
        cmocka_unit_test(regressions_that_there_is_no_room_for_stay_open_until_all_are_accepted_or_gone),
        cmocka_unit_test(hostile_names_and_reasons_stay_text_through_every_change),
        cmocka_unit_test(the_marker_holds_no_secret),
        cmocka_unit_test(a_damaged_marker_vouches_for_nothing),
        cmocka_unit_test(a_red_comment_of_the_first_format_needs_a_full_run),
        cmocka_unit_test(each_format_keeps_the_acceptance_of_an_earlier_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
