#include "bot/harness/node.h"

const char *node_install_command(const Project *project, const char *folder)
{
    static const char *const by_lock_file[][2] = {
        { "pnpm-lock.yaml", "corepack pnpm install" },
        { "yarn.lock", "corepack yarn install" },
        { "package-lock.json", "npm ci" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(by_lock_file); i++)
        if (project_has(project, folder, by_lock_file[i][0]) || project_has(project, ".", by_lock_file[i][0]))
            return by_lock_file[i][1];
    return "npm install";
}
