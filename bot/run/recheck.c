#include "bot/run/recheck.h"

#include <math.h>

#include "bot/build/aligned.h"
#include "bot/explain/same_launches.h"
#include "bot/explain/used_code.h"
#include "bot/log.h"
#include "bot/measure/methods/method.h"
#include "bot/measure/schedule.h"
#include "bot/process/folders.h"
#include "report/compare/judge.h"
#include "report/util/text.h"

/* A second measurement has only to agree with the first, so it stops on less evidence. */
static const double agreement_alpha = 0.05;

/* The most that layout is taken to do. It can double the time of a tight loop, but hardly triple it. Between builds
 * that were aligned to cache lines, we have seen 6%. */
static const double layout_factors[] = { [ALIGNED_NOT] = 3, [ALIGNED_TO_LINES] = 1.1 };

UsedCode run_used_code(const Run *run, const SuiteMeasurements *suite)
{
    return (UsedCode){ { run->builds->of[SIDE_BASE], run->builds->of[SIDE_HEAD] },
                       { suite->used_files[SIDE_BASE], suite->used_files[SIDE_HEAD] },
                       run->builds->changed,
                       .user_root = sources_user_root(&run->request->sources) };
}

double run_budget_left_s(const Run *run)
{
    double left_s = run->request->config->budget_s;
    for (unsigned i = 0; i < run->all->suites->len; i++)
        left_s -= ((const SuiteMeasurements *)run->all->suites->pdata[i])->details->seconds;
    return left_s;
}

static void warn_of_shared_file(const Run *run, SuiteMeasurements *suite, const char *path)
{
    suite->runs_same_code = true;
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        const Build *build = run->builds->of[side];
        if (path_below(path, build->root)) {
            texts_add(
                run->all->warnings,
                "The other side of '%s' used '%s' from the checkout of %s, so both may have run the same code. Give each "
                "side its own environment, such as a venv in its checkout.",
                suite->details->name, path_below(path, build->root), build->title);
            return;
        }
    }
    texts_add(
        run->all->warnings,
        "Both sides of '%s' used '%s' instead of their own checkouts, so they may have run the same code. Look for an "
        "installed copy, PYTHONPATH, cargo's target-dir or an absolute path.",
        suite->details->name, path);
}

void recheck_used_code(const Run *run, const Config *config, Measurements *measured)
{
    for (unsigned i = 0; i < measured->suites->len; i++) {
        SuiteMeasurements *suite = measured->suites->pdata[i];
        if (!suite->used_files[SIDE_BASE] || !suite->used_files[SIDE_HEAD])
            continue;
        UsedCode code = run_used_code(run, suite);
        const char *shared = used_code_find_shared(&code);
        if (shared)
            warn_of_shared_file(run, suite, shared);
        const Suite *configured = config->suites->pdata[i];
        Alignment alignment = suite_alignment(config, configured);
        if (!run->request->calibrating && !run->request->ignores_layout && !methods[configured->method].counter)
            suite->align_flag = alignment_next_flag(alignment, used_code_moved_by(&code));
        suite->layout_reach = suite->align_flag ? log(layout_factors[alignment]) : 0;
    }
}

static bool is_unaffected(const SuiteMeasurements *measured, const FileTrace *const traces[SIDE_COUNT],
                          const void *data)
{
    UsedCode code = run_used_code(data, measured);
    g_autofree char *doubt = launches_find_difference(code.builds, traces);
    if (doubt)
        log_info("%s: not skipped, since %s", measured->details->name, doubt);
    return !doubt && !used_code_find_shared(&code);
}

/* Whoever changes the configuration wants to see it run. */
static bool changes_configuration(const Builds *builds)
{
    g_autofree char *base = g_build_filename(builds->of[SIDE_BASE]->root, CONFIG_FILE_NAME, NULL);
    g_autofree char *head = g_build_filename(builds->of[SIDE_HEAD]->root, CONFIG_FILE_NAME, NULL);
    return g_file_test(head, G_FILE_TEST_EXISTS) && !files_are_equal(base, head);
}

