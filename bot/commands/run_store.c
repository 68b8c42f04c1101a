#include "bot/commands/run_store.h"

#include "bot/log.h"
#include "bot/measure/machine.h"
#include "bot/measure/trial.h"
#include "bot/store/baseline.h"

bool run_store_open(RunStore *stored, const Options *options, const Subject *subject, const git_commit *commit,
                    GError **error)
{
    stored->options = options;
    stored->baselines = g_ptr_array_new_with_free_func((GDestroyNotify)baseline_free);
    if (!options->save && !options->baselines)
        return !options->push || input_error(error, "--push sends what --save stores; give --save NAME too");
    stored->machine = machine_describe();
    stored->store = store_open(options, options->save != NULL, workshop_folder(subject->workshop), error);
    if (!stored->store)
        return false;
    for (char **name = options->baselines; name && *name; name++) {
        BaselineQuery query = { .name = *name,
                                .platform = subject->report->platform,
                                .machine = stored->machine,
                                .commit = commit,
                                .several_suites = subject->has_several_suites };
        Baseline *baseline = baseline_open(stored->store, &query, error);
        if (!baseline)
            return false;
        g_ptr_array_add(stored->baselines, baseline);
    }
    return true;
}

void run_store_clear(RunStore *stored)
{
    g_clear_pointer(&stored->baselines, g_ptr_array_unref);
    g_clear_pointer(&stored->store, store_free);
    g_free(stored->machine);
}

/* NULL when nothing is stored for the suite, or after an error. Only the first error is kept. */
static const GPtrArray *history_of(Baseline *baseline, const Trial *trial, GError **error)
{
    g_autoptr(ResultSet) head = comparison_head_launches(trial->comparison);
    const GPtrArray *history = baseline_history(baseline, trial->details->name, head, *error ? NULL : error);
    return history && history->len > 0 ? history : NULL;
}

static void judge(const Trial *trial, Baseline *baseline, double alpha, GError **error)
{
    const GPtrArray *history = baseline ? history_of(baseline, trial, error) : NULL;
    if (history && trial->details->rounds > 0) {
        comparison_set_base(trial->comparison, history->pdata[history->len - 1]);
        comparison_judge_history(trial->comparison, history, alpha);
    } else {
        comparison_judge_paired(trial->comparison, alpha);
    }
}

static void add_column(Baseline *baseline, const char *name, const GPtrArray *trials, Report *report, GError **error)
{
    bool has_values = false;
    for (unsigned i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i];
        const GPtrArray *history = history_of(baseline, trial, error);
        if (history)
            comparison_set_other(trial->comparison, report->baselines->len, history->pdata[history->len - 1]);
        has_values |= history != NULL;
    }
    if (has_values)
        baseline_describe(baseline, report, report_add_baseline(report));
    else
        log_info("Nothing is stored as '%s' yet, so it gets no column", name);
}

bool run_store_judge(const RunStore *stored, const Subject *subject, const GPtrArray *trials, double alpha,
                     GError **error)
{
    GError *failure = NULL;
    Baseline *deciding = !subject->sources.base && stored->baselines->len > 0 ? stored->baselines->pdata[0] : NULL;
    for (unsigned i = 0; i < trials->len; i++)
        judge(trials->pdata[i], deciding, alpha, &failure);
    if (deciding)
        baseline_describe(deciding, subject->report, &subject->report->base);
    for (unsigned i = deciding ? 1 : 0; i < stored->baselines->len; i++)
        add_column(stored->baselines->pdata[i], stored->options->baselines[i], trials, subject->report, &failure);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

bool run_store_save(const RunStore *stored, const Subject *subject, const GPtrArray *trials, GError **error)
{
    const Options *options = stored->options;
    if (!options->save || subject->report->cancelled)
        return true;
    g_autoptr(StoredRun) run = stored_run_new();
    stored_run_set_commit(run, subject->sources.head);
    run->dirty = subject->checkouts.head_is_dirty;
    run->platform = g_strdup(subject->report->platform);
    run->machine = g_strdup(stored->machine);
    run->filter = g_strdup(options->filter);
    for (unsigned i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i];
        if (trial->runs[SIDE_HEAD] && trial->details->rounds > 0)
            stored_run_add_suite(run, trial->details->name, trial->suite->run, (const char *const *)trial->suite->env,
                                 comparison_head_launches(trial->comparison));
    }
    bool saved = run->suites->len == 0 || store_save(stored->store, options->save, run, error);
    if (saved && run->suites->len > 0 && !options->dry_run)
        log_info("Stored as '%s' in %s", options->save, store_place(stored->store));
    if (!options->baselines)
        store_log_warnings(stored->store);
    return saved;
}
