#include "bot/run/calibrate.h"

#include <math.h>

#include "bot/measure/methods/method.h"
#include "bot/run/compare_commits.h"
#include "report/compare/planning.h"
#include "report/stats/summary.h"
#include "report/util/text.h"

enum { FEWEST_ROUNDS = 8, MOST_ROUNDS = 200, TIMING_METHODS = 2 };

/* Another method sees less than the default does, so its noise has to be below this share of the default's. */
static const double clearly_quieter = 0.8;

/* One suite as it is configured, whatever calibrating changes. */
typedef struct {
    Suite suite;
    double budget_s, alpha;
} Configured;

static bool has_metric(const Report *report, const SuiteDetails *details, const char *metric)
{
    const Format *format = details->format ? format_find(details->format) : NULL;
    for (unsigned i = 0; format && format->has_cpu_time && i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (g_strcmp0(row->suite, details->name) == 0 && g_strcmp0(row->metric, metric) == 0)
            return true;
    }
    return false;
}

/* Why the default method's run rules out `method`; NULL when it does not. */
static const char *objection_to(const Method *method, const Report *report, const SuiteDetails *details)
{
    if (method->metric && !has_metric(report, details, method->metric) && !details->has_short_samples)
        return "its results have neither CPU time nor short samples";
    return method->objection ? method->objection(details) : NULL;
}

