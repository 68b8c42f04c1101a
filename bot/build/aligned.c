#include "bot/build/aligned.h"

#include "assets/aligned_compiler.h"
#include "bot/process/supervisor.h"

static void add_stand_in(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        g_file_set_contents_full(path, asset_aligned_compiler, -1, G_FILE_SET_CONTENTS_NONE, 0755, NULL);
}

/* Only for those that exist, so that a build finds the same compilers as without them. */
static void add_stand_ins(const char *folder, const char *search_path)
{
    g_autoptr(GRegex) compiler =
        g_regex_new("^((\\w+-)+gnu\\w*-|musl-)?(cc|c\\+\\+|gcc|g\\+\\+|clang|clang\\+\\+|gfortran)(-[\\d.]+)?$|^go$",
                    G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) places = g_strsplit(search_path, ":", -1);
    for (char **place = places; *place; place++) {
        g_autoptr(GDir) listing = g_dir_open(*place, 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));)
            if (g_regex_match(compiler, name, 0, NULL))
                add_stand_in(folder, name);
    }
    add_stand_in(folder, "rustc-wrapper");
}

char **aligned_environment(char **env)
{
    g_autofree char *folder = temp_path("aligned"), *wrapper = g_build_filename(folder, "rustc-wrapper", NULL);
    const char *search_path = g_environ_getenv(env, "PATH"), *own_wrapper = g_environ_getenv(env, "RUSTC_WRAPPER");
    if (!search_path)
        return env;
    if (!g_file_test(wrapper, G_FILE_TEST_EXISTS) && g_mkdir_with_parents(folder, 0700) == 0)
        add_stand_ins(folder, search_path);
    g_autofree char *path = g_strconcat(folder, ":", search_path, NULL);
    env = g_environ_setenv(env, "BENCHBOT_RUSTC_WRAPPER", own_wrapper ? own_wrapper : "", true);
    env = g_environ_setenv(env, "RUSTC_WRAPPER", wrapper, true);
    return g_environ_setenv(env, "PATH", path, true);
}

static bool names_flag(const char *text)
{
    return text && g_regex_match_simple("align-functions=(64|128|256)|align-all-functions=[6-9]|funcalign=(64|128)",
                                        text, G_REGEX_RAW, 0);
}

bool suite_is_aligned(const Config *config, const Suite *suite)
{
    g_autofree char *variables = suite->env ? g_strjoinv(" ", suite->env) : NULL;
    return names_flag(config->build) || names_flag(suite->build) || names_flag(suite->run) || names_flag(variables);
}
