/* `cache: true`. */
#include "tests/support/project.h"

#define CACHED "cache: true\nrounds: 2\nexplain: never\n"
#define SUITE(command) "suites:\n- {name: s, run: '" command "'}\n"
#define PRINT_COST "#include <stdio.h>\nint main(void) { printf(\"BenchmarkWork 1 %d.000 ns/op\\n\", COST); }\n"

/* Commits the files on main, and leaves both sides' builds of them in the cache. */
static void warm(Sandbox *sandbox)
{
    sandbox_commit(sandbox, "set up");
    sandbox_sh(sandbox, "git branch -f main && benchbot run && rm -f ../built");
}

/* Each build logs its side, and would give another cost if it ran twice in one tree. */
static Sandbox *cached_project(const char *suites)
{
    g_autofree char *config = g_strconcat(CACHED "build: sh make\n", suites, NULL);
    Sandbox *sandbox = project_new(config);
    sandbox_write(sandbox, "make", "echo ${PWD##*/} >>$ROOT/built; printf 0 >>cost\n");
    warm(sandbox);
    return sandbox;
}

static void expect_built(Sandbox *sandbox, const char *command, const char *sides)
{
    sandbox_sh(sandbox, "(%s) >/dev/null; touch ../built; xargs <../built | tr -d '\\n'; rm ../built", command);
    if (!g_str_equal(sandbox->out, sides))
        fail_at(__FILE__, __LINE__, "'%s' built '%s', not '%s':\n%s", command, sandbox->out, sides, sandbox->err);
}

static void expect_change(Sandbox *sandbox, double change)
{
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_near(json_number(cJSON_GetArrayItem(json_member(report, "benchmarks"), 0), "change"), change, 1e-9);
}

TEST(the_baseline_is_not_built_again_and_each_side_keeps_its_path)
{
    g_autoptr(Sandbox) sandbox = cached_project(SUITE("pwd >>$ROOT/places; git diff --quiet HEAD bench && sh bench"));
    sandbox_write(sandbox, "cost", "200");
    expect_change(sandbox, 1);
    expect_built(sandbox, ":", "head");
    sandbox_sh(sandbox, "sort -u ../places | sed \"s|^$ROOT/.cache/benchbot/[0-9a-f]*/||\"");
    assert_string_equal(sandbox->out, "base\nhead\n");
}

TEST(a_run_on_the_default_branch_leaves_the_next_baseline)
{
    g_autoptr(Sandbox) sandbox = cached_project(SUITE("sh bench"));
    sandbox_sh(sandbox, "rm -r ../.cache; GITHUB_RUN_ID=1 benchbot run --save main --store ../store; rm ../built");
    expect_built(sandbox, "echo 7 >cost; GITHUB_RUN_ID=2 benchbot run", "head");
}

TEST(any_other_input_has_both_sides_built_again)
{
    g_autoptr(Sandbox) sandbox =
        cached_project(SUITE("sh bench") "- {name: t, build: ': --from=\"$ROOT\"/options', run: sh bench}\n");
    sandbox_add_tool(sandbox, "generator", "echo 1");
    static const char *const changes[] = {
        "benchbot run --no-cache",
        "benchbot run --build 'sh ./make'",
        "benchbot run --env A=1",
        "benchbot run --suite t",
        "benchbot run --filter work",
        "OPTIMISE=1 benchbot run",
        "sed -i s/1/2/ $(command -v generator); benchbot run",
        "git tag v1; benchbot run",
        "echo >>../options; benchbot run",
        "sed -i 's/^machine=/machine=0/' ../.cache/benchbot/*/*.built; benchbot run",
        "sed -i \"s/^time=.*/time=$(date -d '25 hours ago' +%s)000000/\" ../.cache/benchbot/*/*.built; benchbot run",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        sandbox_sh(sandbox, "benchbot run; rm -f ../built");
        expect_built(sandbox, changes[i], "head base");
    }
}