static MethodNoise find_noise(const Report *report, const SuiteDetails *details, const Configured *configured)
{
    double affordable = configured->budget_s / details->round_s - configured->suite.warmup;
    MethodNoise found = { details, g_array_new(false, false, sizeof(BenchmarkNoise)),
                          (unsigned)fmax(2, fmin(configured->suite.rounds, affordable)), .worst = NAN };
    g_autofree double *noises = g_new(double, report->rows->len);
    size_t count = 0;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (!row_decides(row) || g_strcmp0(row->suite, details->name) != 0)
            continue;
        double noise = row_pair_noise(row),
               detectable = change_detectable_in(found.affordable_rounds, noise, configured->alpha);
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

static Advice choose_method(const Calibration *calibration, const SuiteCalibration *suite, const Configured *configured)
{
    const MethodNoise *usual = &suite->noise[METHOD_ALTERNATE];
    if (!usual->details) {
        bool suits = !suite->details->objection;
        return (Advice){ configured->suite.method,
                         .reason = suits ? "as asked" : "as asked, though it does not suit this suite" };
    }
    Advice advice = { METHOD_ALTERNATE, .reason = "as asked" };
    for (MethodId id = METHOD_ALTERNATE + 1; id < METHOD_COUNT && !methods[id].counter; id++) {
        const MethodNoise *other = &suite->noise[id];
        const char *objection =
            other->details ? other->details->objection
                           : objection_to(&methods[id], calibration->reports[METHOD_ALTERNATE], usual->details);
        if (other->details && !objection && other->typical < clearly_quieter * usual->typical)
            return (Advice){ id, .reason = methods[id].merit };
        advice.reason = objection ? objection : other->details ? "no other method is quieter here" : advice.reason;
    }
    return advice;
}

static Advice advise(const Calibration *calibration, const SuiteCalibration *suite, const Configured *configured)
{
    Advice advice = choose_method(calibration, suite, configured);
    const MethodNoise *noise = &suite->noise[advice.method];
    if (isnan(noise->worst))
        return advice;
    advice.threshold = ceil(100 * noise->worst_bias) / 100;
    /* A threshold of zero would ask for endless rounds. */
    double goal = fmax(0.01, fmax(configured->suite.threshold, advice.threshold));
    unsigned needed = rounds_to_detect(goal, noise->worst, configured->alpha, MOST_ROUNDS);
    advice.rounds = needed > 0 ? MAX(needed, FEWEST_ROUNDS) : MOST_ROUNDS;
    advice.rounds = methods[advice.method].most_rounds > 0 ? methods[advice.method].most_rounds : advice.rounds;
    advice.change = needed > 0 ? goal : change_detectable_in(advice.rounds, noise->worst, configured->alpha);
    advice.seconds = noise->details->round_s * (advice.rounds + configured->suite.warmup);
    advice.over_budget = advice.seconds > configured->budget_s;
    return advice;
}

static bool ran_well(const SuiteCalibration *suite)
{
    return suite->details && !suite->details->base.error && !suite->details->head.error && suite->details->rounds > 0;
}

/* Measures with one method the suites that have not been measured yet, or that it may suit. */
static bool try_method(const RunRequest *request, MethodId id, Builds *builds, Configured *configured,
                       Calibration *calibration, GError **error)
{
    Config config = *request->config;
    g_autoptr(GPtrArray) suites = config.suites = g_ptr_array_new();
    for (unsigned i = 0; i < calibration->suites->len; i++) {
        const SuiteCalibration *suite = &g_array_index(calibration->suites, SuiteCalibration, i);
        bool is_due = methods[id].counter || methods[configured[i].suite.method].counter
                          ? configured[i].suite.method == id
                          : !suite->details ||
                                (ran_well(suite) &&
                                 !objection_to(&methods[id], calibration->reports[METHOD_ALTERNATE], suite->details));
        if (is_due)
            g_ptr_array_add(suites, request->config->suites->pdata[i]);
        ((Suite *)request->config->suites->pdata[i])->method = id;
    }
    if (suites->len == 0)
        return true;
    /* The first pass builds for all. */
    g_autoptr(Measurements) remarks = measurements_new();
    if (!builds_make(builds, request, remarks, error))
        return false;
    texts_add_all(request->warnings, remarks->warnings);
    RunRequest pass = *request;
    pass.config = &config;
    config.budget_s /= TIMING_METHODS;
    const Report *report = calibration->reports[id] = compare_commits(&pass, builds, error);
    for (unsigned i = 0, next = 0; report && next < suites->len; i++) {
        SuiteCalibration *suite = &g_array_index(calibration->suites, SuiteCalibration, i);
        if (suites->pdata[next] != request->config->suites->pdata[i])
            continue;
        const SuiteDetails *details = report->suites->pdata[next++];
        if (!suite->details) {
            suite->details = details;
            configured[i].alpha = config.false_alarm_rate / MAX(1, report->tally.compared);
        }
        suite->noise[id] = find_noise(report, details, &configured[i]);
    }
    return report != NULL;
}

bool calibrate(RunRequest *request, unsigned rounds, bool only_own_method, Calibration *calibration, GError **error)
{
    const GPtrArray *suites = request->config->suites;
    g_autofree Configured *configured = g_new(Configured, suites->len);
    for (unsigned i = 0; i < suites->len; i++) {
        Suite *suite = suites->pdata[i];
        configured[i] = (Configured){ *suite, .budget_s = request->config->budget_s / suites->len };
        suite->rounds = rounds ? rounds : suite->rounds;
    }
    calibration->suites = g_array_set_size(g_array_new(false, true, sizeof(SuiteCalibration)), suites->len);
    request->calibrating = request->skips_profiles = true;

    g_auto(Builds) builds = { 0 };
    MethodId own = ((const Suite *)suites->pdata[0])->method;
    for (MethodId id = 0; id < METHOD_COUNT; id++)
        if ((!only_own_method || id == own) && !try_method(request, id, &builds, configured, calibration, error))
            return false;

    calibration->succeeded = true;
    for (unsigned i = 0; i < suites->len; i++) {
        SuiteCalibration *suite = &g_array_index(calibration->suites, SuiteCalibration, i);
        suite->advice = advise(calibration, suite, &configured[i]);
        calibration->succeeded &= ran_well(suite) && suite->noise[suite->advice.method].benchmarks->len > 0;
    }
    return true;
}

void calibration_clear(Calibration *calibration)
{
    for (MethodId id = 0; id < METHOD_COUNT; id++) {
        for (unsigned i = 0; calibration->suites && i < calibration->suites->len; i++)
            g_clear_pointer(&g_array_index(calibration->suites, SuiteCalibration, i).noise[id].benchmarks,
                            g_array_unref);
        report_free(calibration->reports[id]);
    }
    g_clear_pointer(&calibration->suites, g_array_unref);
}
