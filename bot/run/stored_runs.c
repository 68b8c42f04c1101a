#include "bot/run/stored_runs.h"

#include "bot/log.h"
#include "bot/measure/machine.h"
#include "bot/store/baseline.h"
#include "report/util/text.h"

bool stored_runs_open(StoredRuns *stored, const RunRequest *request, GError **error)
{
    *stored = (StoredRuns){ request, .baselines = g_ptr_array_new_with_free_func((GDestroyNotify)baseline_free) };
    if (!request->save && !request->baselines)
        return !request->store.push || input_error(error, "--push sends what --save stores; give --save NAME too");
    if ((request->save && !entry_check_name(request->save, error)) ||
        !(stored->store = store_open(&request->store, error)))
        return false;

    const Sources *sources = &request->sources;
    stored->machine = machine_describe();
    for (char **name = request->baselines; name && *name; name++) {
        BaselineQuery query = {
            .name = *name,
            .platform = request->context.platform,
            .machine = stored->machine,
            .commit = request->merge_base ? request->merge_base
                      : sources->base     ? sources->base
                                          : sources->head,
            .several_suites = request->config->had_several_suites,
        };
        Baseline *baseline = baseline_open(stored->store, &query, error);
        if (!baseline)
            return false;
        g_ptr_array_add(stored->baselines, baseline);
    }
    return true;
}

void stored_runs_clear(StoredRuns *stored)
{
    g_clear_pointer(&stored->baselines, g_ptr_array_unref);
    store_free(stored->store);
    g_free(stored->machine);
}

bool stored_runs_record(const StoredRuns *stored, Measurements *all, GError **error)
{
    for (unsigned i = 0; i < stored->baselines->len; i++)
        if (!baseline_record(stored->baselines->pdata[i],
                             i == 0 && (!stored->request->sources.base || stored->request->confirm) ? AS_BASE
                                                                                                    : AS_COLUMN,
                             all, error))
            return false;
    return true;
}

static void add_suite(StoredRun *run, const SuiteMeasurements *measured)
{
    const SuiteDetails *details = measured->details;
    if (details->head.error || details->rounds == 0)
        return;
    StoredSuite *suite = stored_run_add_suite(run, details->name, suite_head_results(measured));
    suite->command = g_strdup(details->command);
    suite->method = g_strdup(details->method);
    for (unsigned i = 0; i < details->env->len; i++)
        strv_append(&suite->env, details->env->pdata[i]);
}

bool stored_runs_save(const StoredRuns *stored, const Build *head, const Measurements *all, GError **error)
{
    const RunRequest *request = stored->request;
    if (!request->save || !head || all->cancelled)
        return true;

    g_autoptr(StoredRun) run = stored_run_new();
    stored_run_set_commit(run, request->sources.head);
    run->dirty = head->is_dirty;
    run->platform = g_strdup(all->context.platform);
    run->machine = g_strdup(stored->machine);
    run->filter = g_strdup(request->config->filter_text);
    for (unsigned i = 0; i < all->suites->len; i++)
        add_suite(run, all->suites->pdata[i]);

    bool saved = run->suites->len == 0 || store_save(stored->store, request->save, run, error);
    if (saved && run->suites->len > 0 && !request->store.dry_run)
        log_info("Stored as '%s' in %s", request->save, store_place(stored->store));
    if (!request->baselines)
        log_warnings(store_warnings(stored->store));
    return saved;
}