TEST(nothing_of_another_commit_or_of_a_launch_is_in_a_tree)
{
    g_autoptr(Sandbox) sandbox =
        cached_project(SUITE("ls >$ROOT/${PWD##*/}-$(ls | grep -c launched); touch launched; sh bench"));
    sandbox_sh(sandbox,
               "echo 'touch product' >>make; benchbot run >/dev/null; git checkout -q make; rm ../base-0 ../head-0; "
               "benchbot run >/dev/null; cat ../base-0 ../head-0 | xargs");
    assert_string_equal(sandbox->out, "bench benchbot.yml cost make bench benchbot.yml cost make\n");
}

TEST(a_tree_that_is_not_all_of_its_build_is_not_used_again)
{
    static const char *const configs[] = {
        SUITE("sh bench; printf 0 >>cost"),
        SUITE("sh bench; rm -f make"),
        "suites:\n- {name: s, build: 'cp bench $ROOT/installed-${PWD##*/}', run: 'sh $ROOT/installed-${PWD##*/}'}\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(configs); i++) {
        g_autoptr(Sandbox) sandbox = cached_project(configs[i]);
        expect_built(sandbox, "benchbot run", "head base");
    }
}

TEST(what_a_failed_or_killed_run_left_does_not_count)
{
    g_autoptr(Sandbox) sandbox =
        cached_project("suites:\n- {name: s, build: cd $ROOT; test ! -e more || sh more, run: sh bench}\n");
    expect_built(sandbox, "echo false >../more; echo 7 >cost; ! benchbot run", "head");
    expect_built(sandbox, "rm ../more; benchbot run", "head");
    sandbox_sh(sandbox, "echo 'touch $ROOT/started; sleep 30' >../more; echo 8 >cost; benchbot run & "
                        "until test -e ../started; do sleep 0.01; done; kill -9 $!; wait; rm ../more ../built; "
                        "flock ../.cache/benchbot/*.lock true");
    expect_built(sandbox, "benchbot run", "head");
}

TEST(a_kept_folder_goes_from_one_commit_to_the_next_under_the_same_commands)
{
    g_autoptr(Sandbox) sandbox = project_new(CACHED "keep: [crate/target/]\nbuild: sh make\n" SUITE("sh bench"));
    sandbox_write(sandbox, "make",
                  "test -e crate/target/part || echo ${PWD##*/} >>$ROOT/built; test ! -e other; "
                  "mkdir -p crate/target; touch crate/target/part other");
    warm(sandbox);
    expect_built(sandbox, "echo 7 >cost; benchbot run", "");
    expect_built(sandbox, "benchbot run --build 'sh -e make'", "head base");
    /* The commit's own files win, and nothing is moved through its links. */
    expect_built(sandbox, "mkdir ../elsewhere; ln -s $ROOT/elsewhere crate; benchbot run --build 'sh -e make'", "head");
    expect_built(sandbox, "rm crate; mkdir -p crate/target; touch crate/target/own; benchbot run --build 'sh -e make'",
                 "head");
    assert_contains(sandbox->err, "'crate/target/' is not kept");
}

TEST(the_compiler_runs_only_for_what_changed_and_in_every_launch)
{
    g_autoptr(Sandbox) sandbox = project_new(
        CACHED "build: cc -c a.c && cc -c b.c && cc a.o b.o -o a\n" SUITE("test -z \"$AGAIN\" || cc -c b.c; ./a"));
    sandbox_add_tool(
        sandbox, "cc",
        "case \"$*\" in *-E*) ;; *.c*) echo \"$*\" | grep -o '[ab]\\.c' >>$ROOT/built;; esac; exec /usr/bin/cc \"$@\"");
    sandbox_write(sandbox, "a.c", "#define COST 10\n" PRINT_COST);
    sandbox_write(sandbox, "b.c", "int b;\n");
    warm(sandbox);
    expect_built(sandbox, "sed -i s/10/90/ a.c; benchbot run", "a.c");
    expect_built(sandbox, "benchbot run --env AGAIN=1 --rounds 1", "b.c b.c b.c b.c");
}

