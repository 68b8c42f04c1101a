#include "bot/init/workflows.h"

#include "assets/fork_workflow_yml.h"
#include "assets/pages_job_yml.h"
#include "assets/setup_steps_yml.h"
#include "assets/workflow_yml.h"
#include "bot/discover/template.h"
#include "report/util/text.h"

#define CHECKOUT "actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1"
#define UPLOAD "actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0"
#define DOWNLOAD "actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1"
#define CACHE_COMMIT "27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5"

static char *name_actions(const char *template, const char *action)
{
    return template_fill(template, "@CHECKOUT@", CHECKOUT, "@UPLOAD@", UPLOAD, "@DOWNLOAD@", DOWNLOAD, "@CACHE_COMMIT@",
                         CACHE_COMMIT, "@ACTION@", action, NULL);
}

/* What the jobs that build need. Each list holds a text once. */
typedef struct {
    GPtrArray *packages, *steps, *caches;
} Needs;

static void add_toolchain(Needs *needs, const Toolchain *toolchain, const Project *project, const char *folder)
{
    g_auto(GStrv) packages = g_strsplit(toolchain->packages ? toolchain->packages : "", " ", -1);
    for (char **package = packages; *package; package++)
        texts_add(needs->packages, " %s", *package);
    g_autofree char *steps = toolchain_steps(toolchain, project, folder);
    texts_add(needs->steps, "%s", steps);
    if (toolchain->cache)
        texts_add(needs->caches, "            %s\n", toolchain->cache);
}

/* A job has one version of each language, which is that of its first suite. */
static bool is_first_of_its_toolchain(const GPtrArray *drafts, unsigned index)
{
    const Draft *const *all = (const Draft *const *)drafts->pdata;
    for (unsigned i = 0; i < index; i++)
        if (all[i]->toolchain == all[index]->toolchain)
            return false;
    return true;
}

/* A script's toolchain has only its harness. */
static bool has_language(const GPtrArray *drafts)
{
    for (unsigned i = 0; i < drafts->len; i++) {
        const Toolchain *toolchain = ((const Draft *)drafts->pdata[i])->toolchain;
        if (toolchain != &hyperfine_toolchain && toolchain != &k6_toolchain)
            return true;
    }
    return false;
}

static bool has_c_sources(const Project *project)
{
    g_autoptr(GRegex) source = g_regex_new("\\.(c|cc|cpp|cxx|pyx)$", G_REGEX_RAW, 0, NULL);
    for (unsigned i = 0; i < project->files->len; i++)
        if (g_regex_match(source, project->files->pdata[i], 0, NULL))
            return true;
    return false;
}

/* Frees `texts`. */
static char *concatenate(GPtrArray *texts)
{
    g_ptr_array_add(texts, NULL);
    char *text = g_strjoinv("", (char **)texts->pdata);
    g_ptr_array_unref(texts);
    return text;
}

char *workflow_main(const Search *search, const char *action)
{
    Needs needs = { g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                    g_ptr_array_new_with_free_func(g_free) };
    for (unsigned i = 0; i < search->drafts->len; i++) {
        const Draft *draft = search->drafts->pdata[i];
        if (is_first_of_its_toolchain(search->drafts, i))
            add_toolchain(&needs, draft->toolchain, search->project, draft->folder);
    }
    const Toolchain *usual = toolchain_of_project(search->project);
    if (usual && !has_language(search->drafts))
        add_toolchain(&needs, usual, search->project, ".");
    g_autoptr(GPtrArray) users =
        project_find(search->project, "\\.(cc|cpp|cxx)$", "^#include [<\"]benchmark/benchmark\\.h");
    if (users->len > 0)
        texts_add(needs.packages, " libbenchmark-dev");
    if (has_c_sources(search->project))
        add_toolchain(&needs, &c_toolchain, search->project, ".");
    g_autofree char *packages = concatenate(needs.packages), *steps = concatenate(needs.steps);
    g_autofree char *caches = concatenate(needs.caches);
    g_autofree char *branch = template_fill(search->project->default_branch, "'", "''", NULL);
    g_autofree char *text =
        template_fill(asset_workflow_yml, "@SETUP@\n", asset_setup_steps_yml, "@PACKAGES@", packages, "@TOOLCHAINS@\n",
                      steps, "@CACHES@\n", caches, "@BRANCH@", branch, NULL);
    return name_actions(text, action);
}

char *workflow_for_forks(const char *action)
{
    g_autofree char *text = template_fill(asset_fork_workflow_yml, "@WORKFLOW@", WORKFLOW_PATH, NULL);
    return name_actions(text, action);
}

char *workflow_pages_job(const char *action)
{
    return name_actions(asset_pages_job_yml, action);
}
