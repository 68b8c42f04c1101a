/* Profiling what a run flagged. perf is a stand-in here, and the programs that it names are real. */
#include "bot/explain/demangle.h"

#include "bot/explain/perf_data.h"
#include "tests/support/project.h"
#include <linux/perf_event.h>

static const cJSON *first_cause(const cJSON *report)
{
    return cJSON_GetArrayItem(json_member(report_benchmark(report, "work"), "causes"), 0);
}

static Sandbox *project_with_own_profile(const char *keys)
{
    g_autofree char *config =
        g_strconcat(PROJECT_CONFIG "    profile: echo \"$BENCHBOT_FILTER\" >>$ROOT/filters; sh stacks\n", keys, NULL);
    Sandbox *sandbox = project_new(config);
    sandbox_write(
        sandbox, "stacks",
        "printf 'Sampling...\\r\\nmain;rest 5000\\r\\n\\nmain;parse\\t%d\\r\\n' $(($(cat cost) * 100 - 5000))");
    sandbox_write(sandbox, "code.rb", "def rest(a)\n  1\nend\n\ndef parse(text)\n  1\nend\n");
    sandbox_commit(sandbox, "stacks");
    sandbox_sh(sandbox, "git branch -f main; echo 150 >cost; sed -i '6s/1/2/' code.rb");
    return sandbox;
}

TEST(a_suites_own_stacks_name_the_function_and_its_lines)
{
    g_autoptr(Sandbox) sandbox = project_with_own_profile("");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--html ../page.html");
    const cJSON *cause = first_cause(report);
    assert_string_equal(json_string(cause, "function"), "parse");
    assert_near(json_number(cause, "base"), 50e6, 1e-9);
    assert_near(json_number(cause, "head"), 100e6, 1e-9);
    assert_true(cJSON_IsTrue(json_member(cause, "changed")));
    assert_string_equal(json_string(cause, "file"), "code.rb");
    assert_int_equal(json_number(cause, "line"), 5);
    sandbox_sh(sandbox, "sort -u ../filters; cat ../page.html");
    assert_true(g_str_has_prefix(sandbox->out, "^(work)$\n<!doctype"));
    assert_contains(sandbox->out, ">parse</button>");
    assert_false(g_regex_match_simple("\\b(src|href)=(?!\"data:text/plain;)|url\\(", sandbox->out, 0, 0));
}

TEST(nothing_is_profiled_unless_it_is_flagged_and_wanted)
{
    g_autoptr(Sandbox) sandbox = project_with_own_profile("explain: never\n");
    sandbox_sh(
        sandbox,
        "benchbot run && sed -i /explain/d benchbot.yml && echo 100 >cost && benchbot run && test ! -e ../filters");
}

TEST(a_profile_that_fails_costs_one_note_and_not_the_verdict)
{
    g_autoptr(Sandbox) sandbox = project_with_own_profile("");
    sandbox_write(sandbox, "stacks", "echo nothing");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_verdict(report, "regressed");
    assert_null(first_cause(report));
    assert_contains(sandbox->out, "could not be profiled: its 'profile' printed no line like");
}

/* `spin` is inlined into `outer`, whose first instruction is therefore its. */
static Sandbox *compiled_project(const char *perf)
{
    Sandbox *sandbox = project_new(
        "build: cc -O2 -g1 -falign-functions=4096 a.c\nrounds: 3\nsuites: [{name: s, run: ./a.out && sh bench}]\n");
    sandbox_write(
        sandbox, "a.c",
        "volatile int n;\nstatic inline void spin(void)\n{\n    n += 1;\n}\n"
        "__attribute__((noinline)) void outer(void)\n{\n    spin();\n}\nint main(void)\n{\n    outer();\n}\n");
    sandbox_commit(sandbox, "program");
    sandbox_add_tool(sandbox, "perf", perf);
    sandbox_sh(sandbox, "git branch -f main; echo 150 >cost; sed -i 's/n += 1/n += 2/' a.c");
    return sandbox;
}

