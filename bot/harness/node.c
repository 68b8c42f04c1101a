#include "bot/harness/node.h"

const char *node_install_command(const Project *project, const char *folder)
{
    static const char *const by_lock_file[][2] = {
        { "pnpm-lock.yaml", "corepack pnpm install" },
        { "yarn.lock", "corepack yarn install" },
        { "package-lock.json", "npm ci" },
    };
    /* The root's lock file covers other packages only in a workspace. */
    bool is_workspace = project_has(project, ".", "pnpm-workspace.yaml") ||
                        project_file_matches(project, "package.json", "\"workspaces\"\\s*:");
    for (size_t i = 0; i < G_N_ELEMENTS(by_lock_file); i++)
        if (project_has(project, folder, by_lock_file[i][0]) ||
            (is_workspace && project_has(project, ".", by_lock_file[i][0])))
            return by_lock_file[i][1];
    return "npm install";
}

/* The warm-up is as long again, and keeping and sorting the samples takes three times as long as both. */
char *tinybench_spell_length(double each_s)
{
    return g_strdup_printf("%.0f", 1000 * each_s / 8);
}
