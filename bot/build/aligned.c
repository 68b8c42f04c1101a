#include "bot/build/aligned.h"

#include "assets/aligned_compiler.h"
#include "bot/build/stand_ins.h"

char **aligned_environment(char **env, const char *folder)
{
    env = stand_ins_add(env, folder, asset_aligned_compiler, "^go$");
    g_autofree char *wrapper = g_build_filename(folder, "rustc-wrapper", NULL);
    stand_in_write(wrapper, asset_aligned_compiler);
    const char *own_wrapper = g_environ_getenv(env, "RUSTC_WRAPPER");
    env = g_environ_setenv(env, "BENCHBOT_RUSTC_WRAPPER", own_wrapper ? own_wrapper : "", true);
    return g_environ_setenv(env, "RUSTC_WRAPPER", wrapper, true);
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