TEST(perfs_samples_are_traced_into_inlined_functions)
{
    g_autoptr(Sandbox) sandbox = compiled_project(
        "case $1 in\n"
        "record) while [ $# -gt 0 ] && [ \"$1\" != -- ]; do shift; done; [ $# = 0 ] || { shift; exec \"$@\"; };;\n"
        "script) for i in $(seq $(($(cat cost) * 4 - 200))); do printf '\\n\\t 2000 outer+0x0 (%s/a.out)\\n\\t 1005 main+0x5 (%s/a.out)\\n' $PWD $PWD; done\n"
        "    for i in $(seq 200); do printf '\\n\\t 9abc [unknown] (/lib/x (y).so)\\n'; done;;\n"
        "esac\n");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    const cJSON *cause = first_cause(report);
    assert_string_equal(json_string(cause, "function"), "spin");
    assert_int_equal(json_number(cause, "line"), 2);
    assert_int_equal(json_number(cause, "last_line"), 5);
    assert_true(cJSON_IsTrue(json_member(cause, "edited")));
    assert_contains(sandbox->out, "[\"main\",\"outer\",\"spin\"]");
    assert_contains(sandbox->out, "[\"[x (y).so]\"]");
}

TEST(perf_gets_the_largest_buffer_that_both_sides_are_allowed_at_once)
{
    /* A kernel that locks 600 KiB in all, and shows no call chains of its own. */
    g_autoptr(Sandbox) sandbox =
        compiled_project("if [ $1 = script ]; then exit; fi; echo \"$*\" | grep -q -e --user-callchains || exit 255\n"
                         "while [ $1 != -- ]; do [ $1 != -m ] || kib=${2%K}; shift; done; shift\n"
                         "export LOCKED_KIB=$((${LOCKED_KIB-0} + kib)); [ $LOCKED_KIB -le 600 ] || exit 255\n"
                         "[ $1 != /bin/sh ] || echo $kib >>$ROOT/buffers; exec \"$@\"\n");
    sandbox_sh(sandbox, "benchbot run >&2 && cat ../buffers");
    assert_string_equal(sandbox->out, "256\n256\n");
}

TEST(where_perf_is_not_allowed_one_note_says_how_to_enable_it)
{
    g_autoptr(Sandbox) sandbox = compiled_project("exit 255\n");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_verdict(report, "regressed");
    assert_int_equal(cJSON_GetArraySize(json_member(report, "warnings")), 0);
    assert_contains(sandbox->out, "sudo sysctl kernel.perf_event_paranoid=2");
}

TEST(pythons_own_functions_are_named_also_in_an_installed_copy)
{
    g_autoptr(Sandbox) sandbox = project_new(
        "build: install -D src/lib.py env/site-packages/lib.py\nrounds: 2\n"
        "suites: [{name: s, env: {PYTHONPATH: env/site-packages}, run: /usr/bin/python3 -c 'import lib; lib.work()' && sh bench}]\n");
    sandbox_write(sandbox, "src/lib.py", "def work():\n    for _ in range(2_000_000):\n        pass\n");
    sandbox_commit(sandbox, "python");
    sandbox_sh(sandbox, "git branch -f main; echo 900 >cost; sed -i s/2_/4_/ src/lib.py");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_string_equal(json_string(first_cause(report), "function"), "work");
    assert_string_equal(json_string(first_cause(report), "file"), "src/lib.py");
    assert_true(cJSON_IsTrue(json_member(first_cause(report), "changed")));
}

TEST(a_launch_of_several_benchmarks_is_not_taken_for_one)
{
    g_autoptr(Sandbox) sandbox = compiled_project(
        "while [ $# -gt 0 ] && [ \"$1\" != -- ]; do shift; done; [ $# = 0 ] || { shift; exec \"$@\"; }\n");
    sandbox_sh(sandbox, "echo 'echo \"[{\\\"name\\\": \\\"other\\\", \\\"value\\\": 1}]\"' >>bench");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_contains(sandbox->out, "cannot be limited to one benchmark");
}

