#include "bot/store/baseline.h"

#include <string.h>

#include "bot/log.h"
#include "bot/store/ancestry.h"
#include "bot/store/candidates.h"
#include "bot/store/choice.h"
#include "bot/store/name_index.h"
#include "report/compare/record.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

/* Enough for a steady estimate of the spread between runs, and few enough to be recent and quick to read. */
enum { HISTORY_RUNS = 30 };

struct Baseline {
    Store *store;
    BaselineQuery query;
    Catalogue catalogue;
    Ancestry *ancestry; /* NULL when no commit is wanted */
    GPtrArray *serving; /* StoredRun: one of each kind that suits the platform, newest first */
    bool imported;      /* all of them are */
    GPtrArray *suites;
    GArray *choices; /* Choice, one for each suite that was served */
    GPtrArray *warnings;
    bool has_other_kind;  /* some suite is stored, but with another method or machine */
    bool shares_names;    /* some suite has a benchmark in its chosen run */
    char *head_example;   /* the first benchmark that was looked up */
    GPtrArray *histories; /* these two keep what was handed out */
    GPtrArray *sets;
};

static gboolean same_name(const void *a, const void *b)
{
    return g_strcmp0(a, b) == 0;
}

bool baseline_has_suite(const Baseline *baseline, const char *name)
{
    return g_ptr_array_find_with_equal_func(baseline->suites, name, same_name, NULL);
}

static const StoredRun *run_at(const GPtrArray *entries, unsigned index)
{
    return ((const Entry *)entries->pdata[index])->run;
}

static void survey(Baseline *baseline)
{
    baseline->imported = true;
    for (unsigned i = 0; i < baseline->catalogue.samples->len; i++) {
        const StoredRun *run = run_at(baseline->catalogue.samples, i);
        if (!platform_serves(run, baseline->query.platform))
            continue;
        g_ptr_array_add(baseline->serving, (StoredRun *)run);
        baseline->imported &= run->imported;
    }
    if (!baseline->query.machine && baseline->serving->len > 0)
        baseline->query.machine = ((const StoredRun *)baseline->serving->pdata[0])->machine;
}

static void name_suites(Baseline *baseline)
{
    for (unsigned i = 0; i < baseline->serving->len; i++) {
        const StoredRun *run = baseline->serving->pdata[i];
        for (unsigned j = 0; run->imported == baseline->imported && j < run->suites->len; j++) {
            const StoredSuite *suite = run->suites->pdata[j];
            if (!baseline_has_suite(baseline, suite->name))
                g_ptr_array_add(baseline->suites, suite->name);
        }
    }
}

static void choice_clear(void *choice)
{
    g_free(((Choice *)choice)->suite);
}

Baseline *baseline_open(Store *store, const BaselineQuery *query, GError **error)
{
    g_autoptr(Baseline) baseline = g_new(Baseline, 1);
    *baseline = (Baseline){
        .store = store,
        .query = *query,
        .ancestry = query->commit ? ancestry_new(query->commit, store_clone(store)) : NULL,
        .serving = g_ptr_array_new(),
        .suites = g_ptr_array_new(),
        .choices = g_array_new(false, false, sizeof(Choice)),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .histories = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .sets = g_ptr_array_new_with_free_func((GDestroyNotify)result_set_free),
    };
    g_array_set_clear_func(baseline->choices, choice_clear);
    if (!catalogue_init(&baseline->catalogue, store, query->name, error))
        return NULL;
    survey(baseline);
    name_suites(baseline);
    return g_steal_pointer(&baseline);
}

void baseline_free(Baseline *baseline)
{
    if (!baseline)
        return;
    catalogue_clear(&baseline->catalogue);
    ancestry_free(baseline->ancestry);
    g_ptr_array_unref(baseline->serving);
    g_ptr_array_unref(baseline->suites);
    g_array_unref(baseline->choices);
    g_ptr_array_unref(baseline->warnings);
    g_free(baseline->head_example);
    g_ptr_array_unref(baseline->histories);
    g_ptr_array_unref(baseline->sets);
    g_free(baseline);
}

const GPtrArray *baseline_suites(const Baseline *baseline)
{
    return baseline->suites;
}

bool baseline_is_imported(const Baseline *baseline)
{
    return baseline->imported;
}

bool baseline_has_commit(const Baseline *baseline, const git_commit *commit)
{
    g_autofree char *id = commit_id_text(commit);
    for (unsigned i = 0; i < baseline->catalogue.entries->len; i++)
        if (g_str_has_prefix(id, ((const Entry *)baseline->catalogue.entries->pdata[i])->commit))
            return true;
    return false;
}

const char *baseline_machine(const Baseline *baseline)
{
    return baseline->query.machine;
}

/* The name under which the suite's runs are stored: its own, else that of the stand-in that shares most benchmarks with
 * the head. */
