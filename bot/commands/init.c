#include <errno.h>
#include <string.h>

#include "bot/commands/command.h"
#include "bot/commands/run_request.h"
#include "bot/discover/build_systems.h"
#include "bot/init/pages.h"
#include "bot/init/trial.h"
#include "bot/init/workflows.h"
#include "bot/log.h"
#include "bot/process/interrupt.h"

/* Where the Action is published. Until it is, a name that nobody can register, because of its underscore. */
#define ACTION_HOME "YOUR_ORG/benchbot"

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

/* Returns why there can be no trial, or NULL. */
static const char *prepare_trial(const Options *options, RunRequest *request, Build **copy)
{
    if (options->no_trial)
        return "init was given --no-trial";
    g_autoptr(GError) error = NULL;
    if (sources_resolve_twice(&request->sources, NULL, &error))
        *copy = build_new(&request->sources, request->sources.head, true, NULL, "asked", "the working tree", &error);
    else if (error->domain == INPUT_ERROR)
        return "the project has no git commit yet";
    if (*copy && build_finish_checkout(*copy, request->warnings, &error))
        return NULL;
    log_warning("%s", error->message);
    g_clear_pointer(copy, build_free);
    return "the project could not be checked out";
}

/* A configuration that does not work is written too, to be edited. */
static bool write_config(const Project *project, const Proposal *proposal, GError **error)
{
    g_autoptr(GPtrArray) findings = proposal_findings(proposal);
    for (unsigned i = 0; i < findings->len; i++)
        log_info("%s", (const char *)findings->pdata[i]);
    g_autofree char *config = proposal_config(proposal);
    if (!write_new(project, CONFIG_FILE_NAME, config, error))
        return false;
    return proposal_count_working(proposal) > 0 ||
           job_error(
               error,
               "nothing can be measured yet, so no workflow was written. Edit " CONFIG_FILE_NAME
               " and run 'benchbot init' again, which keeps your edits and tries them. Or delete it, and pass what "
               "the build needs, as in 'benchbot init --build-option -DNAME=VALUE'");
}

static bool write_workflows(const Search *search, const char *action, bool pages, GError **error)
{
    g_autofree char *fork_workflow = workflow_for_forks(action), *jobs = workflow_main(search, action),
                    *pages_job = pages ? workflow_pages_job(action) : NULL;
    g_autofree char *workflow = g_strconcat(jobs, pages_job, NULL);
    return write_new(search->project, WORKFLOW_PATH, workflow, error) &&
           write_new(search->project, FORK_WORKFLOW_PATH, fork_workflow, error);
}

/* Says what is left to do by hand, which is more when the files were there already. `address` may be NULL. */
static bool explain_pages(const Project *project, const char *address, const char *action, GError **error)
{
    log_info(
        "Each stored baseline will publish the dashboard, which replaces any GitHub Pages site of this repository. "
        "Such a site is usually public, even when the repository is not");
    log_info("To allow it, set Settings > Pages > Source to 'GitHub Actions'");
    if (!project_file_matches(project, CONFIG_FILE_NAME, "^dashboard:")) {
        if (address)
            log_warning("add the line 'dashboard: %s' to " CONFIG_FILE_NAME ", for the comment to link to it", address);
        else
            log_warning("origin is not a repository on github.com, so the dashboard's address is not known; once "
                        "Settings > Pages shows it, add it to " CONFIG_FILE_NAME " as 'dashboard: ADDRESS'");
    }
    if (project_file_matches(project, WORKFLOW_PATH, "deploy-pages"))
        return true;
    log_warning(WORKFLOW_PATH " does not publish yet; add this job to its end:");
    g_autofree char *job = workflow_pages_job(action);
    return output_text("-", job, error);
}

static bool check_options(const Options *options, const char *action, bool has_config, GError **error)
{
    if (!g_regex_match_simple("^[\\w.-]+/[\\w./-]+@[\\w./-]+\\z", action, G_REGEX_RAW, 0))
        return input_error(error, "--action takes OWNER/REPOSITORY@REF, not '%s'", action);
    if (options->build_options && has_config)
        return input_error(error, "--build-option is for a new " CONFIG_FILE_NAME
                                  "; add it to the build in yours, or delete that file");
    for (char **option = options->build_options; option && *option; option++)
        if (!g_regex_match_simple("^(?:(?!: | #)[ -~])+\\z", *option, G_REGEX_RAW, 0))
            return input_error(error, "--build-option takes one line of plain text, without ': ' or ' #'");
    return true;
}

static bool check_interrupt(GError **error)
{
    return !interrupt_pending() ||
           job_error(error, "interrupted, so nothing was written; 'benchbot init --no-trial' takes no time");
}

static bool propose(const Search *search, RunRequest *request, const char *why_untried, const char *dashboard_line,
                    GError **error)
{
    g_auto(Proposal) proposal = { 0 };
    proposal_init(&proposal, search);
    proposal.why_untried = why_untried;
    if (!why_untried && proposal.suites->len > 0 && !interrupt_pending() && !trial_run(&proposal, request, error))
        return false;
    proposal.dashboard_line = dashboard_line;
    return check_interrupt(error) && write_config(search->project, &proposal, error);
}

static bool try_own_config(RunRequest *request, const Options *options, const char *why_untried, GError **error)
{
    log_info("Kept " CONFIG_FILE_NAME ", which exists");
    return why_untried ||
           (run_request_configure(request, options, error) && trial_check(request, error) && check_interrupt(error));
}

static ExitCode init(Options *options, GError **error)
{
    const char *action = options->action ? options->action : ACTION_HOME "@v" BENCHBOT_VERSION;
    g_auto(Project) project = { 0 };
    project_init(&project);
    bool has_config = project_has(&project, ".", CONFIG_FILE_NAME);
    if (!check_options(options, action, has_config, error))
        return EXIT_BAD_INPUT;
    g_auto(RunRequest) request = { 0 };
    if (!run_request_init(&request, options, error))
        return EXIT_FAILED;
    g_autoptr(Build) copy = NULL;
    const char *why_untried = prepare_trial(options, &request, &copy);
    g_auto(Search) search = { 0 };
    search_init(&search, &project, has_config ? NULL : copy, options->build_options);
    build_systems_ask(&search);
    g_autofree char *address = options->pages ? pages_address(project.root) : NULL;
    g_autofree char *dashboard_line = options->pages ? pages_config_line(address) : NULL;
    if (!(has_config ? try_own_config(&request, options, why_untried, error)
                     : propose(&search, &request, why_untried, dashboard_line, error)) ||
        !write_workflows(&search, action, options->pages, error) ||
        (options->pages && !explain_pages(&project, address, action, error)))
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
    .usage = "[--action REF] [--build-option OPTION]… [--no-trial] [--pages]",
    .summary = "Find and try this project's benchmarks, and write a benchbot.yml and the workflows that run them",
    .options = "action build-option no-trial pages",
    .run = init,
};
