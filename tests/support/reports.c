#include "tests/support/reports.h"

#include "report/compare/summarise.h"

void set_text(char **target, const char *text)
{
    g_free(*target);
    *target = g_strdup(text);
}

Report *sample_report(void)
{
    Report *report = report_new();
    report->base.kind = report->head.kind = REVISION_MEASURED;
    set_text(&report->base.commit, "1a2b3c4d5e6f1a2b3c4d5e6f1a2b3c4d5e6f1a2b");
    set_text(&report->head.commit, "5d6e7f8091a25d6e7f8091a25d6e7f8091a25d6e");
    set_text(&report->context.repository, "example/project");
    set_text(&report->context.run_url, "https://example.com/runs/7");
    set_text(&report->context.reproduce, "benchbot run --base 1a2b3c4 --head 5d6e7f8 --seed 7");
    report->context.pull_request = 12;
    report->false_alarm_rate = 0.01;

    SuiteDetails *suite = report_add_suite(report, "bench");
    set_text(&suite->command, "build/bench --benchmark_format=json");
    set_text(&suite->format, "gbench");
    set_text(&suite->method, "alternate");
    set_text(&suite->machine, "x86_64, 4 CPUs, Linux");
    suite->stop = STOP_SETTLED;
    suite->rounds = 24;
    suite->seconds = 170;
    return report;
}

static void fill_side(Side *side, double value, int phase)
{
    if (isnan(value))
        return;
    side->present = true;
    side->value = value;
    side->noise = 0.012 + 0.003 * phase;
    for (int round = 0; round < 4; round++) {
        double measured = value * (1 + 0.004 * ((round * (2 + phase)) % 5 - 2));
        g_array_append_val(side->values, measured);
    }
}

static void judge(Row *row)
{
    double base = row->base.value, head = row->head.value;
    row->evidence = EVIDENCE_PAIRED;
    row->threshold = 0.02;
    row->detectable = 0.03;
    row->verdict = (head > base) == (row->better == BETTER_HIGHER) ? VERDICT_IMPROVED : VERDICT_REGRESSED;
    if (fabs(head - base) <= row->threshold * fabs(base))
        row->verdict = VERDICT_UNCHANGED;
    if (base != 0 || head == 0)
        row->change = head == base ? 0 : (head - base) / fabs(base);
    if (base > 0 && head > 0) {
        row->relative = row->better == BETTER_HIGHER ? head / base : base / head;
        row->low = head / base / 1.008 - 1;
        row->high = head / base * 1.008 - 1;
    }
}

Row *sample_row(Report *report, const char *name, const char *unit, double base, double head)
{
    Row *row = report_add_row(report);
    set_text(&row->suite, "bench");
    set_text(&row->name, name);
    set_text(&row->family, name);
    set_text(&row->unit, unit);
    row->group = g_strndup(name, strcspn(name, "/"));
    row->primary = true;
    row->better = unit_better(unit);
    fill_side(&row->base, base, 0);
    fill_side(&row->head, head, 1);
    if (row->base.present && row->head.present)
        judge(row);
    else
        row->verdict = row->head.present ? VERDICT_ADDED : VERDICT_REMOVED;
    return row;
}

Row *sample_sweep_row(Report *report, const char *family, const char *settings, double base, double head)
{
    g_autofree char *name = g_strconcat(family, "/", settings, NULL);
    Row *row = sample_row(report, name, "ns", base, head);
    set_text(&row->family, family);
    g_auto(GStrv) pairs = g_strsplit(settings, "/", 0);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        params_set(&row->params, parts[0], parts[1]);
    }
    return row;
}

Row *sample_row_with_status(Report *report, const char *name, ResultStatus status, const char *reason)
{
    Row *row = sample_row(report, name, "ns", 1500, NAN);
    row->head.present = true;
    row->head.status = status;
    set_text(&row->head.reason, reason);
    row->verdict = status == STATUS_FAILED ? VERDICT_FAILED : VERDICT_SKIPPED;
    return row;
}

