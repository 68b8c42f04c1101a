#include <string.h>

#include "bot/commands/command.h"
#include "bot/commands/deliver.h"
#include "report/saved/saved.h"
#include "report/util/text.h"

enum { MAX_REPORTS = 256 }; /* the jobs of the largest matrix */

static bool check_job_status(const char *status, GError **error)
{
    static const char *const statuses[] = { "success", "failure", "cancelled", "skipped", NULL };
    if (!status || g_strv_contains(statuses, status))
        return true;
    g_autofree char *suggestion = text_suggestion(status, statuses);
    return input_error(error, "unknown --job-status '%s'; %s", status, suggestion);
}

static Report *load_merged(char **paths, GError **error)
{
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func((GDestroyNotify)report_free);
    for (; *paths; paths++) {
        Report *report = saved_report_load(*paths, error);
        if (!report)
            return NULL;
        g_ptr_array_add(reports, report);
    }
    return saved_reports_merge(reports, error);
}

static ExitCode tell_of_no_report(Job *job, GError **error)
{
    const char *conclusion = job_conclusion(job);
    if (!conclusion) {
        input_error(error, "name the reports that 'benchbot run --json FILE' saved");
        return EXIT_BAD_INPUT;
    }
    const char *reason = "the measuring job left no report; its log says why";
    job_abandon(job, strcmp(conclusion, "cancelled") == 0 ? NULL : reason);
    job_error(error, "%s", reason);
    return EXIT_FAILED;
}

static ExitCode publish(Job *job, Report *report, const Config *config, const Options *options, GError **error)
{
    job_apply_acceptances(job, report);
    ExitCode outcome = deliver_exit_code(report, config->fail_on);
    const char *conclusion = job_conclusion(job);
    g_auto(RunContext) context = run_context_copy(&report->context);
    job_describe(job, &context, NULL);
    context.dashboard_url = g_strdup(config->dashboard);
    context.remark = g_strdup(config->remark);
    /* A job that finds a regression or a failure fails too, so only a clean report shows that one was lost. */
    bool lost_job = conclusion && strcmp(conclusion, "success") != 0 &&
                    (outcome == EXIT_DONE || strcmp(conclusion, "failure") != 0);
    saved_report_adopt(report, &context, lost_job);
    RunResult result = { config->fail_on, deliver_exit_code(report, FAIL_ON_NEVER) == EXIT_FAILED ||
                                              (lost_job && config->fail_on != FAIL_ON_NEVER) };
    g_autofree char *comment = options->markdown ? job_comment_text(job, report, &result) : NULL;
    bool done = deliver_report(report, comment, options, error);
    done &= job_publish(job, report, &result, &outcome, done ? error : NULL);
    return done ? outcome : EXIT_FAILED;
}

/* In a workflow a comment is waiting for this command, even when its own settings are wrong. */
static void abandon_before_start(const Options *options, const GError *mistake)
{
    JobRequest asked;
    g_autoptr(Job) job =
        options->job_status && options_for_job(options, &asked, NULL) ? job_new_for_report(&asked, NULL, NULL) : NULL;
    if (job)
        job_abandon(job, mistake->message);
}

static ExitCode post_reports(Options *options, GError **error)
{
    g_auto(FileSettings) settings = { 0 };
    if (!check_job_status(options->job_status, error) || !deliver_check(options, error) ||
        !options_load_file_settings(options, &settings, error)) {
        abandon_before_start(options, *error);
        return EXIT_BAD_INPUT;
    }

    g_autoptr(GError) refusal = NULL;
    g_autoptr(Report) report = options->arguments[0] ? load_merged(options->arguments, &refusal) : NULL;
    JobRequest asked;
    g_autoptr(Job) job = options_for_job(options, &asked, error) ? job_new_for_report(&asked, report, error) : NULL;
    if (!job)
        return EXIT_FAILED;
    job_set_comment_mode(job, settings.config->comment);
    if (refusal || (report && !job_check_report(job, report, &refusal))) {
        /* In a workflow a comment is waiting for this; but nothing of a refused report may be shown in it. */
        if (options->job_status)
            job_abandon(job, "the measuring job's report was refused; the log of the reporting job says why");
        g_propagate_error(error, g_steal_pointer(&refusal));
        return EXIT_BAD_INPUT;
    }
    if (job_is_idle(job))
        return EXIT_DONE;
    return report ? publish(job, report, settings.config, options, error) : tell_of_no_report(job, error);
}

const Command report_command = {
    .name = "report",
    .usage = "[OPTION...] FILE.json...",
    .summary = "Merge saved reports, and post them as one",
    .options = "pr head job-status comment id author fail-on config dry-run json markdown html",
    .max_arguments = MAX_REPORTS,
    .run = post_reports,
};
