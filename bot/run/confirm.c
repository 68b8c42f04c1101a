#include "bot/run/confirm.h"

#include "bot/log.h"
#include "report/compare/evidence.h"
#include "report/util/text.h"

static bool is_suspect(const Row *row, const SuiteMeasurements *measured)
{
    return row->primary &&
           (row_looks_changed(row) || row->certainty == CERTAINTY_LOOKS_WORSE || row_is_newly_failing(row) ||
            history_leaves_room(suite_measurement_of(measured, row), measured->history));
}

static bool needs_both_sides(const Run *run, const SuiteMeasurements *measured)
{
    if (measured->details->head.error || (run->request->confirm == CONFIRM_BEHIND && !measured->is_behind))
        return false;
    g_autoptr(GPtrArray) suspects = run_interim_rows(run, measured, is_suspect);
    return suspects->len > 0 || measured->history->len == 0;
}

/* Each of `paired` changes places with its namesake in `all`, unless only the stored runs have a baseline. Returns how
 * many did. */
static unsigned replace_suites(Measurements *all, Measurements *paired)
{
    unsigned replaced = 0;
    for (unsigned i = 0, next = 0; next < paired->suites->len; i++) {
        SuiteMeasurements *old = all->suites->pdata[i], *new = paired->suites->pdata[next];
        const char *name = old->details->name, *failure = new->details->base.error;
        if (!g_str_equal(name, new->details->name))
            continue;
        if (failure && old->history->len > 0 && suite_test_count(new) == 0) {
            texts_add(all->warnings, "The suite '%s' was compared only with %s, since on the merge base %s.", name,
                      old->is_behind ? "stored runs of an older commit" : "its stored runs", failure);
            next++;
            continue;
        }
        texts_add(all->notes, "The suite '%s' %s, so it was measured on both sides.", name,
                  old->history->len > 0 ? "looked changed against its stored runs" : "has no stored run");
        new->details->seconds += old->details->seconds;
        g_ptr_array_extend(new->others, old->others, NULL, NULL);
        all->suites->pdata[i] = new;
        paired->suites->pdata[next++] = old;
        replaced++;
    }
    measurements_add_remarks(all, paired);
    return replaced;
}

void confirm_suspects(Run *run)
{
    Measurements *all = run->all;
    g_auto(Experiment) experiment = run_experiment(run);
    for (unsigned i = 0; i < all->suites->len && !all->cancelled; i++)
        if (needs_both_sides(run, all->suites->pdata[i]))
            experiment_add(&experiment, run_suite(run, all->suites->pdata[i]));
    if (experiment.suites->len == 0)
        return;

    log_info("Measuring both sides, to confirm what the stored runs suggest");
    experiment_build(&experiment, run->builds.of[SIDE_BASE]);
    experiment.false_alarm_rate *= (double)experiment.suites->len / all->suites->len;
    experiment.after_start = run_check_code;
    g_autoptr(Measurements) paired = experiment_run(&experiment);
    if (replace_suites(all, paired) == all->suites->len) {
        revision_clear(&all->base);
        all->base = (Revision){ commit_id_text(run->request->sources.base), .kind = REVISION_MEASURED };
    }
}
