#include "bot/run/confirm.h"

#include "bot/log.h"
#include "report/util/text.h"

static bool is_suspect(const Row *row, G_GNUC_UNUSED const SuiteMeasurements *measured)
{
    return row->primary &&
           (row_looks_changed(row) || row->certainty == CERTAINTY_LOOKS_WORSE || row_is_newly_failing(row));
}

/* Each of `paired` changes places with its namesake in `all`. */
static void replace_suites(Measurements *all, Measurements *paired)
{
    for (unsigned i = 0, next = 0; next < paired->suites->len; i++) {
        SuiteMeasurements *old = all->suites->pdata[i], *new = paired->suites->pdata[next];
        if (!g_str_equal(old->details->name, new->details->name))
            continue;
        texts_add(all->notes, "The suite '%s' %s, so it was measured on both sides.", old->details->name,
                  old->history->len > 0 ? "looked changed against its stored runs" : "has no stored run");
        new->details->seconds += old->details->seconds;
        g_ptr_array_extend(new->others, old->others, NULL, NULL);
        all->suites->pdata[i] = new;
        paired->suites->pdata[next++] = old;
    }
    measurements_add_remarks(all, paired);
}

void confirm_suspects(Run *run)
{
    Measurements *all = run->all;
    g_auto(Experiment) experiment = run_experiment(run);
    for (unsigned i = 0; i < all->suites->len && !all->cancelled; i++) {
        const SuiteMeasurements *measured = all->suites->pdata[i];
        g_autoptr(GPtrArray) suspects = run_interim_rows(run, measured, is_suspect);
        if (!measured->details->head.error && (suspects->len > 0 || measured->history->len == 0))
            experiment_add(&experiment, run_suite(run, measured));
    }
    if (experiment.suites->len == 0)
        return;

    log_info("Measuring both sides, to confirm what the stored runs suggest");
    experiment_build(&experiment, run->builds.of[SIDE_BASE]);
    experiment.false_alarm_rate *= (double)experiment.suites->len / all->suites->len;
    experiment.after_start = run_check_code;
    g_autoptr(Measurements) paired = experiment_run(&experiment);
    replace_suites(all, paired);
    if (experiment.suites->len == all->suites->len) {
        revision_clear(&all->base);
        all->base = (Revision){ commit_id_text(run->request->sources.base), .kind = REVISION_MEASURED };
    }
}
