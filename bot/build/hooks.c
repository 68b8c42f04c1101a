#include "bot/build/hooks.h"

#include "assets/asv_run_py.h"
#include "assets/benchmarkjs_cjs.h"
#include "assets/hyperfine_sh.h"
#include "assets/pytest_list_py.h"
#include "assets/pytest_run_py.h"
#include "assets/sampled_load_sh.h"
#include "assets/sampler_cjs.h"
#include "assets/sitecustomize_py.h"
#include "assets/tinybench_mjs.h"
#include "assets/vitest_mjs.h"
#include "bot/build/stand_ins.h"
#include "bot/process/supervisor.h"

/* Configurations name these files, so their names and what they do are part of the manual. */
static const char *const hooks[][2] = {
    { "asv-run.py", asset_asv_run_py },       { "benchmarkjs.cjs", asset_benchmarkjs_cjs },
    { "hyperfine", asset_hyperfine_sh },      { "pytest-list.py", asset_pytest_list_py },
    { "pytest-run.py", asset_pytest_run_py }, { "sampled-load.sh", asset_sampled_load_sh },
    { "sampler.cjs", asset_sampler_cjs },     { "sitecustomize.py", asset_sitecustomize_py },
    { "tinybench.mjs", asset_tinybench_mjs }, { "vitest.mjs", asset_vitest_mjs },
};

char *hooks_folder(void)
{
    char *folder = temp_path("hooks");
    g_mkdir_with_parents(folder, 0700);
    for (size_t i = 0; i < G_N_ELEMENTS(hooks); i++) {
        g_autofree char *path = g_build_filename(folder, hooks[i][0], NULL);
        stand_in_write(path, hooks[i][1]);
    }
    return folder;
}
