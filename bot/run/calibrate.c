#include "bot/run/calibrate.h"

#include <math.h>
#include <string.h>

#include "bot/measure/methods/method.h"
#include "report/compare/judge.h"
#include "report/compare/sensitivity.h"
#include "report/stats/summary.h"

enum { FEWEST_ROUNDS = 8, MOST_ROUNDS = 200, TIMING_METHODS = 2 };

/* Another method sees less than the default does, so its noise has to be below this share of the default's. */
static const double clearly_quieter = 0.8;

static bool has_metric(const SuiteMeasurements *measured, const char *metric)
{
    const Format *format = measured->details->format ? format_find(measured->details->format) : NULL;
    for (unsigned i = 0; format && format->has_cpu_time && i < measured->measurements->len; i++)
        if (g_strcmp0(((const Measurement *)measured->measurements->pdata[i])->first->metric, metric) == 0)
            return true;
    return false;
}

/* Why the default method's run rules out `method`; NULL when it does not. */
static const char *objection_to(const Method *method, const SuiteMeasurements *measured)
{
    if (method->metric && !has_metric(measured, method->metric) && !measured->launches.has_short_samples)
        return "its results have neither CPU time nor short samples";
    return method->objection ? method->objection(&measured->launches) : NULL;
}

static MethodNoise find_noise(const Report *report, const SuiteMeasurements *measured, const SuiteCalibration *suite)
{
    double affordable = suite->budget_s / measured->launches.round_s - suite->suite->warmup;
    MethodNoise found = { measured, g_array_new(false, false, sizeof(BenchmarkNoise)),
                          (unsigned)fmax(2, fmin(suite->suite->rounds, affordable)), .worst = NAN };
    g_autofree double *noises = g_new(double, report->rows->len);
    size_t count = 0;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (!row_decides(row) || g_strcmp0(row->suite, measured->details->name) != 0)
            continue;
        double noise = row_pair_noise(row),
               detectable = change_detectable_in(found.affordable_rounds, noise, suite->alpha);
        double bias = row_is_flagged(row) ? fmax(fabs(row->low), fabs(row->high)) : 0;
        BenchmarkNoise benchmark = { row, noise, bias, isnan(noise) ? NAN : bias + fmax(row->threshold, detectable) };
        found.worst_bias = fmax(found.worst_bias, bias);
        g_array_append_val(found.benchmarks, benchmark);
        found.worst = fmax(found.worst, noise);
        if (isfinite(noise))
            noises[count++] = noise;
    }
    found.typical = stats_median(noises, count);
    return found;
}

static Advice choose_method(const SuiteCalibration *suite)
{
    const MethodNoise *usual = &suite->noise[METHOD_ALTERNATE];
    if (!usual->measured) {
        bool suits = !suite->first->launches.objection;
        return (Advice){ suite->suite->method,
                         .reason = suits ? "as asked" : "as asked, though it does not suit this suite" };
    }
    Advice advice = { METHOD_ALTERNATE, .reason = "as asked" };
    for (MethodId id = METHOD_ALTERNATE + 1; id < METHOD_COUNT && !methods[id].counter; id++) {
        const MethodNoise *other = &suite->noise[id];
        const char *objection =
            other->measured ? other->measured->launches.objection : objection_to(&methods[id], usual->measured);
        if (other->measured && !objection && other->typical < clearly_quieter * usual->typical)
            return (Advice){ id, .reason = methods[id].merit };
        advice.reason = objection ? objection : other->measured ? "no other method is quieter here" : advice.reason;
    }
    return advice;
}

static Advice advise(const SuiteCalibration *suite)
{
    Advice advice = choose_method(suite);
    const MethodNoise *noise = &suite->noise[advice.method];
    if (isnan(noise->worst))
        return advice;
    advice.threshold = ceil(100 * noise->worst_bias) / 100;
    /* A threshold of zero would ask for endless rounds. */
    double goal = fmax(0.01, fmax(suite->suite->threshold, advice.threshold));
    unsigned needed = rounds_to_detect(goal, noise->worst, suite->alpha, MOST_ROUNDS);
    advice.rounds = needed > 0 ? MAX(needed, FEWEST_ROUNDS) : MOST_ROUNDS;
    advice.rounds = methods[advice.method].most_rounds > 0 ? methods[advice.method].most_rounds : advice.rounds;
    advice.change = needed > 0 ? goal : change_detectable_in(advice.rounds, noise->worst, suite->alpha);
    advice.seconds = noise->measured->launches.round_s * (advice.rounds + suite->suite->warmup);
    advice.over_budget = advice.seconds > suite->budget_s;
    return advice;
}

