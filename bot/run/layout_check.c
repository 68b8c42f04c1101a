#include "bot/run/layout_check.h"

#include <math.h>

#include "bot/log.h"
#include "report/util/text.h"

/* A second measurement has only to agree with the first, so it stops on less evidence. */
static const double agreement_alpha = 0.05;

/* Once two more builds are paid for, they get enough rounds for an interval, whatever is left of the budget. */
enum { LEAST_ROUNDS = 4 };

static bool may_be_layout(const Row *row, const SuiteMeasurements *measured)
{
    return row->primary && row_is_flagged(row) && row->mean != MEAN_SHOWN && row->evidence == EVIDENCE_PAIRED &&
           row->kind != FIGURE_SIZE && row->limit_state != LIMIT_CROSSED &&
           !suite_measurement_of(measured, row)->on_device && fabs(log1p(row->change)) < measured->layout_reach;
}

static const SuiteMeasurements *earlier_of(const Experiment *experiment, unsigned index)
{
    return g_array_index(experiment->suites, ExperimentSuite, index).earlier;
}

static void warn_of_unchecked(const Run *run, const SuiteMeasurements *measured, const char *cause)
{
    texts_add(run->all->warnings,
              "The changes in '%s' may be a side effect: any edit shifts other code, which can alter its speed. That "
              "could not be checked, since %s. Build with '%s' to rule it out.",
              measured->details->name, cause, measured->align_flag);
}

/* Takes out the suites for which the aligned head is of no use. */
static void drop_unaligned(const Run *run, Experiment *experiment, const Build *head)
{
    for (unsigned i = experiment->suites->len; i-- > 0;) {
        const SuiteMeasurements *measured = earlier_of(experiment, i);
        UsedCode code = run_used_code(run, measured);
        if (build_failure(head, run_suite(run, measured)))
            warn_of_unchecked(run, measured, "the build fails with aligned functions");
        else if (used_code_is_same_in(&code, head))
            texts_add(run->all->notes,
                      "Asking for aligned functions did not change the build of '%s'. Unless it aligns them itself, "
                      "code that an edit merely shifted may add to its changes.",
                      measured->details->name);
        else
            continue;
        g_array_remove_index(experiment->suites, i);
    }
}

static void measure_aligned(Run *run, Experiment *experiment, const Builds *builds)
{
    experiment_build(experiment, builds->of[SIDE_HEAD]);
    drop_unaligned(run, experiment, builds->of[SIDE_HEAD]);
    experiment_build(experiment, builds->of[SIDE_BASE]);
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        experiment->builds[side] = builds->of[side];
    experiment->false_alarm_rate = agreement_alpha;
    experiment->least_rounds = LEAST_ROUNDS;
    run->budget.reserves[RESERVE_LAYOUT] = 0;
    g_autoptr(Measurements) aligned = experiment_run(experiment);

    run->all->cancelled = aligned->cancelled;
    for (unsigned i = 0, next = 0; aligned->suites->len > 0; i++) {
        SuiteMeasurements *measured = run->all->suites->pdata[i];
        if (measured != earlier_of(experiment, next))
            continue;
        next++;
        measured->aligned = g_ptr_array_steal_index(aligned->suites, 0);
        measured->details->seconds += measured->aligned->details->seconds;
        if (measured->aligned->details->rounds < 2)
            warn_of_unchecked(run, measured, "the aligned builds failed, or were not measured");
    }
}

void layout_check(Run *run)
{
    g_auto(Experiment) experiment = run_experiment(run);
    for (unsigned i = 0; i < run->all->suites->len; i++) {
        const SuiteMeasurements *measured = run->all->suites->pdata[i];
        g_autoptr(GPtrArray) suspects = measured->align_flag ? run_interim_rows(run, measured, may_be_layout) : NULL;
        if (suspects && suspects->len > 0)
            experiment_add_rows(&experiment, run_suite(run, measured), measured, (const Row **)suspects->pdata,
                                suspects->len);
    }
    if (experiment.suites->len == 0)
        return;

    log_info("Building again with aligned functions, to see whether the changes come only from shifted code");
    g_auto(Builds) builds = { 0 };
    g_autoptr(GError) error = NULL;
    if (builds_check_out(&builds, run->request, run->builds.cache != NULL, true, &error))
        measure_aligned(run, &experiment, &builds);
    for (unsigned i = 0; error && i < experiment.suites->len; i++)
        warn_of_unchecked(run, earlier_of(&experiment, i), error->message);
}
