#include "bot/run/bisect.h"
#include "bot/commands/command.h"
#include "bot/commands/deliver.h"
#include "bot/commands/run_request.h"

static ExitCode bisect(Options *options, GError **error)
{
    g_auto(RunRequest) request = { 0 };
    SourceRequest wanted = { options->base, options->head, .needs_history = true };
    if (!deliver_check(options, error) || !run_request_init(&request, options, error) ||
        !sources_resolve(&request.sources, &wanted, error) || !run_request_configure(&request, options, error))
        return EXIT_FAILED;
    g_auto(Run) run = { 0 };
    g_autoptr(Report) report = bisect_commits(&run, &request, error);
    if (!report || !deliver_report(report, NULL, options, error))
        return EXIT_FAILED;
    return deliver_exit_code(report, FAIL_ON_ERROR);
}

const Command bisect_command = {
    .name = "bisect",
    .usage =
        "--base GOOD [--head BAD] [--filter NAME] [OPTION...]\n--base GOOD [OPTION...] [--build COMMAND] -- COMMAND...",
    .summary = "Find the commit that changed a benchmark",
    .options =
        "base head dry-run config suite filter env rounds budget threshold false-alarm-rate method cpu build better input-format seed json markdown html",
    .takes_command = true,
    .run = bisect,
};
