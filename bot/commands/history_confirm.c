#include "bot/commands/history_confirm.h"

#include "bot/commands/run_request.h"
#include "bot/harness/harness.h"
#include "bot/log.h"
#include "bot/measure/machine.h"
#include "bot/process/interrupt.h"
#include "bot/run/compare_commits.h"
#include "bot/store/stored_checks.h"
#include "report/util/text.h"

typedef struct {
    const Timeline *timeline;
    const Series *series;
    Change change;
} Listed;

static bool have_same_ends(const Listed *a, const Listed *b)
{
    return a->change.earliest == b->change.earliest && a->change.latest == b->change.latest;
}

static int compare_newest_first(const void *a, const void *b)
{
    const Change *x = &((const Listed *)a)->change, *y = &((const Listed *)b)->change;
    if (x->latest->time != y->latest->time)
        return x->latest->time < y->latest->time ? 1 : -1;
    return x->latest != y->latest ? (int)y->latest->index - (int)x->latest->index
                                  : (int)y->earliest->index - (int)x->earliest->index;
}

static void add_unchecked(GArray *listed, const Timeline *timeline, const Series *series, const GArray *changes)
{
    for (unsigned i = 0; series->primary && i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (change->check == CHECK_NONE && change_can_be_checked(change))
            g_array_append_vals(listed, &(Listed){ timeline, series, *change }, 1);
    }
}

/* A change may be real on one kind of machine only, so no other may refute it. */
static GArray *list_unchecked(const History *history, const char *platform)
{
    g_autofree char *machine = machine_describe();
    GArray *listed = g_array_new(false, false, sizeof(Listed));
    for (unsigned i = 0; i < history->timelines->len; i++) {
        const Timeline *timeline = history->timelines->pdata[i];
        if (g_strcmp0(timeline->platform, platform) != 0 ||
            (timeline->machine && !g_str_has_prefix(timeline->machine, machine)))
            continue;
        for (unsigned j = 0; j < timeline->series->len; j++) {
            const Series *series = timeline->series->pdata[j];
            add_unchecked(listed, timeline, series, series->changes);
            add_unchecked(listed, timeline, series, series->doubts);
        }
    }
    g_array_sort(listed, compare_newest_first);
    return listed;
}

/* The benchmarks of `count` changes, on the commits that they share, under the later one's configuration. */
static Report *measure(const Listed *listed, unsigned count, const Options *options, double budget_s, GError **error)
{
    g_auto(GStrv) names = NULL;
    g_auto(GStrv) suites = NULL;
    for (unsigned i = 0; i < count; i++) {
        strv_add(&names, listed[i].series->name);
        if (listed[i].series->former_name)
            strv_add(&names, listed[i].series->former_name);
        if (listed[i].series->suite && listed->timeline->machine)
            strv_add(&suites, listed[i].series->suite);
    }
    g_autofree char *filter = harness_filter_of(NULL, (const char *const *)names),
                    *budget = g_strdup_printf("%.0fs", MAX(1, budget_s));
    Options own = {
        .config = options->config, .platform = options->platform, .suites = suites, .filter = filter, .budget = budget
    };
    SourceRequest commits = { listed->change.earliest->commit, listed->change.latest->commit, .no_merge_base = true };
    g_auto(RunRequest) request = { 0 };
    if (!run_request_init(&request, &own, error) || !sources_resolve(&request.sources, &commits, error) ||
        !run_request_configure(&request, &own, error))
        return NULL;
    for (unsigned i = 0; i < request.config->suites->len; i++)
        ((Suite *)request.config->suites->pdata[i])->explain = EXPLAIN_NEVER;
    g_auto(Run) run = { 0 };
    return compare_commits(&run, &request, error);
}

static bool is_row_of(const Row *row, const Listed *listed)
{
    const Series *series = listed->series;
    return row->is_main && (g_str_equal(row->name, series->name) || g_strcmp0(row->name, series->former_name) == 0) &&
           (!series->suite || !listed->timeline->machine || g_strcmp0(row->suite, series->suite) == 0);
}

/* False when it was measured on another device than the timeline's. */
static bool is_of_timeline(const Report *report, const Listed *listed)
{
    for (unsigned i = 0; i < report->suites->len && listed->timeline->machine; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        if (suite->rounds > 0 && g_strcmp0(suite->name, listed->series->suite) == 0 &&
            g_strcmp0(suite->machine, listed->timeline->machine) != 0)
            return false;
    }
    return true;
}

static GPtrArray *read_answers(const Report *report, const Listed *listed, unsigned count)
{
    GPtrArray *checks = g_ptr_array_new_with_free_func(check_free);
    for (unsigned i = 0; i < count; i++) {
        const Row *row = NULL;
        for (unsigned j = 0; j < report->rows->len; j++)
            row = is_row_of(report->rows->pdata[j], &listed[i]) ? report->rows->pdata[j] : row;
        if (is_of_timeline(report, &listed[i]))
            g_ptr_array_add(checks, check_new(listed[i].timeline, listed[i].series, &listed[i].change, row));
    }
    return checks;
}

static bool find_budget(const Options *options, double *seconds, GError **error)
{
    g_autoptr(Config) config = config_new();
    ConfigRequest request = options_for_config(options);
    bool is_sound = config_override(config, &request, error);
    *seconds = config->budget_s;
    return is_sound;
}

bool history_confirm(History *history, Store *store, const Options *options, GError **error)
{
    enum { MOST_SHARES = 3 };
    double budget_s = 0;
    if (!find_budget(options, &budget_s, error))
        return false;
    g_autoptr(GArray) all = list_unchecked(history, options->platform);
    g_autoptr(GTimer) timer = g_timer_new();
    unsigned done = 0;
    for (unsigned count = 1; done < all->len && g_timer_elapsed(timer, NULL) < budget_s && !interrupt_pending();
         done += count) {
        const Listed *listed = &g_array_index(all, Listed, done);
        for (count = 1; done + count < all->len && have_same_ends(listed, listed + count);)
            count++;
        log_info("Measuring %u change%s between %.7s and %.7s", count, plural(count), listed->change.earliest->commit,
                 listed->change.latest->commit);
        double share_s = (budget_s - g_timer_elapsed(timer, NULL)) / MIN(MOST_SHARES, all->len - done - count + 1);
        g_autoptr(GError) obstacle = NULL;
        g_autoptr(Report) report = measure(listed, count, options, share_s, &obstacle);
        if (obstacle)
            log_warning("they cannot be measured: %s", obstacle->message);
        g_autoptr(GPtrArray) checks = report && !report->cancelled ? read_answers(report, listed, count) : NULL;
        if (checks && checks->len > 0 && !stored_checks_save(store, checks, error))
            return false;
        checks_apply(checks, (Timeline *)listed->timeline);
    }
    if (done < all->len)
        log_info("%u older change%s will be measured next time", all->len - done, plural(all->len - done));
    return true;
}
