/* The walk's answers are checked against the whole table of who descends from whom. */
#include "bot/git/commit_line.h"
#include "bot/git/commit_walk.h"
#include "tests/support/sandbox.h"

enum { COMMITS = 40 };

typedef struct {
    Sandbox *sandbox;
    git_repository *repository;
    git_commit *commits[COMMITS];
    guint64 ancestors[COMMITS]; /* a bit for each, its own included */
    int first_parents[COMMITS]; /* -1 for none */
} History;

static void history_clear(History *history)
{
    for (int i = 0; i < COMMITS; i++)
        git_commit_free(history->commits[i]);
    git_repository_free(history->repository);
    sandbox_free(history->sandbox);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(History, history_clear)

/* Full of merges, with two roots, and with dates that are drawn from `dates` different ones. */
static History random_history(unsigned seed, int dates)
{
    History history = { .sandbox = sandbox_new() };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i < COMMITS; i++) {
        g_string_append_printf(script,
                               "commit refs/heads/c%d\ncommitter t <t@example.invalid> %d +0000\ndata 2\n%02d\n", i,
                               1000 + g_rand_int_range(random, 0, dates), i);
        history.ancestors[i] = G_GUINT64_CONSTANT(1) << i;
        history.first_parents[i] = -1;
        for (int j = 0, count = i < 2 ? 0 : g_rand_int_range(random, 1, 3); j < count; j++) {
            int parent = g_rand_int_range(random, MAX(0, i - 6), i);
            g_string_append_printf(script, "%s refs/heads/c%d\n", j == 0 ? "from" : "merge", parent);
            history.ancestors[i] |= history.ancestors[parent];
            history.first_parents[i] = j == 0 ? parent : history.first_parents[i];
        }
    }
    sandbox_write(history.sandbox, "../script", script->str);
    sandbox_sh(history.sandbox, "git init -q; git fast-import --quiet <../script");
    history.repository = repository_open(history.sandbox->work, NULL);
    require(history.repository);
    for (int i = 0; i < COMMITS; i++) {
        g_autofree char *name = g_strdup_printf("c%d", i);
        history.commits[i] = repository_commit(history.repository, name, NULL);
        require(history.commits[i]);
    }
    return history;
}

static bool has(guint64 commits, int commit)
{
    return commits >> commit & 1;
}

static void check_merge_base(const History *history, CommitWalk *walk, int one, int two)
{
    guint64 common = history->ancestors[one] & history->ancestors[two], best = common;
    for (int i = 0; i < COMMITS; i++)
        if (has(common, i))
            best &= ~history->ancestors[i] | G_GUINT64_CONSTANT(1) << i;
    const git_oid *found =
        commit_walk_merge_base(walk, git_commit_id(history->commits[one]), git_commit_id(history->commits[two]));
    bool is_right = !found && !best;
    for (int i = 0; found && i < COMMITS; i++)
        is_right |= has(best, i) && git_oid_equal(found, git_commit_id(history->commits[i]));
    assert_true(is_right);
}

static void check_line(const History *history, int before, int last)
{
    g_autoptr(GPtrArray) line = commit_line(history->commits[before], history->commits[last], NULL);
    require(line);
    unsigned left = line->len;
    for (int i = last; i >= 0 && !has(history->ancestors[before], i); i = history->first_parents[i]) {
        require(left > 0);
        assert_true(git_oid_equal(git_commit_id(line->pdata[--left]), git_commit_id(history->commits[i])));
    }
    assert_int_equal(left, 0);
}

TEST(answers_are_right_whatever_the_dates)
{
    static const int dates[] = { 1, 3, 1000 };
    for (unsigned i = 0; i < G_N_ELEMENTS(dates); i++) {
        g_auto(History) history = random_history(i, dates[i]);
        g_autoptr(CommitWalk) walk = commit_walk_new(history.repository);
        for (int one = 0; one < COMMITS; one++) {
            check_line(&history, one, COMMITS - 1);
            check_line(&history, COMMITS / 2, one);
            for (int two = 0; two < COMMITS; two++) {
                check_merge_base(&history, walk, one, two);
                assert_int_equal(commit_walk_is_ancestor(walk, git_commit_id(history.commits[one]),
                                                         git_commit_id(history.commits[two])),
                                 has(history.ancestors[two], one));
            }
        }
    }
}

TEST(a_shallow_clone_answers_as_far_as_it_reaches)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_sh(sandbox, "set -e; git init -q ../origin; for i in 1 2 3 4 5; do\n"
                        "git -C ../origin commit -q --allow-empty -m $i; done; git -C ../origin branch old HEAD~4\n"
                        "git clone -q --no-single-branch --depth 3 file://$ROOT/origin .");
    g_autoptr(git_repository) repository = repository_open(sandbox->work, NULL);
    g_autoptr(git_commit) head = repository_commit(repository, "HEAD", NULL);
    g_autoptr(git_commit) end = repository_commit(repository, "HEAD~2", NULL);
    g_autoptr(git_commit) beyond = repository_commit(repository, "origin/old", NULL);
    g_autoptr(GPtrArray) line = commit_line(end, head, NULL);
    require(line);
    assert_int_equal(line->len, 2);
    g_autoptr(GError) error = NULL;
    assert_null(commit_line(beyond, head, &error));
    assert_contains(error->message, "git fetch --unshallow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_are_right_whatever_the_dates),
        cmocka_unit_test(a_shallow_clone_answers_as_far_as_it_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
