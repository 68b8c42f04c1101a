#include "bot/run/profiles.h"

#include <math.h>
#include <string.h>

#include "bot/explain/profiler.h"
#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "report/util/text.h"

enum { MOST_PROFILES = 12 };           /* to keep the report small */
static const double most_share = 0.25; /* of the budget, however much is left */

/* One suite's turn at being profiled. */
typedef struct {
    SuiteMeasurements *measured;
    Profiler *profiler; /* NULL until it is tried, and once it has failed */
    bool was_tried;
} SuiteProfiler;

static int compare_worst_first(const void *a, const void *b)
{
    const Row *x = *(Row *const *)a, *y = *(Row *const *)b;
    double first = fabs(log(x->relative)), second = fabs(log(y->relative));
    return x->verdict != y->verdict ? (int)x->verdict - (int)y->verdict : (first < second) - (first > second);
}

static bool wants_profile(const Row *row, const SuiteMeasurements *measured)
{
    bool is_server_time = g_strcmp0(row->metric, METRIC_SERVER_REQUEST_CPU) == 0;
    return (row->is_main || is_server_time) && row_is_flagged(row) && row->kind == FIGURE_SPEED && row_has_ratio(row) &&
           row->relative != 1 && measured->history->len == 0 && !measured->runs_same_code &&
           !suite_measurement_of(measured, row)->on_device;
}

static bool has_profile(const SuiteMeasurements *measured, const Row *row)
{
    const Benchmark *benchmark = suite_measurement_of(measured, row)->benchmark;
    for (unsigned i = 0; i < measured->measurements->len; i++) {
        const Measurement *measurement = measured->measurements->pdata[i];
        if (measurement->benchmark == benchmark && measurement->profile)
            return true;
    }
    return false;
}

static bool has_profiler(const Run *run, SuiteProfiler *own)
{
    g_autoptr(GError) advice = NULL;
    UsedCode code = run_used_code(run, own->measured);
    if (!own->was_tried)
        own->profiler = profiler_new(run_suite(run, own->measured), own->measured, &code, &advice);
    own->was_tried = true;
    if (advice)
        texts_add(run->all->notes, "%s", advice->message);
    return own->profiler != NULL;
}

/* Returns the seconds that it took. */
static double profile_row(Run *run, SuiteProfiler *own, const Row *row, double allowed_s)
{
    log_activity("%s: profiling %s", row->suite, row->name);
    g_autoptr(GError) error = NULL;
    g_autoptr(GTimer) timer = g_timer_new();
    g_auto(Experiment) experiment = run_experiment(run);
    experiment.most_s = allowed_s;
    suite_measurement_of(own->measured, row)->profile = profiler_run(own->profiler, &experiment, row, &error);
    if (error && !interrupt_pending())
        texts_add(run->all->notes, "The suite '%s' could not be profiled: %s.", row->suite, error->message);
    if (error)
        g_clear_pointer(&own->profiler, profiler_free);
    own->measured->details->seconds += g_timer_elapsed(timer, NULL);
    return g_timer_elapsed(timer, NULL);
}

void profile_flagged(Run *run)
{
    unsigned count = run->builds.of[SIDE_BASE] ? run->all->suites->len : 0, done = 0, missed = 0;
    g_autofree SuiteProfiler *profilers = g_new0(SuiteProfiler, count);
    g_autoptr(GPtrArray) rows = rows_new();
    for (unsigned i = 0; i < count; i++) {
        profilers[i].measured = run->all->suites->pdata[i];
        if (run_suite(run, profilers[i].measured)->explain != EXPLAIN_NEVER)
            g_ptr_array_extend_and_steal(rows, run_interim_rows(run, profilers[i].measured, wants_profile));
    }
    g_ptr_array_sort(rows, compare_worst_first);

    Budget *budget = &run->budget;
    memset(budget->reserves, 0, sizeof budget->reserves);
    double left_s = fmin(budget->total_s - budget->spent_s, most_share * budget->total_s), last_s = 0;
    for (unsigned i = 0; i < rows->len && !interrupt_pending(); i++) {
        const Row *row = rows->pdata[i];
        SuiteProfiler *own = NULL;
        for (unsigned j = 0; j < count; j++)
            own = g_str_equal(profilers[j].measured->details->name, row->suite) ? &profilers[j] : own;
        if (!own || has_profile(own->measured, row) || !has_profiler(run, own))
            continue;
        if (done == MOST_PROFILES || (done > 0 && left_s < last_s / 2)) {
            missed++;
            continue;
        }
        last_s = profile_row(run, own, row, i + 1 < rows->len ? left_s / 2 : left_s);
        left_s -= last_s;
        done++;
    }
    if (missed > 0)
        texts_add(run->all->notes, "%u smaller change%s got no profile. To profile one, name it with --filter.", missed,
                  plural(missed));
    for (unsigned i = 0; i < count; i++)
        g_clear_pointer(&profilers[i].profiler, profiler_free);
}