char *hostile_text(GRand *random)
{
    static const char pieces[] =
        "|¦\\|¦\\¦`¦``¦```¦*¦**¦_¦__¦~~¦<b>¦</b>¦</details>¦</summary>¦</code>¦<!-- benchbot -->¦<!--¦-->¦<img src=x>¦"
        "@someone¦@org/team¦#12¦GH-12¦a/b#3¦deadbeef1¦http://example.com¦www.example.com¦a@example.com¦[a](b)¦![a](b)¦"
        "[^1]¦&amp;¦&#64;¦:smile:¦$x$¦%¦%%{init}%%¦:¦;¦# ¦- ¦1. ¦> ¦---¦=¦!¦(¦)¦'¦\"¦ ¦  ¦\n¦\n\n¦\r¦\t¦\033[31m¦\u202e¦"
        "ﬂ°°60¶ß¦é¦日本語¦🚀¦title¦section¦a¦Z¦7¦/¦.";
    g_auto(GStrv) choices = g_strsplit(pieces, "¦", 0);
    GString *text = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 1, 8); count > 0; count--)
        g_string_append(text, choices[g_rand_int_range(random, 0, (int)g_strv_length(choices))]);
    return g_string_free(text, false);
}

static bool one_in(GRand *random, int odds)
{
    return g_rand_int_range(random, 0, odds) == 0;
}

/* Each of the NULL-terminated `targets` becomes hostile one time in `odds`. */
static void spoil(GRand *random, int odds, char **const *targets)
{
    for (; *targets; targets++) {
        if (one_in(random, odds)) {
            g_free(**targets);
            **targets = hostile_text(random);
        }
    }
}

static double odd_value(GRand *random)
{
    static const double odd[] = { 0, -3, 1e-30, 1e30, 1000, NAN };
    if (one_in(random, 5))
        return odd[g_rand_int_range(random, 0, G_N_ELEMENTS(odd))];
    return g_rand_double_range(random, 980, 1020);
}

static void add_hostile_group(Report *report, GRand *random)
{
    g_autofree char *group = hostile_text(random);
    g_auto(GStrv) words = g_new0(char *, 6);
    for (int i = 0; i < 5; i++)
        words[i] = hostile_text(random);
    bool is_sweep = one_in(random, 2);
    for (int i = g_rand_int_range(random, 1, 30); i > 0; i--) {
        g_autofree char *name = hostile_text(random);
        Row *row = one_in(random, 12) ? sample_row_with_status(report, name, STATUS_SKIPPED + one_in(random, 2), name)
                                      : sample_row(report, name, "ns", odd_value(random), odd_value(random));
        set_text(&row->group, group);
        row->primary = !one_in(random, 8);
        spoil(random, 8, (char **[]){ &row->unit, &row->note, &row->metric, &row->suite, &row->platform, NULL });
        for (int key = 0; key < 3 && is_sweep; key++)
            params_set(&row->params, words[key], words[3 + one_in(random, 2)]);
        for (unsigned column = 0; column < report->baselines->len; column++)
            row_set_other(row, column, odd_value(random));
    }
}

static void add_hostile_suite(Report *report, GRand *random)
{
    SuiteDetails *suite = report_add_suite(report, "suite");
    spoil(random, 1,
          (char **[]){ &suite->name, &suite->build, &suite->command, &suite->format, &suite->method, &suite->machine,
                       &suite->base.output, &suite->head.output, NULL });
    spoil(random, 2, (char **[]){ &suite->platform, &suite->base.error, &suite->head.error, NULL });
    suite->stop = (StopReason)g_rand_int_range(random, STOP_NONE, STOP_UNAFFECTED + 1);
    g_ptr_array_add(suite->env, hostile_text(random));
}

Report *hostile_report(GRand *random)
{
    Report *report = sample_report();
    spoil(random, 2,
          (char **[]){ &report->base.label, &report->base.note, &report->head.label, &report->head.note,
                       &report->context.platform, &report->context.reproduce, NULL });
    report->cancelled = one_in(random, 6);
    while (one_in(random, 3)) {
        Revision *baseline = report_add_baseline(report);
        spoil(random, 1, (char **[]){ &baseline->label, &baseline->note, NULL });
    }
    for (int i = g_rand_int_range(random, 0, 8); i > 0; i--)
        g_ptr_array_add(one_in(random, 4) ? report->notes : report->warnings, hostile_text(random));
    for (int i = g_rand_int_range(random, 0, 5); i > 0; i--)
        add_hostile_suite(report, random);
    for (int i = g_rand_int_range(random, 0, one_in(random, 8) ? 20 : 4); i > 0; i--)
        add_hostile_group(report, random);
    report_summarise(report);
    return report;
}