TEST(names_are_demangled_and_lose_what_a_compiler_added)
{
    static const char *const cases[][2] = {
        { "_ZN6snappyL9SpotCheckEPVKcm.isra.0.cold", "snappy::SpotCheck" },
        { "_Z4joinB5cxx11i", "join" },
        { "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_appendEPKcm", "std::basic_string::_M_append" },
        { "_ZN4itoa6Buffer6format17h0123456789abcdefE.llvm.123", "itoa::Buffer::format" },
        { "_RNvCs15kBYyAo9fc_7mycrate7example", "mycrate::example" },
        { "ex.org/a-b/p.(*Parser).Parse", "p.(*Parser).Parse" },
        { "__memchr_evex", "memchr" },
        { "--help", "--help" },
    };
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_ptr_array_add(symbols, (char *)cases[i][0]);
    demangle_all(symbols, names);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(g_hash_table_lookup(names, cases[i][0]), cases[i][1]);
}

TEST(a_recording_loses_the_mappings_from_before_an_exec)
{
    enum { SHELL = 10, CHILD = 11, WORKER = 12 };
    struct {
        guint64 header[7], attributes[4];
        struct {
            struct perf_event_header header;
            guint32 pid, other;
            guint64 time, id;
        } records[6];
    } file = {
        { 0, 0, 0, sizeof file.header, 0, sizeof file.header + sizeof file.attributes, sizeof file.records },
        { [3] = PERF_SAMPLE_TIME | PERF_SAMPLE_ID },
        { { { PERF_RECORD_MMAP2, 0, 32 }, CHILD, .time = 6 },
          { { PERF_RECORD_MMAP2, 0, 32 }, SHELL, .time = 1 },
          { { PERF_RECORD_FORK, 0, 32 }, CHILD, SHELL, .time = 2 },
          { { PERF_RECORD_MMAP2, 0, 32 }, CHILD, .time = 3 },
          { { PERF_RECORD_COMM, PERF_RECORD_MISC_COMM_EXEC, 32 }, CHILD, .time = 5 },
          { { PERF_RECORD_FORK, 0, 32 }, WORKER, CHILD, .time = 7 } },
    };
    memcpy(file.header, "PERFILE2", sizeof *file.header);
    perf_data_forget_old_mappings((char *)&file, sizeof file - 1);
    assert_int_equal(file.records[3].pid, CHILD);
    perf_data_forget_old_mappings((char *)&file, sizeof file);
    assert_int_equal(file.records[0].pid, CHILD);
    assert_int_equal(file.records[1].pid, SHELL);
    assert_int_equal(file.records[2].header.misc, PERF_RECORD_MISC_FORK_EXEC);
    assert_int_not_equal(file.records[3].pid, CHILD);
    assert_int_equal(file.records[5].header.misc, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_suites_own_stacks_name_the_function_and_its_lines),
        cmocka_unit_test(nothing_is_profiled_unless_it_is_flagged_and_wanted),
        cmocka_unit_test(a_profile_that_fails_costs_one_note_and_not_the_verdict),
        cmocka_unit_test(perfs_samples_are_traced_into_inlined_functions),
        cmocka_unit_test(perf_gets_the_largest_buffer_that_both_sides_are_allowed_at_once),
        cmocka_unit_test(where_perf_is_not_allowed_one_note_says_how_to_enable_it),
        cmocka_unit_test(pythons_own_functions_are_named_also_in_an_installed_copy),
        cmocka_unit_test(a_launch_of_several_benchmarks_is_not_taken_for_one),
        cmocka_unit_test(names_are_demangled_and_lose_what_a_compiler_added),
        cmocka_unit_test(a_recording_loses_the_mappings_from_before_an_exec),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
