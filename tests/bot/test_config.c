#include "bot/commands/options.h"
#include "bot/config/config.h"
#include "bot/config/trust.h"
#include "tests/support/testing.h"

#define SUITE "suites:\n  - name: a\n    run: ./a\n"

static Config *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    Config *config = config_parse(text, "b.yml", &error);
    assert_no_error(error);
    require(config);
    return config;
}

static const Suite *suite_at(const Config *config, unsigned index)
{
    require(index < config->suites->len);
    return config->suites->pdata[index];
}

static void assert_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) config = config_parse(text, "b.yml", &error);
    if (!error)
        fail_at(__FILE__, __LINE__, "accepted:\n%s", text);
    assert_contains(error->message, message);
}

TEST(defaults_are_those_of_the_manual)
{
    g_autoptr(Config) config = parse(SUITE);
    const Suite *suite = suite_at(config, 0);
    assert_near(suite->threshold, 0.02, 0);
    assert_int_equal(suite->rounds, 60);
    assert_int_equal(suite->warmup, 1);
    assert_int_equal(suite->cpu, CPU_ANY);
    assert_int_equal(suite->method, METHOD_ALTERNATE);
    assert_near(config->budget_s, 600, 0);
    assert_near(config->false_alarm_rate, 0.01, 0);
    assert_int_equal(config->fail_on, FAIL_ON_ERROR);
}

TEST(the_dashboard_is_a_plain_web_address)
{
    g_autoptr(Config) config = parse("dashboard: https://octo.example/demo/\n" SUITE);
    assert_string_equal(config->dashboard, "https://octo.example/demo/");
    assert_refused("dashboard: octo.example/demo\n", "b.yml:1:12: 'dashboard' takes an address");
    assert_refused("dashboard: https://octo.example/#top\n", "with no '#' in it");
    assert_refused("dashboard: https://octo.example/) [x](y\n", "takes an address");
}

TEST(every_kind_of_key_is_read)
{
    g_autofree char *text = source_file_read("tests/fuzz/seeds/config/every-key.yml");
    g_autoptr(Config) config = parse(text);
    assert_near(config->budget_s, 5400, 0);
    assert_int_equal(config->comment, COMMENT_ON_CHANGE);
    assert_string_equal(config->overlay[0], "bench/");
    assert_string_equal(suite_at(config, 0)->group_by[1], "type");
    assert_int_equal(suite_at(config, 0)->summary, SUMMARY_MEDIAN);
    assert_string_equal(suite_at(config, 1)->name, "second");
    assert_string_equal(suite_at(config, 1)->run, "./bench");
    assert_string_equal(suite_at(config, 2)->columns.value, "time");
    const Pattern *pattern = suite_at(config, 3)->patterns->pdata[0];
    assert_near(pattern->scale, 0.001, 0);
    assert_int_equal(pattern->take, TAKE_LAST);
    const Rule *rule = config->rules->pdata[1];
    assert_true(rule->ignore && isnan(rule->threshold));
}

TEST(suites_inherit_top_level_keys_wherever_those_stand)
{
    g_autoptr(Config) config = parse(SUITE "    env: {B: own}\n  - {name: b, run: ./b, rounds: 9}\n"
                                           "rounds: 5\nenv: {A: shared, B: shared}\nbuild: make\n");
    assert_int_equal(suite_at(config, 0)->rounds, 5);
    assert_int_equal(suite_at(config, 1)->rounds, 9);
    assert_string_equal(g_environ_getenv(suite_at(config, 0)->env, "A"), "shared");
    assert_string_equal(g_environ_getenv(suite_at(config, 0)->env, "B"), "own");
    assert_null(suite_at(config, 0)->build);
}

TEST(values_may_be_spelt_as_people_do)
{
    g_autoptr(Config) config = parse("---\nthreshold: 2.5 %\nbudget: 2 min\nfail-on: Never\nrules:\n"
                                     "group-by: T, size\n" SUITE "    format: GBench\n    timeout: 500ms\n");
    assert_near(suite_at(config, 0)->threshold, 0.025, 0);
    assert_near(suite_at(config, 0)->timeout_s, 0.5, 0);
    assert_string_equal(suite_at(config, 0)->format, "gbench");
    assert_string_equal(suite_at(config, 0)->group_by[1], "size");
    assert_near(config->budget_s, 120, 0);
    assert_int_equal(config->fail_on, FAIL_ON_NEVER);
}

