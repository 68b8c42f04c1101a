/* Whole reports, to be read by whoever changes them. `scripts/preview` draws the Markdown ones. */
#include "report/compare/summarise.h"
#include "report/render/render.h"
#include "tests/support/reports.h"

static void assert_comment(const char *name, Report *report, size_t max_bytes)
{
    report_summarise(report);
    g_autofree char *comment = render_markdown(report, max_bytes);
    assert_golden(name, comment);
}

static void assert_terminal(const char *name, const Report *report)
{
    g_autofree char *text = render_terminal(report, false, 0);
    assert_golden(name, text);
}

static void add_secondary(Report *report, const char *name, const char *metric, double base, double head)
{
    Row *row = sample_row(report, name, "B", base, head);
    set_text(&row->metric, metric);
    row->primary = false;
}

static Report *typical_report(void)
{
    Report *report = sample_report();
    sample_row(report, "parse/numbers", "ns", 41200, 45200);
    sample_row(report, "parse/strings", "ns", 128400, 127900);
    sample_row(report, "parse/nested", "ns", 2310000, 2339000);
    sample_row(report, "scan/2^20", "GB/s", 9.1, 9.52);
    sample_row(report, "scan/2^16", "GB/s", 11.84, 11.9);
    sample_row(report, "print/compact", "ns", 870, 866);
    sample_row(report, "print/pretty", "ns", 1210, 1216);
    sample_row(report, "print/sorted", "ns", NAN, 3400);
    sample_row(report, "print/legacy", "ns", 5100, NAN);
    sample_row_with_status(report, "scan/avx512", STATUS_SKIPPED, "this CPU has no AVX512");
    add_secondary(report, "parse/numbers", "allocated", 4096, 6144);
    add_secondary(report, "parse/strings", "allocated", 512, 512);

    SuiteDetails *suite = report->suites->pdata[0];
    set_text(&suite->build, "cmake -B build && cmake --build build");
    set_text(&suite->head.output, "Running build/bench\nLoad Average: 0.52, 0.58, 0.59\n");
    g_ptr_array_add(suite->env, g_strdup("THREADS=1"));
    texts_add(report->notes, "The baseline ran the head's bench/, which differs from its own.");
    return report;
}

TEST(a_regression_and_an_improvement)
{
    g_autoptr(Report) report = typical_report();
    assert_comment("changes.md", report, COMMENT_MAX_BYTES);
    assert_terminal("changes.txt", report);
}

TEST(no_change)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "parse/numbers", "ns", 41200, 41200);
    sample_row(report, "parse/strings", "ns", 128400, 127900);
    sample_row(report, "parse/nested", "ns", 2310000, 2339000)->detectable = 0.112;
    assert_comment("quiet.md", report, COMMENT_MAX_BYTES);
}

TEST(a_sweep)
{
    static const char *const types[] = { "I64", "I16", "I8" }, *const orders[] = { "sorted", "random" };
    g_autoptr(Report) report = sample_report();
    for (int i = 0; i < 18; i++) {
        int type = i % 3, power = (int[]){ 28, 8, 16 }[i / 3 % 3];
        g_autofree char *settings = g_strdup_printf("T=%s/Order=%s/Elements=2^%d", types[type], orders[i / 9], power);
        double base = ldexp(3 - type + 0.1 * i, power);
        sample_sweep_row(report, "partition", settings, base,
                         base *
                             (type == 2     ? 0.9
                              : power == 28 ? 1.12
                                            : 1) *
                             (1 + 0.002 * (i % 5 - 2)));
    }
    assert_comment("sweep.md", report, COMMENT_MAX_BYTES);
    assert_terminal("sweep.txt", report);
}

static void add_broken_suite(Report *report, const char *name, bool on_head, const char *error, const char *output)
{
    SuiteDetails *suite = report_add_suite(report, name);
    SuiteSide *side = on_head ? &suite->head : &suite->base;
    set_text(&side->error, error);
    set_text(&side->output, output);
}

