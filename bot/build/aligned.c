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

Alignment suite_alignment(const Config *config, const Suite *suite)
{
    g_autofree char *variables = suite->env ? g_strjoinv(" ", suite->env) : g_strdup("");
    g_autofree char *text =
        g_strjoin(" ", variables, suite->run, suite->build ? suite->build : "", config->build, NULL);
    if (g_regex_match_simple("align-functions=4096|align-all-functions=12", text, G_REGEX_RAW, 0))
        return ALIGNED_TO_PAGES;
    return g_regex_match_simple("(align-functions|funcalign)=(64|128|256)|align-all-functions=[6-9]", text, G_REGEX_RAW,
                                0)
               ? ALIGNED_TO_LINES
               : ALIGNED_NOT;
}

const char *alignment_next_flag(Alignment alignment, Toolchain toolchain)
{
    static const char *const flags[][ALIGNED_TO_PAGES + 1] = {
        [TOOLCHAIN_C] = { "-falign-functions=64", "-falign-functions=4096" },
        [TOOLCHAIN_RUST] = { "-C llvm-args=-align-all-functions=6", "-C llvm-args=-align-all-functions=12" },
        [TOOLCHAIN_GO] = { "-ldflags=-funcalign=64" },
    };
    return flags[toolchain][alignment];
}