static const char *stored_name(const Baseline *baseline, const char *name, NameIndex *head)
{
    const char *best = NULL;
    unsigned most = 0;
    for (unsigned i = 0; i < baseline->serving->len; i++) {
        const StoredRun *run = baseline->serving->pdata[i];
        if (name && stored_run_suite(run, name))
            return name;
        for (unsigned j = 0; (run->imported || !name) && j < run->suites->len; j++) {
            const StoredSuite *suite = run->suites->pdata[j];
            unsigned shared = name_index_count_shared(head, suite->results, run->imported);
            if (shared > most) {
                most = shared;
                best = suite->name;
            }
        }
    }
    return best;
}

/* The index of the best of the candidates, of which there is at least one. */
static unsigned choose(Baseline *baseline, const GPtrArray *candidates, Reason *reason)
{
    g_autoptr(GHashTable) newest = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < candidates->len; i++) {
        Entry *entry = candidates->pdata[i];
        if (text_is_commit_id(entry->commit))
            g_hash_table_insert(newest, entry->commit, GUINT_TO_POINTER(i));
    }
    const char *id = NULL;
    for (unsigned i = 0; baseline->ancestry && g_hash_table_size(newest) && (id = ancestry_at(baseline->ancestry, i));
         i++) {
        g_autofree char *digits = g_strndup(id, ENTRY_COMMIT_DIGITS);
        void *index = NULL;
        *reason = i == 0 ? CHOSE_WANTED : CHOSE_ANCESTOR;
        if (g_hash_table_lookup_extended(newest, digits, NULL, &index))
            return GPOINTER_TO_UINT(index);
    }
    *reason = baseline->ancestry ? CHOSE_FALLBACK : CHOSE_LATEST;
    return candidates->len - 1;
}

/* Leaves in `candidates` the chosen run, last, and the recent ones before it; all loaded, and holding `suite` with one
 * method. */
static bool narrow_down(Baseline *baseline, GPtrArray *candidates, const char *suite, const char *method,
                        Reason *reason, GError **error)
{
    unsigned kept = 0;
    for (unsigned next = 0; candidates->len > kept && kept < HISTORY_RUNS;) {
        next = kept ? candidates->len - kept - 1 : choose(baseline, candidates, reason);
        Entry *entry = candidates->pdata[next];
        if (!store_load(baseline->store, entry, error))
            return false;
        const StoredSuite *stored = entry->run ? stored_run_suite_of_method(entry->run, suite, method) : NULL;
        if (!stored)
            g_ptr_array_remove_index(candidates, next);
        else if (kept++ == 0)
            g_ptr_array_set_size(candidates, (int)next + 1);
        method = stored && stored->method ? stored->method : method;
    }
    g_ptr_array_remove_range(candidates, 0, candidates->len - kept);
    return true;
}

static ResultSet *keep(Baseline *baseline, ResultSet *results)
{
    g_ptr_array_add(baseline->sets, results);
    return results;
}

/* The run's results under the head's names. */
static ResultSet *results_of(Baseline *baseline, const StoredRun *run, const char *suite, NameIndex *head,
                             const Policy *policy, bool only_shared)
{
    ResultSet *results = stored_run_suite(run, suite)->results;
    if (run->imported || head->has_secrets || only_shared) {
        ResultSet *stored = results;
        results = keep(baseline, result_set_new_like(stored));
        name_index_copy_results(head, stored, run->imported, only_shared, results);
    }
    g_autoptr(GHashTable) renames = renames_find(results, head->head, policy->rules);
    ResultSet *renamed = renames_apply(renames, results);
    return renamed ? keep(baseline, renamed) : results;
}

static bool is_same_code(const StoredRun *a, const StoredRun *b)
{
    return a->commit && g_strcmp0(a->commit, b->commit) == 0 && !a->dirty && !b->dirty;
}

/* The runs of one commit serve together: each may be only a part of it, or have been disturbed. `sets` has the results
 * of each of `runs`, and the last is the one chosen. */
static ResultSet *pool_commit(Baseline *baseline, const GPtrArray *runs, const GPtrArray *sets)
{
    ResultSet *pooled = keep(baseline, result_set_new_like(sets->pdata[sets->len - 1]));
    for (unsigned i = runs->len; i-- > 0;) {
        const ResultSet *set = sets->pdata[i];
        if (i + 1 < runs->len && !is_same_code(run_at(runs, i), run_at(runs, runs->len - 1)))
            continue;
        for (unsigned j = 0; j < set->results->len; j++) {
            const Result *result = set->results->pdata[j], *later = result_set_find(pooled, result->key);
            Reading reading = result_as_reading(result);
            if (!later || (later->status == STATUS_OK && result->status == STATUS_OK &&
                           g_strcmp0(later->version, result->version) == 0))
                result_set_add(pooled, &reading, NULL);
        }
    }
    return pooled;
}

