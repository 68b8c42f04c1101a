#include "bot/commands/command.h"
#include "bot/log.h"

static ExitCode gate(Options *options, GError **error)
{
    JobRequest asked;
    g_autoptr(Job) job = options_for_job(options, &asked, error) ? job_new_for_gate(&asked, error) : NULL;
    if (!job)
        return EXIT_FAILED;
    if (!job_is_idle(job)) {
        g_auto(FileSettings) settings = { 0 };
        if (!options_load_file_settings(options, &settings, error))
            return EXIT_BAD_INPUT;
        log_info("The benchmarks may run");
        job_announce(job, settings.config->comment);
    }
    return job_write_decision(job, error) ? EXIT_DONE : EXIT_FAILED;
}

const Command gate_command = {
    .name = "gate",
    .usage = "[OPTION...]",
    .summary = "Decide whether a workflow's event may start a run, and of which commit",
    .options = "pr comment id author config dry-run no-forks",
    .run = gate,
};
