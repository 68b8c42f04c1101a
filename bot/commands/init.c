#include <errno.h>
#include <string.h>

#include "assets/config_yml.h"
#include "assets/fork_workflow_yml.h"
#include "assets/workflow_yml.h"
#include "bot/commands/command.h"
#include "bot/config/config.h"
#include "bot/init/harness.h"
#include "bot/init/template.h"
#include "bot/log.h"

/* Where the Action is published. Until it is, a name that nobody can register, because of its underscore. */
#define ACTION_HOME "YOUR_ORG/benchbot"

#define CHECKOUT "actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0"
#define UPLOAD "actions/upload-artifact@ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2"
#define DOWNLOAD "actions/download-artifact@634f93cb2916e3fdff6788551b99b062d0335ce0 # v5.0.0"

static char *config_text(const Findings *findings)
{
    g_autoptr(GString) overlay = g_string_new(NULL);
    for (unsigned i = 0; i < findings->overlay->len; i++)
        g_string_append_printf(overlay, "%s%s", i ? ", " : "overlay: [", (const char *)findings->overlay->pdata[i]);
    if (overlay->len > 0)
        g_string_append(overlay, "] # the baseline runs the head's benchmarks\n");
    return template_fill(asset_config_yml, "@OVERLAY@\n", overlay->str, "@SUITES@\n", findings->suites->str, NULL);
}

static char *workflow_text(const char *template, const Project *project, const Findings *findings, const char *action)
{
    g_autofree char *branch = template_fill(project->default_branch, "'", "''", NULL);
    return template_fill(template, "@SETUP@\n", findings->setup->str, "@CHECKOUT@", CHECKOUT, "@UPLOAD@", UPLOAD,
                         "@DOWNLOAD@", DOWNLOAD, "@ACTION@", action, "@BRANCH@", branch, NULL);
}

static bool write_new(const Project *project, const char *path, const char *text, GError **error)
{
    g_autofree char *absolute = g_build_filename(project->root, path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    if (g_file_test(absolute, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        log_info("Kept %s, which exists", path);
        return true;
    }
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return job_error(error, "cannot create '%s': %s", folder, g_strerror(errno));
    if (!g_file_set_contents(absolute, text, -1, error))
        return false;
    log_info("Wrote %s", path);
    return true;
}

static ExitCode init(Options *options, GError **error)
{
    const char *action = options->action ? options->action : ACTION_HOME "@v" BENCHBOT_VERSION;
    if (!g_regex_match_simple("^[\\w.-]+/[\\w./-]+@[\\w./-]+\\z", action, G_REGEX_RAW, 0)) {
        input_error(error, "--action takes OWNER/REPOSITORY@REF, not '%s'", action);
        return EXIT_BAD_INPUT;
    }
    g_auto(Project) project = { 0 };
    project_init(&project);
    g_auto(Findings) findings = { 0 };
    findings_init(&findings, &project);
    g_autofree char *config = config_text(&findings);
    g_autofree char *workflow = workflow_text(asset_workflow_yml, &project, &findings, action);
    g_autofree char *fork_workflow = workflow_text(asset_fork_workflow_yml, &project, &findings, action);
    if (!write_new(&project, CONFIG_FILE_NAME, config, error) ||
        !write_new(&project, ".github/workflows/benchbot.yml", workflow, error) ||
        !write_new(&project, ".github/workflows/benchbot-forks.yml", fork_workflow, error))
        return EXIT_FAILED;

    if (!options->action)
        log_warning("the workflows use '%s', a placeholder; replace it with your copy of benchbot, or write them with "
                    "--action OWNER/REPOSITORY@COMMIT",
                    action);
    log_info("Try it with 'benchbot run --dry-run', then commit these files");
    return EXIT_DONE;
}

const Command init_command = {
    .name = "init",
    .usage = "[--action REF]",
    .summary = "Write a benchbot.yml for this project's benchmarks, and the workflows that run them",
    .options = "action",
    .run = init,
};