static void warn_of_other_method(Baseline *baseline, const char *suite, const char *method)
{
    for (unsigned i = 0; i < baseline->serving->len; i++) {
        const StoredSuite *stored = stored_run_suite(baseline->serving->pdata[i], suite);
        if (!stored || stored_run_suite_of_method(baseline->serving->pdata[i], suite, method))
            continue;
        baseline->has_other_kind = true;
        texts_add(
            baseline->warnings,
            "The suite '%s' is stored as '%s' with the method %s, so it cannot be compared with a run of the method %s.",
            suite ? suite : "", baseline->query.name, stored->method, method);
    }
}

static bool decides_on_speed(const ResultSet *results)
{
    for (unsigned i = 0; i < results->results->len; i++) {
        const Result *result = results->results->pdata[i];
        if (result->primary && result->role != ROLE_SIZE && result->role != ROLE_COUNT)
            return true;
    }
    return false;
}

/* Names only the variables, whose values are in the details and in the store. */
static void warn_of_other_variables(Baseline *baseline, const SuiteDetails *suite, const StoredSuite *stored)
{
    g_auto(GStrv) own = NULL;
    for (unsigned i = 0; i < suite->env->len; i++)
        strv_append(&own, suite->env->pdata[i]);
    g_auto(GStrv) names = NULL;
    char **lists[] = { own, stored->env };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (char **variable = lists[i]; variable && *variable; variable++) {
            g_autofree char *name = g_strndup(*variable, strcspn(*variable, "="));
            if (g_strcmp0(g_environ_getenv(own, name), g_environ_getenv(stored->env, name)) != 0)
                strv_add(&names, name);
        }
    }
    g_autofree char *list = names ? g_strjoinv(", ", names) : NULL;
    if (list)
        texts_add(baseline->warnings,
                  "The suite '%s' was stored as '%s' with another 'env' (%s), so differences may come from that.",
                  suite->name, baseline->query.name, list);
}

/* The suite's recent ResultSets from one kind of machine, oldest first, ending with the baseline; empty when there is
 * none. The baseline owns the array. */
static const GPtrArray *find_history(Baseline *baseline, SuiteMeasurements *measured, BaselineRole role, GError **error)
{
    g_autofree char *suite = secret_redact(measured->details->name);
    const char *method = measured->details->method;
    g_autoptr(ResultSet) head = suite_head_results(measured);
    GPtrArray *history = g_ptr_array_new();
    g_ptr_array_add(baseline->histories, history);
    g_auto(NameIndex) index = name_index_of(head);
    if (!baseline->head_example && head->results->len > 0)
        baseline->head_example = g_strdup(((const Result *)head->results->pdata[0])->name);
    const char *stored = stored_name(baseline, suite, &index);
    const char *here = measured->details->machine;
    Setting setting = { baseline->query.platform, here ? here : baseline->query.machine, method };
    g_autoptr(GPtrArray) runs = catalogue_candidates(&baseline->catalogue, stored, setting);
    Reason reason = CHOSE_LATEST;
    if (!narrow_down(baseline, runs, stored, method, &reason, error))
        return NULL;
    if (runs->len == 0) {
        warn_of_other_method(baseline, stored, method);
        return history;
    }
    const StoredRun *chosen = run_at(runs, runs->len - 1);
    if (role == AS_BASE && here && chosen->machine && !g_str_equal(here, chosen->machine) && decides_on_speed(head)) {
        baseline->has_other_kind = true;
        texts_add(
            baseline->warnings,
            "The baseline '%s' is stored only for another kind of machine (%s, not %s), so speeds are not compared with it. Store a run on this one, or pass --confirm.",
            baseline->query.name, chosen->machine, here);
        return history;
    }
    if (here && !chosen->imported)
        warn_of_other_variables(baseline, measured->details, stored_run_suite(chosen, stored));

    bool only_shared = stored != suite && baseline->query.several_suites;
    for (unsigned i = 0; i < runs->len; i++)
        g_ptr_array_add(history, results_of(baseline, run_at(runs, i), stored, &index, &measured->policy, only_shared));
    history->pdata[history->len - 1] = pool_commit(baseline, runs, history);
    measured->is_behind |= role == AS_BASE && measured->max_rounds > 0 &&
                           (reason == CHOSE_ANCESTOR || (reason == CHOSE_FALLBACK && !chosen->imported));
    Choice choice = { g_strdup(suite), setting.machine, chosen, reason };
    g_array_append_val(baseline->choices, choice);
    for (unsigned i = 0; i < head->results->len && !baseline->shares_names; i++)
        baseline->shares_names =
            result_set_find(history->pdata[history->len - 1], ((const Result *)head->results->pdata[i])->key);
    return history;
}

