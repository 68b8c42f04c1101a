/* `benchbot bisect`. */
#include "tests/support/project.h"
#include "tests/support/scene.h"

#define CONFIG "build: git log -1 --format=%s >>$ROOT/built; test ! -e broken\n" PROJECT_CONFIG

/* 16 commits called 1 to 16. `script` edits the files for the commit $n. */
static Sandbox *history_of(const char *script)
{
    Sandbox *sandbox = project_new(CONFIG);
    sandbox_sh(sandbox, "for n in $(seq 16); do rm -f broken; %s; git add -A; git commit -qm $n --allow-empty; done",
               script);
    return sandbox;
}

static cJSON *bisect(Sandbox *sandbox, const char *arguments)
{
    sandbox_sh(sandbox, "benchbot bisect --base main --json ../found.json %s >../said; cat ../found.json", arguments);
    return sandbox_json(sandbox);
}

static void assert_candidates(Sandbox *sandbox, const cJSON *found, const char *outcome, const char *subjects)
{
    assert_string_equal(json_string(found, "outcome"), outcome);
    g_autoptr(GString) ids = g_string_new(NULL);
    const cJSON *candidate = NULL;
    cJSON_ArrayForEach (candidate, json_member(found, "candidates"))
        g_string_append_printf(ids, " %s", candidate->valuestring);
    sandbox_sh(sandbox, "for id in %s; do git log -1 --format=%%s $id; done | xargs | tr -d '\\n'", ids->str);
    assert_string_equal(sandbox->out, subjects);
    if (g_str_equal(outcome, "found"))
        assert_string_equal(json_string(found, "commit"), ids->str + 1);
    else
        assert_true(cJSON_IsNull(json_member(found, "commit")));
}

TEST(every_position_is_found_with_each_commit_built_once)
{
    for (unsigned culprit = 1; culprit <= 16; culprit += 5) {
        g_autofree char *script = g_strdup_printf("test $n != %u || echo 130 >cost", culprit),
                        *subject = g_strdup_printf("%u", culprit);
        g_autoptr(Sandbox) sandbox = history_of(script);
        g_autoptr(cJSON) found = bisect(sandbox, "");
        assert_candidates(sandbox, found, "found", subject);
        assert_int_equal(cJSON_GetArraySize(json_member(found, "steps")), 4);
        sandbox_sh(sandbox, "test -z \"$(sort ../built | uniq -d)\"");
    }
}

TEST(ends_that_do_not_differ_blame_nothing)
{
    g_autoptr(Sandbox) sandbox = history_of("echo $((n == 8 ? 200 : 100)) >cost");
    g_autoptr(cJSON) found = bisect(sandbox, "");
    assert_candidates(sandbox, found, "no change", "");
    sandbox_sh(sandbox, "test $(wc -l <../built) = 2");
    sandbox_expect(sandbox, 2, "benchbot bisect --base HEAD");
}

TEST(commits_that_do_not_build_are_stepped_over_or_leave_a_range)
{
    g_autoptr(Sandbox) sandbox = history_of("case $n in 7|8|9) touch broken;; 12) echo 50 >cost;; esac");
    g_autoptr(cJSON) found = bisect(sandbox, "");
    assert_candidates(sandbox, found, "found", "12");
    g_autoptr(Sandbox) hidden = history_of("case $n in 7|8|9) touch broken; echo 130 >cost;; esac");
    g_autoptr(cJSON) range = bisect(hidden, "");
    assert_candidates(hidden, range, "range", "7 8 9 10");
    sandbox_sh(hidden, "cat ../said");
    assert_contains(hidden->out, "comes from one of the 4 commits from");
    assert_contains(hidden->out, "skipped: the build exited with status 1");
}

TEST(a_slowdown_in_several_commits_is_called_spread)
{
    g_autoptr(Sandbox) sandbox =
        history_of("case $n in 3) echo 110 >cost;; 9) echo 121 >cost;; 14) echo 133 >cost;; esac");
    g_autoptr(cJSON) found = bisect(sandbox, "");
    assert_candidates(sandbox, found, "spread", "9");
    g_autoptr(Sandbox) creeping = history_of("echo $((100 + n)) >cost");
    g_autoptr(cJSON) none = bisect(creeping, "");
    assert_string_equal(json_string(none, "outcome"), "unconfirmed");
}

TEST(a_merge_is_followed_into_its_branch_unless_it_is_the_cause_itself)
{
    const char *merges[][2] = { { "echo 130 >cost", ":" }, { ":", "echo 130 >cost" } };
    for (size_t i = 0; i < G_N_ELEMENTS(merges); i++) {
        g_autoptr(Sandbox) sandbox = history_of(":");
        sandbox_sh(
            sandbox,
            "git switch -qc side HEAD~9; for n in a b c d; do test $n != b || %s; git commit -qam $n --allow-empty; done; "
            "git switch -q change; git merge -q --no-commit --no-ff side; %s; git commit -qam merge; git commit -qm later --allow-empty",
            merges[i][0], merges[i][1]);
        g_autoptr(cJSON) found = bisect(sandbox, "");
        assert_candidates(sandbox, found, "found", i == 0 ? "b" : "merge");
    }
}