TEST(the_compilers_cache_misses_no_input)
{
    static const char *const changes[] = {
        "echo '#define FACTOR 9' >first/factor.h",
        "echo '.long 90' >cost.inc",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(Sandbox) sandbox = project_new(
            CACHED "build: cc -Ifirst -Isecond -c a.c && cc -c cost.s && cc a.o cost.o -o a\n" SUITE("./a"));
        sandbox_write(sandbox, "a.c", "#include <factor.h>\nextern int cost;\n#define COST cost * FACTOR\n" PRINT_COST);
        sandbox_write(sandbox, "cost.s",
                      i == 0 ? ".data\n.globl cost\ncost: .long 10\n"
                             : ".data\n.globl cost\ncost: .include \"cost.inc\"\n");
        sandbox_sh(sandbox, "mkdir first second; touch first/other.h; echo '#define FACTOR 1' >second/factor.h; "
                            "echo '.long 10' >cost.inc");
        warm(sandbox);
        sandbox_sh(sandbox, "%s", changes[i]);
        expect_change(sandbox, 8);
    }
}

TEST(go_is_told_of_c_code_outside_a_package)
{
    g_autoptr(Sandbox) sandbox = project_new(CACHED "build: echo \"$CGO_CPPFLAGS\" >>$ROOT/flags\n" SUITE("sh bench"));
    sandbox_write(sandbox, "binding/a.go", "package a\n\n// #include \"../a.h\"\nimport \"C\"\n");
    warm(sandbox);
    sandbox_sh(sandbox, "touch a.h; benchbot run >/dev/null; sort -u ../flags | grep -c -e -D");
    assert_string_equal(sandbox->out, "2\n");
}

TEST(a_second_run_at_the_same_time_builds_elsewhere)
{
    g_autoptr(Sandbox) sandbox = cached_project(SUITE("sh bench"));
    expect_built(sandbox, "flock ../.cache/benchbot/*.lock benchbot run", "head base");
    assert_contains(sandbox->err, "another run is using it");
    expect_built(sandbox, "benchbot run", "");
}

TEST(past_the_limit_other_projects_go_and_then_the_head)
{
    g_autoptr(Sandbox) sandbox =
        cached_project("suites:\n- {name: s, build: head -c 3M /dev/urandom >big, run: sh bench}\n");
    sandbox_sh(sandbox, "git clone -q . ../other; cd ../other; BENCHBOT_CACHE_MIB=8 benchbot run --base HEAD; "
                        "test $(ls -d ../.cache/benchbot/*/ | wc -l) = 1");
    sandbox_sh(sandbox, "BENCHBOT_CACHE_MIB=5 benchbot run; rm ../built");
    assert_contains(sandbox->err, "over the cache's limit");
    expect_built(sandbox, "benchbot run", "head");
    sandbox_sh(sandbox, "BENCHBOT_CACHE_MIB=0 benchbot run && ! ls -d ../.cache/benchbot/*/");
}

TEST(each_side_can_have_its_own_variables)
{
    g_autoptr(Sandbox) sandbox = project_new("skip-unchanged: true\nbuild: echo $COST >cost\n" PROJECT_CONFIG);
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD --base-env COST=100 --head-env COST=150");
    assert_near(json_number(report_benchmark(report, "work"), "change"), 0.5, 1e-9);
    assert_contains(sandbox->out, "Only the head was built and launched with COST=150.");
    sandbox_expect(sandbox, 2, "benchbot run --base-env COST");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_baseline_is_not_built_again_and_each_side_keeps_its_path),
        cmocka_unit_test(a_run_on_the_default_branch_leaves_the_next_baseline),
        cmocka_unit_test(any_other_input_has_both_sides_built_again),
        cmocka_unit_test(nothing_of_another_commit_or_of_a_launch_is_in_a_tree),
        cmocka_unit_test(a_tree_that_is_not_all_of_its_build_is_not_used_again),
        cmocka_unit_test(what_a_failed_or_killed_run_left_does_not_count),
        cmocka_unit_test(a_kept_folder_goes_from_one_commit_to_the_next_under_the_same_commands),
        cmocka_unit_test(the_compiler_runs_only_for_what_changed_and_in_every_launch),
        cmocka_unit_test(the_compilers_cache_misses_no_input),
        cmocka_unit_test(go_is_told_of_c_code_outside_a_package),
        cmocka_unit_test(a_second_run_at_the_same_time_builds_elsewhere),
        cmocka_unit_test(past_the_limit_other_projects_go_and_then_the_head),
        cmocka_unit_test(each_side_can_have_its_own_variables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
