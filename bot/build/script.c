#include "bot/build/script.h"

#include "bot/build/aligned.h"
#include "bot/build/content_caches.h"
#include "bot/build/hooks.h"
#include "bot/process/environment.h"
#include "bot/process/folders.h"
#include "report/util/text.h"

void script_init(Script *script, const Build *build, const Suite *suite, const char *filter, ScriptKind kind,
                 const char *command)
{
    const char *root = build->root;
    char *directory = g_canonicalize_filename(suite->dir ? suite->dir : ".", root);
    char **env = environment_new(directory, suite->env);
    env = environment_add(env, build->env);
    env = g_environ_setenv(env, "BENCHBOT_ROOT", root, true);
    env = g_environ_setenv(env, "BENCHBOT_FILTER", filter ? filter : "", true);
    g_autofree char *hooks = hooks_folder();
    env = g_environ_setenv(env, "BENCHBOT_HOOKS", hooks, true);
    if (build->kept)
        env = content_caches_for_go(env, &build->inputs);
    if (build->kept && kind == SCRIPT_BUILDS)
        env = content_caches_for_build(env, build->cache, &build->inputs);
    if (build->is_aligned) {
        /* A kept build remembers where its compilers are. */
        g_autofree char *stand_ins =
            build->cache ? g_build_filename(build->cache->tools, "aligned", NULL) : temp_path("aligned");
        env = aligned_environment(env, stand_ins);
    }
    /* Without -e, a build of several lines would pass when only its last line does. */
    const char *flags = kind == SCRIPT_LAUNCHES ? "-c" : "-ec";
    *script =
        (Script){ root, { "/bin/sh", flags, command }, directory, .spec = { script->argv, directory, .env = env } };
}

void script_clear(Script *script)
{
    g_free(script->directory);
    g_strfreev(script->spec.env);
    child_result_clear(&script->result);
}

void scripts_run(Script *scripts, unsigned count)
{
    ChildSpec specs[MAX_CHILDREN] = { 0 };
    ChildResult results[MAX_CHILDREN];
    for (unsigned i = 0; i < count; i++)
        specs[i] = scripts[i].spec;
    gint64 start_us = g_get_real_time();
    children_run(specs, results, count, scripts->beside);
    for (unsigned i = 0; i < count; i++) {
        /* The other suites need the room. */
        if (folder_relieve_full_disk(scripts[i].root, start_us)) {
            text_replace(&results[i].failure, g_strdup("filled the disk"));
            results[i].exited = false;
        }
        scripts[i].result = results[i];
    }
}

char *script_failure(const Script *script, const Suite *suite, const char *what)
{
    if (!script->result.failure)
        return NULL;
    if (suite->dir && !g_file_test(script->directory, G_FILE_TEST_IS_DIR))
        return g_strdup_printf("the folder '%s' does not exist; check the suite's 'dir'", suite->dir);
    return g_strdup_printf("the %s %s", what, script->result.failure);
}
