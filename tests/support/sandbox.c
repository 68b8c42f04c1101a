#include "tests/support/sandbox.h"

#include <sys/wait.h>

void sandbox_setenv(Sandbox *sandbox, const char *name, const char *value)
{
    sandbox->env = value ? g_environ_setenv(sandbox->env, name, value, true) : g_environ_unsetenv(sandbox->env, name);
}

Sandbox *sandbox_new(void)
{
    Sandbox *sandbox = g_new0(Sandbox, 1);
    sandbox->root = g_dir_make_tmp("benchbot-test-XXXXXX", NULL);
    require(sandbox->root);
    sandbox->work = g_build_filename(sandbox->root, "work", NULL);
    g_autofree char *tmp = g_build_filename(sandbox->root, "tmp", NULL);
    require(g_mkdir_with_parents(sandbox->work, 0700) == 0 && g_mkdir_with_parents(tmp, 0700) == 0);

    g_autofree char *program_folder = g_path_get_dirname(BENCHBOT_PROGRAM);
    g_autofree char *path = g_strconcat(sandbox->root, "/tools:", program_folder, ":", g_getenv("PATH"), NULL);
    const char *const variables[][2] = {
        { "PATH", path },
        { "HOME", sandbox->root },
        { "ROOT", sandbox->root },
        { "TMPDIR", tmp },
        { "G_SLICE", "always-malloc" },
        { "G_DEBUG", "fatal-criticals" },
        { "ASAN_OPTIONS", "exitcode=99" },
        { "LSAN_OPTIONS", "print_suppressions=0:suppressions=" SOURCE_ROOT "/tests/support/leaks.supp" },
        { "UBSAN_OPTIONS", "exitcode=99" },
        { "GIT_CONFIG_NOSYSTEM", "1" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        sandbox_setenv(sandbox, variables[i][0], variables[i][1]);
    sandbox_write(sandbox, "../.gitconfig",
                  "[user]\nname = test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"
                  "[protocol \"file\"]\nallow = always\n[advice]\ndetachedHead = false\n");
    return sandbox;
}

void sandbox_free(Sandbox *sandbox)
{
    sandbox_sh(sandbox, "chmod -R u+rwx \"$ROOT\"; rm -rf \"$ROOT\"");
    g_free(sandbox->root);
    g_free(sandbox->work);
    g_strfreev(sandbox->env);
    g_free(sandbox->out);
    g_free(sandbox->err);
    g_free(sandbox);
}

void sandbox_write(Sandbox *sandbox, const char *path, const char *text)
{
    g_autofree char *full = g_canonicalize_filename(path, sandbox->work);
    g_autofree char *folder = g_path_get_dirname(full);
    require(g_mkdir_with_parents(folder, 0700) == 0);
    require(g_file_set_contents_full(full, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
}

void sandbox_add_tool(Sandbox *sandbox, const char *name, const char *script)
{
    g_autofree char *path = g_strconcat("../tools/", name, NULL), *text = g_strconcat("#!/bin/sh\n", script, NULL);
    sandbox_write(sandbox, path, text);
    sandbox_sh(sandbox, "chmod +x %s", path);
}

char *sandbox_read(Sandbox *sandbox, const char *path)
{
    g_autofree char *full = g_canonicalize_filename(path, sandbox->work);
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    g_file_get_contents(full, &text, NULL, &error);
    assert_no_error(error);
    return text;
}

void sandbox_expect_at(const char *file, int line, Sandbox *sandbox, int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *script = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_clear_pointer(&sandbox->out, g_free);
    g_clear_pointer(&sandbox->err, g_free);
    const char *argv[] = { "/bin/sh", "-c", script, NULL };
    int wait_status = 0;
    require(g_spawn_sync(sandbox->work, (char **)argv, sandbox->env, G_SPAWN_DEFAULT, NULL, NULL, &sandbox->out,
                         &sandbox->err, &wait_status, NULL));
    sandbox->status = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
    if (sandbox->status != status)
        fail_at(file, line, "'%s' exited with %d, not %d:\n%s%s", script, sandbox->status, status, sandbox->out,
                sandbox->err);
}

void sandbox_commit(Sandbox *sandbox, const char *message)
{
    sandbox_sh(sandbox, "{ test -e .git || git init -q; } && git add -A && git commit -q --allow-empty -m '%s'",
               message);
}

cJSON *sandbox_json(const Sandbox *sandbox)
{
    g_autoptr(GError) error = NULL;
    cJSON *json = json_parse(sandbox->out, &error);
    assert_no_error(error);
    return json;
}
