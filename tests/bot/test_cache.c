/* `cache: true`. */
#include "tests/support/project.h"

/* make logs each file that it builds, and the suite lists the checkout. */
static Sandbox *cached_project(void)
{
    Sandbox *sandbox = project_new("cache: true\nbuild: make -s\nrounds: 2\nsuites:\n- {name: s, run: sh list}\n");
    sandbox_write(sandbox, "Makefile", "all: a.o b.o\n%.o: %.in\n\tcp $< $@ && echo $@ >>$(ROOT)/built\n");
    sandbox_write(
        sandbox, "list",
        "find . -name .git -prune -o -print | sort >$ROOT/${PWD##*/}-files; pwd >>$ROOT/places; cp a.o cost; sh bench");
    sandbox_sh(sandbox, "echo 100 >a.in; echo b >b.in; mkdir old; echo x >old/file");
    sandbox_commit(sandbox, "make");
    sandbox_sh(sandbox, "git branch -f main && benchbot run && rm ../built");
    return sandbox;
}

static void assert_built(Sandbox *sandbox, const char *files)
{
    sandbox_sh(sandbox, "touch ../built; xargs <../built | tr -d '\\n'; rm ../built");
    assert_string_equal(sandbox->out, files);
}

#define EVERYTHING "a.o b.o a.o b.o"

TEST(a_second_run_builds_only_what_changed_in_the_same_place)
{
    g_autoptr(Sandbox) sandbox = cached_project();
    sandbox_write(sandbox, "a.in", "200");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_verdict(report, "regressed");
    assert_built(sandbox, "a.o");
    sandbox_sh(
        sandbox,
        "test $(sort -u ../places | grep -c \"^$ROOT/.cache/benchbot/\") = 2 && test $(sort -u ../places | wc -l) = 2");
}

TEST(a_kept_checkout_is_exactly_its_commit_and_its_products)
{
    g_autoptr(Sandbox) sandbox = cached_project();
    sandbox_sh(sandbox,
               "git rm -qr old b.in && mkdir b.in && touch b.in/x && sed -i 's/ b.o//' Makefile && ln -s a.in old");
    sandbox_commit(sandbox, "move");
    /* The suite overwrote the source `cost`; this build sees it restored. */
    sandbox_sh(sandbox, "echo 7 >$(ls -d ../.cache/benchbot/*/head)/bench && benchbot run && xargs <../head-files");
    assert_contains(sandbox->out, " ./a.in ./a.o ./b.in ./b.in/x ./b.o ./bench ./benchbot.yml ./cost ./list ./old\n");
    sandbox_sh(
        sandbox,
        "head=$(git rev-parse HEAD); cd ../.cache/benchbot/*/head && test $(git rev-parse HEAD) = $head && git diff --quiet HEAD -- ':!cost'");
}

TEST(another_recipe_or_no_cache_starts_clean)
{
    g_autoptr(Sandbox) sandbox = cached_project();
    static const char *const changes[] = { "benchbot run --no-cache", "benchbot run --build 'make -s all'",
                                           "benchbot run", "benchbot run --env A=1",
                                           "CFLAGS=-O3 benchbot run --env A=1" };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        sandbox_sh(sandbox, "%s", changes[i]);
        assert_built(sandbox, EVERYTHING);
    }
}

TEST(choosing_a_suite_keeps_the_builds)
{
    g_autoptr(Sandbox) sandbox = cached_project();
    sandbox_sh(
        sandbox,
        "echo '- {name: t, build: make -s, run: sh bench}' >>benchbot.yml; benchbot run --suite s; rm ../built; benchbot run --suite t");
    assert_built(sandbox, "");
}

TEST(after_a_killed_run_the_next_starts_clean)
{
    g_autoptr(Sandbox) sandbox = cached_project();
    sandbox_sh(sandbox, "echo 'echo half >a.o; touch $ROOT/started; sleep 30' >list; benchbot run & "
                        "until test -e ../started; do sleep 0.01; done; kill -9 $!; wait; git checkout -q list");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_verdict(report, "unchanged");
    assert_built(sandbox, EVERYTHING);
}

TEST(a_second_run_at_the_same_time_builds_elsewhere)
{
    g_autoptr(Sandbox) sandbox = cached_project();
    sandbox_sh(sandbox, "rm ../places; flock ../.cache/benchbot/*.lock benchbot run && ! grep .cache ../places");
    assert_contains(sandbox->err, "another run is using it");
    assert_built(sandbox, EVERYTHING);
    sandbox_sh(sandbox, "benchbot run");
    assert_built(sandbox, "");
}

TEST(a_build_that_fails_among_old_products_is_tried_clean)
{
    g_autoptr(Sandbox) sandbox = cached_project();
    sandbox_sh(
        sandbox,
        "printf 'all: fresh a.o\\nfresh:\\n\\ttest ! -e b.o\\na.o:\\n\\tcp a.in a.o\\n' >Makefile; benchbot run");
    assert_contains(sandbox->err, "Trying again from a clean checkout");
}

TEST(past_the_limit_the_project_used_longest_ago_goes)
{
    g_autoptr(Sandbox) sandbox = cached_project();
    sandbox_sh(
        sandbox,
        "head -c 3M /dev/urandom >$(ls -d ../.cache/benchbot/*/head)/big; git clone -q . ../other; cd ../other; "
        "BENCHBOT_CACHE_MIB=2 benchbot run --base HEAD; cd ../.cache/benchbot; test $(ls -d */ | wc -l) = 1 && test ! -e */head/big");
    sandbox_sh(sandbox, "BENCHBOT_CACHE_MIB=0 benchbot run && ! ls -d ../.cache/benchbot/*/");
    assert_contains(sandbox->err, "over the cache's limit");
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
        cmocka_unit_test(a_second_run_builds_only_what_changed_in_the_same_place),
        cmocka_unit_test(a_kept_checkout_is_exactly_its_commit_and_its_products),
        cmocka_unit_test(another_recipe_or_no_cache_starts_clean),
        cmocka_unit_test(choosing_a_suite_keeps_the_builds),
        cmocka_unit_test(after_a_killed_run_the_next_starts_clean),
        cmocka_unit_test(a_second_run_at_the_same_time_builds_elsewhere),
        cmocka_unit_test(a_build_that_fails_among_old_products_is_tried_clean),
        cmocka_unit_test(past_the_limit_the_project_used_longest_ago_goes),
        cmocka_unit_test(each_side_can_have_its_own_variables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
