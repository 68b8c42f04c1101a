#include "bot/run/profiles.h"

#include <math.h>

#include "bot/explain/profiler.h"
#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "report/compare/judge.h"
#include "report/util/text.h"

enum { MOST_PROFILES = 12 }; /* to keep the report small */

/* One suite's turn at being profiled. */
typedef struct {
    Profiler *profiler; /* NULL until it is tried, and once it has failed */
    bool was_tried;
} SuiteProfiler;

static int compare_worst_first(const void *a, const void *b)
{
    const Row *x = *(Row *const *)a, *y = *(Row *const *)b;
    double first = fabs(log(x->relative)), second = fabs(log(y->relative));
    return x->verdict != y->verdict ? (int)x->verdict - (int)y->verdict : (first < second) - (first > second);
}

static GPtrArray *rows_to_profile(const Report *draft)
{
    GPtrArray *rows = g_ptr_array_new();
    for (unsigned i = 0; i < draft->rows->len; i++) {
        Row *row = draft->rows->pdata[i];
        if (row->is_main && row_is_flagged(row) && row->kind == FIGURE_SPEED && row_has_ratio(row))
            g_ptr_array_add(rows, row);
    }
    g_ptr_array_sort(rows, compare_worst_first);
    return rows;
}

static unsigned suite_index(const Run *run, const Row *row)
{
    unsigned index = 0;
    while (!g_str_equal(((const SuiteMeasurements *)run->all->suites->pdata[index])->details->name, row->suite))
        index++;
    return index;
}

static Profiler *profiler_for(const Run *run, unsigned index, SuiteProfiler *own)
{
    const Suite *suite = run->request->config->suites->pdata[index];
    const SuiteMeasurements *measured = run->all->suites->pdata[index];
    if (own->was_tried || suite->explain == EXPLAIN_NEVER || measured->history->len > 0 || measured->runs_same_code)
        return own->profiler;
    own->was_tried = true;
    g_autoptr(GError) advice = NULL;
    UsedCode code = run_used_code(run, measured);
    own->profiler = profiler_new(suite, measured, harness_find(measured->details->harness), &code, &advice);
    if (advice)
        texts_add(run->all->notes, "%s", advice->message);
    return own->profiler;
}

/* Returns the seconds that it took. */
static double profile_row(const Run *run, SuiteMeasurements *suite, SuiteProfiler *own, const Row *row,
                          double allowed_s)
{
    log_activity("%s: profiling %s", row->suite, row->name);
    g_autoptr(GError) error = NULL;
    g_autoptr(GTimer) timer = g_timer_new();
    suite_measurement_of(suite, row)->profile = profiler_run(own->profiler, row, allowed_s, &error);
    if (error && !interrupt_pending())
        texts_add(run->all->notes, "The suite '%s' could not be profiled: %s.", row->suite, error->message);
    if (error)
        g_clear_pointer(&own->profiler, profiler_free);
    suite->details->seconds += g_timer_elapsed(timer, NULL);
    return g_timer_elapsed(timer, NULL);
}

void profile_flagged(const Run *run)
{
    const Config *config = run->request->config;
    if (run->request->skips_profiles || !run->builds->of[SIDE_BASE] || run->all->cancelled)
        return;
    g_autoptr(Report) draft = judge(run->all, config->false_alarm_rate);
    g_autoptr(GPtrArray) rows = rows_to_profile(draft);
    double left_s = CLAMP(run_budget_left_s(run), LEAST_PROFILE_SHARE * config->budget_s,
                          MOST_PROFILE_SHARE * config->budget_s),
           last_s = 0;
    g_autofree SuiteProfiler *profilers = g_new0(SuiteProfiler, config->suites->len);
    unsigned done = 0, missed = 0;
    for (unsigned i = 0; i < rows->len && !interrupt_pending(); i++) {
        unsigned index = suite_index(run, rows->pdata[i]);
        if (!profiler_for(run, index, &profilers[index]))
            continue;
        if (done == MOST_PROFILES || left_s < last_s / 2) {
            missed++;
            continue;
        }
        last_s = profile_row(run, run->all->suites->pdata[index], &profilers[index], rows->pdata[i],
                             i + 1 < rows->len ? left_s / 2 : left_s);
        left_s -= last_s;
        done++;
    }
    if (missed > 0)
        texts_add(run->all->notes, "%u smaller change%s got no profile. To profile one, name it with --filter.", missed,
                  plural(missed));
    for (unsigned i = 0; i < config->suites->len; i++)
        g_clear_pointer(&profilers[i].profiler, profiler_free);
}