TEST(a_wrong_turn_is_noticed_and_the_search_made_again)
{
    /* Commit 8, the first to be measured, is slow only the first time. */
    g_autoptr(Sandbox) sandbox = project_new(CONFIG);
    sandbox_sh(
        sandbox,
        "sed -i '1i test ! -e odd || { echo >>../odd; echo $(($(wc -l <../odd) > 4 ? 100 : 130)) >cost; }' bench; git commit -qam odd; git branch -f main;"
        "for n in $(seq 16); do rm -f odd; test $n != 8 || touch odd; test $n != 13 || echo 130 >cost; git add -A; git commit -qm $n --allow-empty; done");
    g_autoptr(cJSON) found = bisect(sandbox, "");
    assert_candidates(sandbox, found, "found", "13");
    assert_true(cJSON_GetArraySize(json_member(found, "steps")) > 4);
}

TEST(it_ends_with_the_commits_profile_and_old_commits_run_the_heads_benchmark)
{
    g_autoptr(Sandbox) sandbox =
        history_of("test $n != 5 || echo 150 >cost; test $n != 11 || sed -i s/work/renamed/ bench");
    sandbox_sh(
        sandbox,
        "printf '    profile: echo rest 5000; echo parse $(($(cat cost) * 100 - 5000))\\noverlay: [bench]\\n' >>benchbot.yml; git commit -qam profile;"
        "benchbot bisect --base main");
    assert_contains(
        sandbox->out,
        "(5), measured at +50.0% against the commit before.\nWhy: in renamed, about all of the extra 50.0 ms is in parse");
}

TEST(a_comment_bisects_a_pull_request_from_a_shallow_clone_through_all_three_jobs)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push_timings(scene, 200, 100);
    g_autofree char *culprit = g_strdup(scene->head);
    scene_push_timings(scene, 200, 900);
    scene_push(scene, ":");
    scene_comment(scene, "/benchmark bisect ^so");
    sandbox_sh(scene->sandbox, "benchbot gate");
    g_autofree char *arguments = scene_output(scene, "args");
    assert_contains(arguments, " --bisect --filter='^so'");
    sandbox_sh(scene->sandbox,
               "benchbot run --dry-run --json ../report.json %s && benchbot report --head %s ../report.json", arguments,
               scene->head);
    g_autofree char *sentence =
        g_strconcat("**Which commit:** the change of +100.0% in `sort` comes from ", culprit, NULL);
    assert_contains(scene_comment_text(scene), sentence);
}

TEST(a_slowdown_that_was_reverted_is_not_blamed)
{
    g_autoptr(Sandbox) sandbox =
        history_of("case $n in 6) echo 130 >cost;; 10) git revert -n HEAD~3;; 14) echo 131 >cost;; esac");
    g_autoptr(cJSON) found = bisect(sandbox, "");
    assert_candidates(sandbox, found, "found", "14");
}

TEST(a_new_failure_is_searched_for_and_a_broken_base_is_no_answer)
{
    g_autoptr(Sandbox) sandbox = history_of("test $n != 11 || echo 'exit 1' >bench");
    g_autoptr(cJSON) found = bisect(sandbox, "");
    assert_candidates(sandbox, found, "found", "11");
    g_autoptr(Sandbox) broken = history_of("test $n != 1 || touch broken");
    sandbox_expect(broken, 3, "benchbot bisect --base HEAD~15");
    assert_lacks(broken->out, "No change");
}

TEST(a_count_that_leaves_zero_is_found)
{
    g_autoptr(Sandbox) sandbox = history_of("sed -i s/ms/allocs/ bench; echo $((n < 9 ? 0 : 3)) >cost");
    sandbox_sh(sandbox, "git branch -f main HEAD~15");
    g_autoptr(cJSON) found = bisect(sandbox, "");
    assert_candidates(sandbox, found, "found", "9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_position_is_found_with_each_commit_built_once),
        cmocka_unit_test(ends_that_do_not_differ_blame_nothing),
        cmocka_unit_test(commits_that_do_not_build_are_stepped_over_or_leave_a_range),
        cmocka_unit_test(a_slowdown_in_several_commits_is_called_spread),
        cmocka_unit_test(a_merge_is_followed_into_its_branch_unless_it_is_the_cause_itself),
        cmocka_unit_test(a_wrong_turn_is_noticed_and_the_search_made_again),
        cmocka_unit_test(it_ends_with_the_commits_profile_and_old_commits_run_the_heads_benchmark),
        cmocka_unit_test(a_comment_bisects_a_pull_request_from_a_shallow_clone_through_all_three_jobs),
        cmocka_unit_test(a_slowdown_that_was_reverted_is_not_blamed),
        cmocka_unit_test(a_new_failure_is_searched_for_and_a_broken_base_is_no_answer),
        cmocka_unit_test(a_count_that_leaves_zero_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