static bool ran_well(const SuiteCalibration *suite)
{
    const SuiteDetails *details = suite->first->details;
    return !details->base.error && !details->head.error && details->rounds > 0;
}

/* A suite that counts is only counted. Any other is timed if it has not been yet, or if the method may suit it. */
static bool is_due(const SuiteCalibration *suite, MethodId id)
{
    if (methods[id].counter || methods[suite->suite->method].counter)
        return suite->suite->method == id;
    return !suite->first || (ran_well(suite) && !objection_to(&methods[id], suite->first));
}

static void try_method(Run *run, MethodId id, unsigned rounds, Calibration *calibration)
{
    g_auto(Experiment) experiment = run_experiment(run);
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    for (unsigned i = 0; i < calibration->suites->len; i++) {
        SuiteCalibration *suite = &g_array_index(calibration->suites, SuiteCalibration, i);
        if (!is_due(suite, id))
            continue;
        ExperimentSuite *added = experiment_add(&experiment, suite->suite);
        added->style.method = id;
        added->rounds = rounds ? rounds : added->rounds;
        g_ptr_array_add(due, suite);
    }
    if (due->len == 0)
        return;
    experiment.most_s = run->budget.total_s / TIMING_METHODS;
    experiment.runs_all_rounds = experiment.counts_threads = true;
    Measurements *all = calibration->measured[id] = experiment_run(&experiment);
    run_check_code(all, run);
    memset(run->budget.reserves, 0, sizeof run->budget.reserves);
    const Report *report = calibration->reports[id] = judge(all, experiment.false_alarm_rate);
    for (unsigned i = 0; i < due->len; i++) {
        SuiteCalibration *suite = due->pdata[i];
        if (!suite->first) {
            suite->first = all->suites->pdata[i];
            suite->alpha = experiment.false_alarm_rate / MAX(1, report->tally.compared);
        }
        suite->noise[id] = find_noise(report, all->suites->pdata[i], suite);
    }
}

Calibration calibrate(Run *run, unsigned rounds, bool only_own_method)
{
    const GPtrArray *suites = run->request->config->suites;
    Calibration calibration = { .suites = g_array_new(false, false, sizeof(SuiteCalibration)), .succeeded = true };
    for (unsigned i = 0; i < suites->len; i++) {
        SuiteCalibration suite = { suites->pdata[i], .budget_s = FIRST_PASS_SHARE * run->budget.total_s / suites->len };
        g_array_append_val(calibration.suites, suite);
    }
    for (MethodId id = 0; id < METHOD_COUNT; id++)
        if (!only_own_method || id == ((const Suite *)suites->pdata[0])->method)
            try_method(run, id, rounds, &calibration);
    for (unsigned i = 0; i < suites->len; i++) {
        SuiteCalibration *suite = &g_array_index(calibration.suites, SuiteCalibration, i);
        suite->advice = advise(suite);
        calibration.succeeded &= ran_well(suite) && suite->noise[suite->advice.method].benchmarks->len > 0;
    }
    return calibration;
}

void calibration_clear(Calibration *calibration)
{
    for (MethodId id = 0; id < METHOD_COUNT; id++) {
        for (unsigned i = 0; calibration->suites && i < calibration->suites->len; i++)
            g_clear_pointer(&g_array_index(calibration->suites, SuiteCalibration, i).noise[id].benchmarks,
                            g_array_unref);
        report_free(calibration->reports[id]);
        g_clear_pointer(&calibration->measured[id], measurements_free);
    }
    g_clear_pointer(&calibration->suites, g_array_unref);
}
