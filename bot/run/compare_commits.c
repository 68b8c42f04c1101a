#include "bot/run/compare_commits.h"

#include "bot/run/confirm.h"
#include "bot/run/first_pass.h"
#include "bot/run/layout_check.h"
#include "bot/run/memory_search.h"
#include "bot/run/plain_pass.h"
#include "bot/run/profiles.h"
#include "bot/run/size_causes.h"
#include "report/compare/judge.h"

Report *compare_commits(Run *run, const RunRequest *request, GError **error)
{
    if (!run_open(run, request, request->config->cache, error))
        return NULL;
    bool has_baselines = first_pass(run, request->config->skip_unchanged, error);
    if (request->confirm)
        confirm_suspects(run);
    layout_check(run);
    plain_pass(run);
    memory_search(run);
    profile_flagged(run);
    explain_sizes(run);
    setup_finish(&run->setup, run->all->warnings);

    /* Saving comes before anything is printed, and is tried whatever became of the baselines. */
    stored_runs_save(&run->stored, run->builds.of[SIDE_HEAD], run->all, has_baselines ? error : NULL);
    return judge(run->all, request->config->false_alarm_rate);
}