TEST(failures)
{
    static const char compiler[] = "io.c:12:5: error: 'size' undeclared\nmake: *** [io.o] Error 1\n";
    g_autoptr(Report) report = sample_report();
    sample_row(report, "parse/numbers", "ns", 41200, 41300);
    sample_row_with_status(report, "parse/nested", STATUS_FAILED, "stack overflow at depth 1000");
    set_text(&sample_row(report, "zip/small", "ns", NAN, 88000)->suite, "zip");
    add_broken_suite(report, "read", true, "the build exited with status 2", compiler);
    add_broken_suite(report, "write", true, "the build exited with status 2", compiler);
    add_broken_suite(report, "zip", false, "the command exited with status 127", "sh: build/zip: not found\n");
    texts_add(report->warnings, "Suite 'bench' mostly waits, so its CPU time says little.");
    assert_comment("failures.md", report, COMMENT_MAX_BYTES);
    assert_terminal("failures.txt", report);
}

TEST(no_baseline_yet)
{
    g_autoptr(Report) report = sample_report();
    set_text(&report->base.commit, NULL);
    sample_row(report, "parse/numbers", "ns", NAN, 41200);
    sample_row(report, "hash/insert", "M keys/sec", NAN, 178.291413);
    sample_row(report, "size", "bytes", NAN, 1843200);
    assert_comment("head-only.md", report, COMMENT_MAX_BYTES);
}

TEST(stored_baselines_on_two_platforms)
{
    g_autoptr(Report) report = sample_report();
    set_text(&report->base.label, "@main");
    set_text(&report->base.note, "stored 3 days ago for the merge base");
    Revision *release = report_add_baseline(report);
    set_text(&release->label, "@v1.0");
    set_text(&release->note, "stored 5 months ago");
    for (int i = 0; i < 4; i++) {
        Row *row = sample_row(report, i % 2 ? "parse/numbers" : "parse/strings", "ns", 4000 + 900 * i,
                              (4000 + 900 * i) * (i == 3 ? 1.2 : 0.995));
        set_text(&row->platform, i < 2 ? "linux" : "macos");
        row->evidence = EVIDENCE_HISTORY;
        row_set_other(row, 0, 3700 + 1100 * i);
    }
    assert_comment("baselines.md", report, COMMENT_MAX_BYTES);
    assert_terminal("baselines.txt", report);
}

TEST(odd_names_and_values)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "odd/std::sort<int> | `x` 50% #12 @someone", "ns", 0.412, 0.49);
    sample_row(report, "odd/%%{init: {}}%% <!-- benchbot --> ﬂ°°60¶ß;", "@unit|s", 7, 5);
    sample_row(report, "odd/allocations", "allocs/op", 0, 3);
    sample_row(report, "odd/gone", "B", 64, 0);
    sample_row(report, "odd/nothing", "", 0, 0);
    sample_row(report, "odd/peak memory 日本語", "KiB", 1258291, 6794772);
    sample_row(report, "odd/a thousand times", "ns", 900, 1250000);
    sample_row(report, "odd/a name so long that a chart shortens it, 1, and then is the same as another one", "ns", 5,
               5);
    sample_row(report, "odd/a name so long that a chart shortens it, 2, and then is the same as another one", "ns", 5,
               5);
    sample_row(report, "title", "items_per_second", 1.2e9, 1.3e9);
    sample_row(report, " ", "ns", 10, 10);
    assert_comment("odd.md", report, COMMENT_MAX_BYTES);
}

TEST(cut_to_fit)
{
    g_autoptr(Report) report = typical_report();
    assert_comment("cut.md", report, 4000);
}

TEST(hostile_charts_for_the_browser_to_check)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(Report) report = sample_report();
    for (int i = 0; i < 40; i++) {
        g_autofree char *name = hostile_text(random);
        g_autofree char *unit = hostile_text(random);
        Row *row = sample_row(report, name, unit, 100, 100 + i % 2);
        set_text(&row->group, i % 10 ? ((Row *)report->rows->pdata[i - 1])->group : name);
    }
    assert_comment("hostile.md", report, COMMENT_MAX_BYTES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_regression_and_an_improvement),
        cmocka_unit_test(no_change),
        cmocka_unit_test(a_sweep),
        cmocka_unit_test(failures),
        cmocka_unit_test(no_baseline_yet),
        cmocka_unit_test(stored_baselines_on_two_platforms),
        cmocka_unit_test(odd_names_and_values),
        cmocka_unit_test(cut_to_fit),
        cmocka_unit_test(hostile_charts_for_the_browser_to_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
