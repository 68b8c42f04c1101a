#include "bot/measure/build.h"

#include "bot/log.h"
#include "bot/process/interrupt.h"

static bool is_needed(const Trial *trial, SideIndex side)
{
    return trial->runs[side] && !trial_is_over(trial);
}

/* One build, on behalf of `count` trials. */
static void build(const Site *site, const Suite *suite, const char *command, SideIndex side, Trial **trials,
                  unsigned count)
{
    bool needed = false;
    for (unsigned i = 0; i < count; i++)
        needed |= is_needed(trials[i], side);
    if (!command || !needed || interrupt_pending())
        return;

    log_info("Building %s%s%s", side_name(side), suite->name ? " for " : "", suite->name ? suite->name : "");
    Launch launch = launch_build(site, suite, command, side);
    if (launch.error && !interrupt_pending()) {
        log_warning("on %s, %s", side_name(side), launch.error);
        for (unsigned i = 0; i < count; i++)
            trial_fail(trials[i], side, &launch);
    }
    launch_clear(&launch);
}

void build_trials(const Site *site, const GPtrArray *trials)
{
    /* The head goes first: if it does not build, the baseline need not. */
    static const SideIndex sides[] = { SIDE_HEAD, SIDE_BASE };
    for (size_t s = 0; s < G_N_ELEMENTS(sides); s++) {
        build(site, site->config->defaults, site->config->build, sides[s], (Trial **)trials->pdata, trials->len);
        for (unsigned i = 0; i < trials->len; i++) {
            Trial *trial = trials->pdata[i];
            build(site, trial->suite, trial->suite->build, sides[s], &trial, 1);
        }
    }
}
