#include "bot/build/aligned.h"

#include <string.h>

#include "assets/aligned_compiler.h"
#include "bot/build/program.h"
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

/* Start-up code, cold parts and libraries that were built elsewhere are never aligned, and chance aligns up to half. */
Alignment program_alignment(const char *path)
{
    enum { LINE_BYTES = 64, PAGE_BYTES = 4096 };
    g_autoptr(Elf) elf = program_open(path);
    g_autoptr(GArray) functions = program_functions(elf);
    unsigned all = 0, on_lines = 0, on_pages = 0;
    for (unsigned i = 0; i < functions->len; i++) {
        const ProgramFunction *function = &g_array_index(functions, ProgramFunction, i);
        if (function->bytes == 0 || g_str_equal(function->name, "_start") || strstr(function->name, ".cold"))
            continue;
        all++;
        on_lines += function->address % LINE_BYTES == 0;
        on_pages += function->address % PAGE_BYTES == 0;
    }
    return 4 * on_pages > 3 * all ? ALIGNED_TO_PAGES : 4 * on_lines > 3 * all ? ALIGNED_TO_LINES : ALIGNED_NOT;
}

const char *alignment_next_flag(Alignment alignment, Compiler compiler)
{
    static const char *const flags[][ALIGNED_TO_PAGES + 1] = {
        [COMPILER_C] = { "-falign-functions=64", "-falign-functions=4096" },
        [COMPILER_RUST] = { "-C llvm-args=-align-all-functions=6", "-C llvm-args=-align-all-functions=12" },
        [COMPILER_GO] = { "-ldflags=-funcalign=64" },
    };
    return flags[compiler][alignment];
}