TEST(a_mistake_gets_its_place_and_a_suggestion)
{
    static const char *const cases[][2] = {
        { SUITE "    ronuds: 3\n", "b.yml:4:5: unknown key 'ronuds'; did you mean 'rounds'?" },
        { "Fail_on: never\n", "b.yml:1:1: unknown key 'Fail_on'; did you mean 'fail-on'?" },
        { SUITE "    format: gbnech\n", "b.yml:4:13: unknown format 'gbnech'; did you mean 'gbench'?" },
        { "better: up\n", "expected one of: lower, higher" },
        { "threshold: 0.05\n", "b.yml:1:12: '0.05' is not a percentage" },
        { "threshold: 2,5%\n", "'2,5%' is not a percentage" },
        { "threshold: -1%\n", "threshold goes from 0%" },
        { "budget: 10\n", "'10' is not a duration; give its unit" },
        { "budget: 0s\n", "leaves no time" },
        { "rounds: 0\n", "from 1 to 1000" },
        { "rounds:\n", "'rounds' has no value" },
        { "rounds: 3\nrounds: 4\n", "b.yml:2:1: 'rounds' is given twice" },
        { "run: x\n", "'run' belongs to a suite" },
        { SUITE "    budget: 1m\n", "move it to the top level" },
        { "suites:\n  - name: a\n", "b.yml:2:5: a suite needs 'run'" },
        { "suites:\n  name: a\n", "takes a list" },
        { SUITE "  - {name: a, run: b}\n", "b.yml:4:5: two suites are named 'a'" },
        { SUITE "    format: regex\n", "needs 'patterns'" },
        { SUITE "    patterns: [{match: 'x'}]\n", "captures nothing" },
        { SUITE "    patterns: [{match: '(x'}]\n", "b.yml:4:24: " },
        { SUITE "    dir: ../elsewhere\n", "outside the checkout" },
        { SUITE "    output: /home/*.json\n", "must stay inside" },
        { "overlay: [/etc]\n", "b.yml:1:11: '/etc' is outside the checkout" },
        { "env: [A=1]\n", "'env' takes names with their values" },
        { "build: [a, b]\n", "takes a single value" },
        { "suites:\n\t- name: a\n",
          "b.yml:2:1: not valid YAML (found character that cannot start any token); indent with spaces" },
        { "rules: [{match: \"\\d\"}]\n", "backslashes in 'single quotes'" },
        { "a: 1\nb: \001\n", "b.yml:2:4: not valid YAML" },
        { "rounds: 3\n---\nrounds: 4\n", "b.yml:2:1: a second document" },
        { "```yaml\nrounds: 3\n```\n", "remove the Markdown fence" },
        { "rounds:\u00a03\nbudget: 1m\n", "no-break spaces" },
        { "just words\n", "is made of keys and values" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

TEST(nesting_and_aliases_have_limits)
{
    g_autofree char *deep = g_strnfill(100000, '[');
    assert_refused(deep, "nested deeper than the limit");
    assert_refused("suites:\n  - &a {<<: *a}\n", "nested deeper than the limit");

    g_autoptr(GString) wide = g_string_new("suites:\n  - &s {name: s, run: x, patterns: [&p {match: (x)}");
    for (int i = 0; i < 400; i++)
        g_string_append(wide, ", *p");
    g_string_append(wide, "]}\n");
    for (int i = 0; i < 400; i++)
        g_string_append_printf(wide, "  - {<<: *s, name: s%d}\n", i);
    assert_refused(wide->str, "with its aliases the file is over the limit");
}

TEST(options_override_the_keys_of_every_suite)
{
    g_autoptr(Config) config = parse(SUITE "    rounds: 9\n    build: own\n");
    g_auto(Options) options = { 0 };
    g_auto(GStrv) words = g_strsplit("--rounds 4 --build make --env A=b=c --input-format json", " ", -1);
    require(options_parse(&options, "rounds build env input-format", words, NULL));
    ConfigRequest request = options_for_config(&options);
    require(config_override(config, &request, NULL));
    const Suite *suite = suite_at(config, 0);
    assert_int_equal(suite->rounds, 4);
    assert_string_equal(suite->format, "json");
    assert_string_equal(suite->env[0], "A=b=c");
    assert_string_equal(suite->build, "own");
    assert_string_equal(config->build, "make");
}

TEST(shards_take_each_suite_exactly_once)
{
    g_autoptr(GString) taken = g_string_new(NULL);
    for (unsigned shard = 1; shard <= 2; shard++) {
        g_autoptr(Config) config = parse(SUITE "  - {name: b, run: x}\n  - {name: c, run: x}\n");
        require(config_select_suites(config, NULL, shard, 2, NULL));
        for (unsigned i = 0; i < config->suites->len; i++)
            g_string_append_printf(taken, "%u%s ", shard, suite_at(config, i)->name);
    }
    assert_string_equal(taken->str, "1a 1c 2b ");
}

static char *adopt(Config *head, Config *target)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    config_adopt_trusted(head, target, warnings);
    g_ptr_array_add(warnings, NULL);
    return g_strjoinv("\n", (char **)warnings->pdata);
}

TEST(a_head_cannot_loosen_the_thresholds_of_its_target)
{
    g_autoptr(Config) head = parse("fail-on: never\nrules: [{match: ., ignore: true}]\n" SUITE
                                   "    threshold: 90%\n  - {name: renamed, run: x, threshold: 90%}\n");
    g_autoptr(Config) target = parse("fail-on: regression\nthreshold: 3%\n" SUITE "    threshold: 5%\n");
    g_autofree char *warnings = adopt(head, target);
    assert_contains(warnings, "The head changes 'threshold', 'fail-on', 'rules' in");
    assert_int_equal(head->fail_on, FAIL_ON_REGRESSION);
    assert_null(head->rules);
    assert_near(suite_at(head, 0)->threshold, 0.05, 0);
    assert_near(suite_at(head, 1)->threshold, 0.03, 0);

    g_autoptr(Config) same = parse("rules: [{match: x}]\nbuild: make\ntimeout: 1m\n" SUITE);
    g_autoptr(Config) twin = parse("rules: [{match: x}]\n" SUITE);
    g_autofree char *none = adopt(same, twin);
    assert_string_equal(none, "");
    assert_string_equal(same->build, "make");
}

TEST(every_key_that_bears_on_a_verdict_comes_from_the_target_even_for_a_renamed_suite)
{
    g_autoptr(Config) head =
        parse("overlay: [src]\nbudget: 1s\nsuites:\n"
              "- {name: new, run: other, better: higher, metric: m, summary: mean, rounds: 1, cpu: 0, unit: ops/s,\n"
              "   patterns: [{name: p, match: (1), better: higher, metric: side}, {name: q, match: (2), unit: ms}]}");
    g_autoptr(Config) target = parse("suites: [{name: old, run: x, patterns: [{name: p, match: (.)}]}]");
    g_free(adopt(head, target));
    const Suite *suite = suite_at(head, 0);
    const Pattern *kept = suite->patterns->pdata[0], *added = suite->patterns->pdata[1];
    assert_true(!head->overlay && head->budget_s == 600 && suite->rounds == 60 && suite->cpu == CPU_ANY);
    assert_true(!suite->better && !suite->metric && !suite->unit && suite->summary == SUMMARY_BEST);
    assert_true(!kept->better && !kept->metric);
    assert_true(g_str_has_suffix(g_regex_get_pattern(kept->match), "(1)"));
    assert_string_equal(added->unit, "ms");
    assert_string_equal(suite->run, "other");
}

TEST(a_new_suite_keeps_its_direction_and_a_dropped_one_is_named)
{
    g_autoptr(Config) head = parse(SUITE "  - {name: score, run: y, better: higher}\n");
    g_autoptr(Config) target = parse(SUITE);
    g_autofree char *none = adopt(head, target);
    assert_string_equal(none, "");
    assert_int_equal(suite_at(head, 1)->better, BETTER_HIGHER);

    g_autofree char *warnings = adopt(target, head);
    assert_string_equal(warnings, "The head drops the suite 'score', so it is not measured.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_those_of_the_manual),
        cmocka_unit_test(the_dashboard_is_a_plain_web_address),
        cmocka_unit_test(every_kind_of_key_is_read),
        cmocka_unit_test(suites_inherit_top_level_keys_wherever_those_stand),
        cmocka_unit_test(values_may_be_spelt_as_people_do),
        cmocka_unit_test(a_mistake_gets_its_place_and_a_suggestion),
        cmocka_unit_test(nesting_and_aliases_have_limits),
        cmocka_unit_test(options_override_the_keys_of_every_suite),
        cmocka_unit_test(shards_take_each_suite_exactly_once),
        cmocka_unit_test(a_head_cannot_loosen_the_thresholds_of_its_target),
        cmocka_unit_test(every_key_that_bears_on_a_verdict_comes_from_the_target_even_for_a_renamed_suite),
        cmocka_unit_test(a_new_suite_keeps_its_direction_and_a_dropped_one_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