SkipRule run_skip_rule(const Run *run)
{
    const RunRequest *request = run->request;
    bool needs_figures = request->save || request->baselines || request->calibrating;
    bool may_skip = request->config->skip_unchanged && run->builds->of[SIDE_BASE] && !needs_figures &&
                    run->builds->changed->len > 0 && !request->side_env[SIDE_BASE] && !request->side_env[SIDE_HEAD] &&
                    !changes_configuration(run->builds);
    return (SkipRule){ may_skip ? is_unaffected : NULL, run };
}

/* Some of the run's suites, to be measured again with what is left of the budget. */
typedef struct {
    Config config;
    GArray *indices; /* of each of them in the run */
    Measurements *measured;
} Subset;

static Subset subset_new(const Run *run, double least_budget_share)
{
    Subset subset = { *run->request->config, g_array_new(false, false, sizeof(unsigned)), measurements_new() };
    subset.config.suites = g_ptr_array_new();
    subset.measured->context = run_context_copy(&run->all->context);
    subset.config.budget_s = fmax(run_budget_left_s(run), least_budget_share * subset.config.budget_s);
    return subset;
}

static void subset_clear(Subset *subset)
{
    g_ptr_array_unref(subset->config.suites);
    g_array_unref(subset->indices);
    measurements_free(subset->measured);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subset, subset_clear)

static void subset_add(Subset *subset, const Run *run, unsigned index)
{
    g_ptr_array_add(subset->config.suites, run->request->config->suites->pdata[index]);
    g_array_append_val(subset->indices, index);
}

static SuiteMeasurements **original_of(const Subset *subset, const Run *run, unsigned index)
{
    return (SuiteMeasurements **)&run->all->suites->pdata[g_array_index(subset->indices, unsigned, index)];
}

/* The names of the suite's rows that are `wanted`, borrowed from the report; NULL when there are none. */
static GHashTable *names_of(const Report *report, const SuiteMeasurements *suite,
                            bool (*wanted)(const Row *row, const SuiteMeasurements *suite))
{
    GHashTable *names = NULL;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (!row->primary || g_strcmp0(row->suite, suite->details->name) != 0 || !wanted(row, suite))
            continue;
        names = names ? names : g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_add(names, row->name);
    }
    return names;
}

static bool needs_confirming(const Row *row, G_GNUC_UNUSED const SuiteMeasurements *suite)
{
    return row_looks_changed(row) || row->certainty == CERTAINTY_LOOKS_WORSE || row_is_newly_failing(row);
}

void recheck_stored_suspects(const Run *run)
{
    Measurements *all = run->all;
    g_autoptr(Report) draft = judge(all, run->request->config->false_alarm_rate);
    g_auto(Subset) subset = subset_new(run, 1 - CONFIRM_SCREENING_SHARE);
    for (unsigned i = 0; i < all->suites->len && !all->cancelled; i++) {
        const SuiteMeasurements *suite = all->suites->pdata[i];
        g_autoptr(GHashTable) suspects = names_of(draft, suite, needs_confirming);
        if (!suite->details->head.error && (suspects || suite->history->len == 0))
            subset_add(&subset, run, i);
    }
    if (subset.indices->len == 0)
        return;

    log_info("Measuring both sides, to confirm what the stored runs suggest");
    build_make(run->builds->of[SIDE_BASE], &subset.config, NULL);
    subset.config.false_alarm_rate *= (double)subset.indices->len / all->suites->len;
    Schedule schedule = { &subset.config,
                          { run->builds->of[SIDE_BASE], run->builds->of[SIDE_HEAD] },
                          .random = run->random };
    schedule_start(&schedule, subset.measured);
    recheck_used_code(run, &subset.config, subset.measured);
    schedule_finish(&schedule, subset.measured);

    for (unsigned i = 0; i < subset.indices->len; i++) {
        SuiteMeasurements **original = original_of(&subset, run, i), *paired = subset.measured->suites->pdata[i];
        texts_add(all->notes, "The suite '%s' %s, so it was measured on both sides.", paired->details->name,
                  (*original)->history->len > 0 ? "looked changed against its stored runs" : "has no stored run");
        paired->details->seconds += (*original)->details->seconds;
        g_ptr_array_extend(paired->others, (*original)->others, NULL, NULL);
        subset.measured->suites->pdata[i] = *original;
        *original = paired;
    }
    texts_add_all(all->warnings, subset.measured->warnings);
    texts_add_all(all->notes, subset.measured->notes);
    all->cancelled = subset.measured->cancelled;
    if (subset.indices->len == all->suites->len) {
        revision_clear(&all->base);
        all->base = (Revision){ commit_id_text(run->request->sources.base), .kind = REVISION_MEASURED };
    }
}

