#include "bot/discover/toolchain.h"

#include "assets/setup_dotnet_yml.h"
#include "assets/setup_go_yml.h"
#include "assets/setup_java_yml.h"
#include "assets/setup_k6_yml.h"
#include "assets/setup_node_yml.h"
#include "assets/setup_python_yml.h"
#include "assets/setup_rust_nightly_yml.h"
#include "assets/setup_rust_yml.h"
#include "bot/discover/template.h"
#include "bot/git/libgit2.h"
#include "report/util/text.h"

#define C_PACKAGES "g++ make ccache"
#define RUST_PACKAGES "gcc libc6-dev rustup"

const Toolchain c_toolchain = { .packages = C_PACKAGES };
const Toolchain autotools_toolchain = { .packages = C_PACKAGES " autoconf automake libtoolize:libtool pkg-config" };
const Toolchain bazel_toolchain = { .packages = C_PACKAGES " bazel:bazel-bootstrap" };
const Toolchain cmake_toolchain = { .packages = C_PACKAGES " cmake" };
const Toolchain meson_toolchain = { .packages = C_PACKAGES " meson pkg-config" };
const Toolchain hyperfine_toolchain = { .packages = "hyperfine" };
const Toolchain k6_toolchain = { .steps = asset_setup_k6_yml };
const Toolchain catch2_toolchain = { .packages = C_PACKAGES " cmake catch2" };
const Toolchain gbench_toolchain = { .packages = C_PACKAGES " cmake libbenchmark-dev" };
const Toolchain go_toolchain = { .steps = asset_setup_go_yml, .cache = "~/.cache/go-build" };
const Toolchain gradle_toolchain = { .steps = asset_setup_java_yml };
const Toolchain maven_toolchain = { "mvn:maven", .steps = asset_setup_java_yml };
const Toolchain rust_toolchain = { RUST_PACKAGES, .steps = asset_setup_rust_yml };
const Toolchain rust_nightly_toolchain = { RUST_PACKAGES, .steps = asset_setup_rust_nightly_yml };

/* Its installer downloads with curl. A global.json need not name an SDK. */
const Toolchain dotnet_toolchain = {
    .packages = "curl",
    .steps = asset_setup_dotnet_yml,
    .version = { "global.json", "\"sdk\"\\s*:\\s*\\{[^}]*\"version\"", "global-json-file", "dotnet-version: \"8.x\"" },
};

const Toolchain node_toolchain = {
    .steps = asset_setup_node_yml,
    .cache = "~/.npm",
    .version = { ".nvmrc .node-version", "^\\h*(v?\\d|lts/|node|latest)", "node-version-file", "node-version: \"22\"" },
};

/* pyenv also takes "system" and the names of virtual environments. */
const Toolchain python_toolchain = {
    .steps = asset_setup_python_yml,
    .cache = "~/.cache/pip",
    .version = { ".python-version", "^\\h*(pypy|graalpy)?-?\\d", "python-version-file", "python-version: \"3.x\"" },
};

const Toolchain *toolchain_of_project(const Project *project)
{
    static const struct {
        const char *file;
        const Toolchain *toolchain;
    } by_file[] = {
        { "Cargo.toml", &rust_toolchain },       { "go.mod", &go_toolchain },
        { "CMakeLists.txt", &cmake_toolchain },  { "meson.build", &meson_toolchain },
        { "pyproject.toml", &python_toolchain }, { "setup.py", &python_toolchain },
        { "package.json", &node_toolchain },     { "configure.ac", &autotools_toolchain },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(by_file); i++)
        if (project_has(project, ".", by_file[i].file))
            return by_file[i].toolchain;
    return NULL;
}

/* Such a file is often one developer's own, and is then not there on the runner. */
static bool is_ignored(const Project *project, const char *path)
{
    g_autoptr(git_repository) repository = repository_open(project->root, NULL);
    unsigned status = 0;
    return repository && git_status_file(&status, repository, path) == 0 && status & GIT_STATUS_IGNORED;
}

static char *version_input(const VersionFile *version, const Project *project, const char *suite_folder)
{
    g_auto(GStrv) names = g_strsplit(version->names, " ", -1);
    for (g_autofree char *folder = g_strdup(suite_folder);; text_replace(&folder, g_path_get_dirname(folder))) {
        for (char **name = names; *name; name++) {
            g_autofree char *path = project_path(folder, *name);
            if (project_file_matches(project, path, version->pattern) && !is_ignored(project, path))
                return g_strconcat(version->input, ": ", path, NULL);
        }
        if (g_str_equal(folder, "."))
            return g_strdup(version->otherwise);
    }
}

char *toolchain_steps(const Toolchain *toolchain, const Project *project, const char *folder)
{
    if (!toolchain->version.names)
        return g_strdup(toolchain->steps ? toolchain->steps : "");
    g_autofree char *input = version_input(&toolchain->version, project, folder);
    return template_fill(toolchain->steps, "@VERSION@", input, NULL);
}