static const char *why_none_serves(const Baseline *baseline)
{
    if (baseline->catalogue.samples->len == 0)
        return "no baseline is stored yet";
    if (baseline->suites->len == 0)
        return "no baseline is stored yet for this platform";
    if (baseline->has_other_kind)
        return "its stored runs are of another method or kind of machine";
    return baseline->head_example ? "it has stored runs, but no name in them matches"
                                  : "none of its stored runs was used";
}

/* With an example from each side, which mostly shows how the names differ. */
static void warn_of_other_names(const Baseline *baseline, GPtrArray *warnings)
{
    if (baseline->shares_names || baseline->has_other_kind || !baseline->head_example || baseline->serving->len == 0)
        return;
    const Choice *choice = baseline->choices->len > 0 ? &g_array_index(baseline->choices, Choice, 0) : NULL;
    const StoredRun *run = choice ? choice->run : baseline->serving->pdata[0];
    const StoredSuite *suite = choice ? stored_run_suite(run, choice->suite) : NULL;
    suite = suite || run->suites->len == 0 ? suite : run->suites->pdata[0];
    if (!suite || suite->results->results->len == 0)
        return;
    if (choice || run->imported || !suite->name)
        texts_add(warnings,
                  "The baseline '%s' has stored runs, but no benchmark's name matches: they have names like '%s', and "
                  "this run has names like '%s'.",
                  baseline->query.name, ((const Result *)suite->results->results->pdata[0])->name,
                  baseline->head_example);
    else
        texts_add(warnings,
                  "The baseline '%s' has stored runs, but no suite's name matches: they are of suites like '%s'.",
                  baseline->query.name, suite->name);
}

/* Which run was used, and its age. Warns of other machines, other methods and damaged files. */
static void describe(const Baseline *baseline, Revision *revision, GPtrArray *warnings)
{
    const BaselineQuery *query = &baseline->query;
    texts_add_all(warnings, baseline->warnings);
    warn_of_other_names(baseline, warnings);
    for (unsigned i = 0; i < store_warnings(baseline->store)->len; i++) {
        const char *warning = store_warnings(baseline->store)->pdata[i];
        texts_add(warnings, "%c%s.", g_ascii_toupper(*warning), warning + 1);
    }
    revision->kind = REVISION_STORED;
    revision->label = g_strconcat("@", query->name, NULL);
    if (baseline->choices->len == 0) {
        revision->note = g_strdup(why_none_serves(baseline));
        return;
    }

    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    const Choice *first = &g_array_index(baseline->choices, Choice, 0);
    revision->commit = text_is_commit_id(first->run->commit) ? g_strdup(first->run->commit) : NULL;
    revision->note = choice_note(first, now);
    for (unsigned i = 0; i < baseline->choices->len; i++) {
        const Choice *choice = &g_array_index(baseline->choices, Choice, i);
        g_autofree char *note = choice_note(choice, now);
        choice_warn(choice, query->name, query->platform, warnings);
        if (g_strcmp0(choice->run->commit, first->run->commit) != 0)
            texts_add(warnings, "For the suite '%s', the baseline '%s' is another commit, %.7s: %s.",
                      choice->suite ? choice->suite : "", query->name,
                      choice->run->commit ? choice->run->commit : "unknown", note);
    }
}

bool baseline_record(Baseline *baseline, BaselineRole role, Measurements *all, GError **error)
{
    for (unsigned i = 0; i < all->suites->len; i++) {
        SuiteMeasurements *suite = all->suites->pdata[i];
        const GPtrArray *history = find_history(baseline, suite, role, error);
        if (!history)
            return false;
        ResultSet *latest = history->len > 0 ? history->pdata[history->len - 1] : NULL;
        if (role == AS_HEAD && latest) {
            const Choice *choice = &g_array_index(baseline->choices, Choice, baseline->choices->len - 1);
            const StoredSuite *stored = stored_run_suite(choice->run, suite->details->name);
            suite->details->method = g_strdup(stored ? stored->method : NULL);
            record_side(suite, SIDE_HEAD, latest);
        } else if (role == AS_BASE && (suite->max_rounds == 0 || suite->details->rounds > 0)) {
            record_history(suite, history);
        } else if (role == AS_COLUMN) {
            record_column(suite, all->baselines->len, latest);
        }
    }
    Revision revision = { 0 };
    describe(baseline, role == AS_COLUMN ? &revision : role == AS_BASE ? &all->base : &all->head, all->warnings);
    if (role == AS_COLUMN && baseline->choices->len == 0) {
        log_info("'%s' gets no column: %s", baseline->query.name, revision.note);
        revision_clear(&revision);
    } else if (role == AS_COLUMN) {
        g_array_append_val(all->baselines, revision);
    }
    return true;
}