static bool may_be_layout(const Row *row, const SuiteMeasurements *suite)
{
    return row_is_flagged(row) && row->evidence == EVIDENCE_PAIRED && row->kind != FIGURE_SIZE &&
           fabs(log1p(row->change)) < suite->layout_reach;
}

static void warn_of_unchecked_layout(const Run *run, const SuiteMeasurements *suite, const char *cause)
{
    texts_add(
        run->all->warnings,
        "The changes in '%s' may come from where its code lies in memory, which could not be checked: %s. Build with '%s' to rule that out.",
        suite->details->name, cause, suite->align_flag);
}

/* Takes out of the subset the suites for which the aligned head is of no use. */
static void drop_unaligned(Subset *subset, const Run *run, const Build *head)
{
    for (unsigned i = subset->indices->len; i-- > 0;) {
        const SuiteMeasurements *suite = *original_of(subset, run, i);
        UsedCode code = run_used_code(run, suite);
        if (build_failure(head, subset->config.suites->pdata[i]))
            warn_of_unchecked_layout(run, suite, "the build fails with aligned functions");
        else if (used_code_is_same_in(&code, head))
            texts_add(run->all->notes,
                      "Asking for aligned functions did not change the build of '%s'. Unless it aligns them itself, "
                      "where its code lies may add to its changes.",
                      suite->details->name);
        else
            continue;
        g_ptr_array_remove_index(subset->config.suites, i);
        g_array_remove_index(subset->indices, i);
    }
}

static void measure_aligned(const Run *run, Subset *subset, const Builds *builds, const Report *draft)
{
    build_make(builds->of[SIDE_HEAD], &subset->config, NULL);
    drop_unaligned(subset, run, builds->of[SIDE_HEAD]);
    build_make(builds->of[SIDE_BASE], &subset->config, NULL);

    subset->config.false_alarm_rate = agreement_alpha;
    Schedule schedule = { &subset->config, { builds->of[SIDE_BASE], builds->of[SIDE_HEAD] }, .random = run->random };
    schedule_start(&schedule, subset->measured);
    for (unsigned i = 0; i < subset->indices->len; i++) {
        g_autoptr(GHashTable) suspects = names_of(draft, *original_of(subset, run, i), may_be_layout);
        suite_choose_only(subset->measured->suites->pdata[i], suspects);
    }
    schedule_finish(&schedule, subset->measured);

    run->all->cancelled = subset->measured->cancelled;
    for (unsigned i = subset->indices->len; i-- > 0;) {
        SuiteMeasurements *suite = *original_of(subset, run, i);
        suite->aligned = g_ptr_array_steal_index(subset->measured->suites, i);
        suite->details->seconds += suite->aligned->details->seconds;
        if (suite->aligned->details->rounds < 2)
            warn_of_unchecked_layout(run, suite, "the aligned builds failed, or the budget ran out");
    }
}

void recheck_layout(const Run *run)
{
    g_autoptr(Report) draft = NULL;
    g_auto(Subset) subset = subset_new(run, ALIGNED_BUDGET_SHARE);
    for (unsigned i = 0; i < run->all->suites->len && !run->all->cancelled; i++) {
        const SuiteMeasurements *suite = run->all->suites->pdata[i];
        if (suite->align_flag && !draft)
            draft = judge(run->all, run->request->config->false_alarm_rate);
        g_autoptr(GHashTable) suspects = suite->align_flag ? names_of(draft, suite, may_be_layout) : NULL;
        if (suspects)
            subset_add(&subset, run, i);
    }
    if (!draft || subset.indices->len == 0)
        return;

    log_info("Building again with aligned functions, to see whether the changes come only from where code lies");
    g_auto(Builds) builds = { 0 };
    g_autoptr(GError) error = NULL;
    if (builds_check_out(&builds, run->request, true, subset.measured, &error))
        measure_aligned(run, &subset, &builds, draft);
    for (unsigned i = 0; error && i < subset.indices->len; i++)
        warn_of_unchecked_layout(run, *original_of(&subset, run, i), error->message);
}
