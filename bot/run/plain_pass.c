#include "bot/run/plain_pass.h"

#include "bot/log.h"
#include "report/compare/evidence.h"
#include "report/compare/record.h"
#include "report/util/text.h"

/* A quiet figure may do with few `rounds`, and a mean may not. */
enum { FEWEST_ALLOWED_ROUNDS = 12 };

static void take_in(Run *run, SuiteMeasurements *measured, const SuiteMeasurements *plain)
{
    const SuiteDetails *details = plain->details;
    record_plain(measured, plain);
    measured->details->seconds += details->seconds;
    measured->details->plain_rounds = details->rounds;
    if (details->head.error && !details->base.error && !measured->details->head.error) {
        measured->details->head.error = g_strdup_printf("in longer launches on all CPUs, %s", details->head.error);
        text_replace(&measured->details->head.output, g_strdup(details->head.output));
    } else if (details->base.error) {
        texts_add(run->all->warnings,
                  "The means of '%s' are not known: in longer launches on all CPUs, %s on the baseline.", details->name,
                  details->base.error);
    }
}

void plain_pass(Run *run)
{
    Measurements *all = run->all;
    g_auto(Experiment) experiment = run_experiment(run);
    unsigned tests = 0;
    for (unsigned i = 0; i < all->suites->len && !all->cancelled; i++) {
        SuiteMeasurements *measured = all->suites->pdata[i];
        const Suite *suite = run_suite(run, measured);
        bool is_paired = measured->history->len == 0 && suite_test_count(measured) > 0;
        bool is_alone = !is_paired && (run->request->save || measured->history->len > 0);
        if (measured->details->rounds == 0 || measured->details->stop == STOP_FAILED || !(is_paired || is_alone))
            continue;
        measured->has_all_means = true;
        if (!run_needs_plain_pass(suite, measured)) {
            if (is_alone || run->request->save)
                record_plain(measured, measured);
            continue;
        }
        ExperimentSuite *added = experiment_add(&experiment, suite);
        added->earlier = measured;
        added->is_head_only = is_alone;
        added->rounds =
            is_alone ? MIN(added->rounds, STORED_PLAIN_LAUNCHES) : MAX(added->rounds, FEWEST_ALLOWED_ROUNDS);
        experiment_suite_make_plain(added);
        tests += suite_test_count(measured);
    }
    if (experiment.suites->len == 0)
        return;

    log_info("Measuring the means, in longer launches on all CPUs");
    experiment.seeks_means = true;
    experiment.least_rounds = 2;
    /* Each benchmark keeps the share of the rate that it has in the whole run. */
    experiment.false_alarm_rate *= measurements_alpha(all, 1) / measurements_alpha_of(all, 1, tests);
    run->budget.reserves[RESERVE_LAYOUT] = run->budget.reserves[RESERVE_PLAIN] = 0;
    g_autoptr(Measurements) plain = experiment_run(&experiment);
    all->cancelled |= plain->cancelled;
    for (unsigned i = 0; i < plain->suites->len; i++)
        take_in(run, (SuiteMeasurements *)g_array_index(experiment.suites, ExperimentSuite, i).earlier,
                plain->suites->pdata[i]);
}
