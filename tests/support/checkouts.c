#include "tests/support/checkouts.h"

/* The kind, the content and the executable bit of all that a folder holds. */
#define MANIFEST                                                                                                       \
    "find . -mindepth 1 -name .git -prune -o -printf '%y %p %l\\n' -type f -exec cksum {} + -perm -100 -printf 'x %p\\n' | LC_ALL=C sort"

static char *sides_print(Sandbox *sandbox, const char *arguments, const char *script)
{
    sandbox_write(sandbox, "../probe", script);
    sandbox_sh(sandbox, "rm -f ../seen; benchbot run --build 'sh -e $ROOT/probe >>$ROOT/seen' --json - %s", arguments);
    return sandbox_read(sandbox, "../seen");
}

void assert_sides_print(Sandbox *sandbox, const char *arguments, const char *script, const char *expected)
{
    g_autofree char *seen = sides_print(sandbox, arguments, script);
    assert_string_equal(seen, expected);
}

static char *repository_state(Sandbox *sandbox)
{
    sandbox_sh(sandbox, "cd $(git rev-parse --git-common-dir) && find . -type f -exec cksum {} + | sort");
    return g_strdup(sandbox->out);
}

void assert_sides_equal_git(Sandbox *sandbox, const char *arguments)
{
    g_autofree char *before = repository_state(sandbox);
    g_autofree char *seen = sides_print(sandbox, arguments, MANIFEST);
    g_autoptr(cJSON) report = sandbox_json(sandbox);
    const cJSON *warning = NULL;
    cJSON_ArrayForEach (warning, json_member(report, "warnings"))
        assert_contains(warning->valuestring, "round");
    g_autofree char *after = repository_state(sandbox);
    assert_string_equal(after, before);

    sandbox_sh(sandbox,
               "set -e; for side in HEAD main; do\n"
               "git -c core.sparseCheckout=false worktree add -q --detach ../by-git $side\n"
               "(cd ../by-git; git submodule -q update --init --recursive; %s); rm -rf ../by-git; git worktree prune\n"
               "done",
               MANIFEST);
    assert_string_equal(seen, sandbox->out);
}

void assert_head_equals_working_tree(Sandbox *sandbox)
{
    g_autofree char *seen = sides_print(sandbox, "", "test ${PWD##*/} = base || " MANIFEST);
    sandbox_sh(sandbox, "%s", MANIFEST);
    assert_string_equal(seen, sandbox->out);
}

void project_clone(Sandbox *sandbox, const char *options)
{
    sandbox_sh(sandbox,
               "set -e; cd ..; test -e origin || mv work origin; rm -rf work\n"
               "git -C origin config uploadpack.allowFilter true\n"
               "git clone -q %s file://$ROOT/origin work; git -C work branch -q main origin/main",
               options);
}
