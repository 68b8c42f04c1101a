#include "bot/build/content_caches.h"

#include "assets/cached_compiler.h"
#include "bot/build/stand_ins.h"

/* The user's own settings could make it sloppy. */
static char **without_ccache_settings(char **env)
{
    g_auto(GStrv) all = env;
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();
    for (char **variable = all; *variable; variable++)
        if (!g_str_has_prefix(*variable, "CCACHE_"))
            g_strv_builder_add(others, *variable);
    return g_strv_builder_end(others);
}

char **content_caches_for_build(char **env, const Cache *cache, const BuildInputs *inputs)
{
    g_autofree char *ccache = g_find_program_in_path("ccache");
    /* ccache sees neither what -march=native means, nor the files that the assembler includes. */
    g_autofree char *unseen = g_strconcat(inputs->digests[INPUT_MACHINE],
                                          inputs->has_assembler_includes ? inputs->digests[INPUT_SOURCES] : NULL, NULL);
    g_autofree char *unseen_path = g_build_filename(cache->tools, "unseen-inputs", NULL);
    if (!ccache || g_environ_getenv(env, "CCACHE_DISABLE") ||
        !g_file_set_contents_full(unseen_path, unseen, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        return env;

    g_autofree char *folder = g_build_filename(cache->folder, "ccache", NULL);
    g_autofree char *size = g_strdup_printf("%" G_GUINT64_FORMAT "Ki", MAX(1, cache->limit_bytes / 4 >> 10));
    const char *const settings[][2] = {
        { "BENCHBOT_CCACHE", ccache },
        { "CCACHE_CONFIGPATH", "/dev/null" },
        { "CCACHE_DIR", folder },
        { "CCACHE_MAXSIZE", size },
        { "CCACHE_EXTRAFILES", unseen_path },
        /* Without the preprocessor it misses a new header that hides another. */
        { "CCACHE_NODIRECT", "1" },
        /* A build that calls ccache itself gives it a stand-in, which is new in every run. */
        { "CCACHE_COMPILERCHECK", "content" },
    };
    env = without_ccache_settings(env);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        env = g_environ_setenv(env, settings[i][0], settings[i][1], true);
    g_autofree char *stand_ins = g_build_filename(cache->tools, "cached", NULL);
    return stand_ins_add(env, stand_ins, asset_cached_compiler, NULL);
}

/* Of the C code that a package includes, Go's cache sees only what lies in the package's own folder. It does see flags.
 */
char **content_caches_for_go(char **env, const BuildInputs *inputs)
{
    if (!inputs->has_cgo)
        return env;
    const char *own = g_environ_getenv(env, "CGO_CPPFLAGS");
    g_autofree char *flags = g_strdup_printf("%s -DBENCHBOT_INPUTS_%.16s_%.16s", own ? own : "",
                                             inputs->digests[INPUT_MACHINE], inputs->digests[INPUT_SOURCES]);
    return g_environ_setenv(env, "CGO_CPPFLAGS", flags, true);
}
