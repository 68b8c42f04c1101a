#include "bot/store/stored_run.h"

#include "report/util/secrets.h"

static void suite_free(void *pointer)
{
    StoredSuite *suite = pointer;
    g_free(suite->name);
    g_free(suite->command);
    g_free(suite->method);
    g_strfreev(suite->env);
    result_set_free(suite->results);
    g_free(suite);
}

StoredRun *stored_run_new(void)
{
    StoredRun *run = g_new0(StoredRun, 1);
    run->date = g_date_time_new_now_utc();
    run->suites = g_ptr_array_new_with_free_func(suite_free);
    return run;
}

void stored_run_free(void *pointer)
{
    StoredRun *run = pointer;
    if (!run)
        return;
    g_clear_pointer(&run->date, g_date_time_unref);
    g_free(run->commit);
    g_clear_pointer(&run->commit_date, g_date_time_unref);
    g_free(run->subject);
    g_free(run->commit_url);
    g_free(run->platform);
    g_free(run->machine);
    g_free(run->filter);
    g_ptr_array_unref(run->suites);
    g_free(run);
}

StoredSuite *stored_run_add_suite(StoredRun *run, const char *name, ResultSet *results)
{
    StoredSuite *suite = g_new(StoredSuite, 1);
    *suite = (StoredSuite){ .name = secret_redact(name), .results = results };
    g_ptr_array_add(run->suites, suite);
    return suite;
}

const StoredSuite *stored_run_suite(const StoredRun *run, const char *name)
{
    for (unsigned i = 0; i < run->suites->len; i++) {
        const StoredSuite *suite = run->suites->pdata[i];
        if (g_strcmp0(suite->name, name) == 0)
            return suite;
    }
    return NULL;
}

const StoredSuite *stored_run_suite_of_method(const StoredRun *run, const char *name, const char *method)
{
    const StoredSuite *suite = stored_run_suite(run, name);
    return suite && (!suite->method || !method || g_str_equal(suite->method, method)) ? suite : NULL;
}

void stored_run_set_date(StoredRun *run, GDateTime *date)
{
    GDateTime *utc = g_date_time_to_utc(date);
    /* In the first and last hours of the calendar there may be no such time in UTC. */
    g_date_time_unref(run->date);
    run->date = utc ? utc : g_date_time_ref(date);
    g_date_time_unref(date);
}
