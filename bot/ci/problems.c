#include "bot/ci/problems.h"

#include <math.h>
#include <string.h>

#include "report/compare/additions.h"
#include "report/render/labels.h"
#include "report/util/secrets.h"

enum { ID_LENGTH = 16, MOST_NAME_CHARACTERS = 800, MOST_LABEL_CHARACTERS = 100 };

static void problem_free(void *pointer)
{
    Problem *problem = pointer;
    char *texts[] = { problem->id,      problem->name,     problem->place,         problem->change,
                      problem->run_url, problem->baseline, problem->acceptance.by, problem->acceptance.reason };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(problem);
}

GPtrArray *problems_new(void)
{
    return g_ptr_array_new_with_free_func(problem_free);
}

Problem *problems_add(GPtrArray *problems, const Problem *problem)
{
    Problem *copy = g_memdup2(problem, sizeof *problem);
    char **texts[] = { &copy->id,      &copy->name,     &copy->place,         &copy->change,
                       &copy->run_url, &copy->baseline, &copy->acceptance.by, &copy->acceptance.reason };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = g_strdup(*texts[i]);
    g_ptr_array_add(problems, copy);
    return copy;
}

bool problem_stands(const Problem *problem)
{
    return problem->found <= FOUND_BY_EARLIER_RUN;
}

bool problem_is_open_regression(const Problem *problem)
{
    return problem_stands(problem) && problem->kind == PROBLEM_REGRESSION && !problem->acceptance.by;
}

ProblemCounts problems_count(const GPtrArray *problems, Found first, Found last)
{
    ProblemCounts counts = { 0 };
    for (unsigned i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        unsigned *count = problem->kind != PROBLEM_REGRESSION ? &counts.failures
                          : problem->acceptance.by            ? &counts.accepted
                                                              : &counts.open;
        *count += problem->found >= first && problem->found <= last ? problem->count : 0;
    }
    return counts;
}

static int rank_of(const Problem *problem)
{
    if (!problem_stands(problem))
        return problem->acceptance.by ? 3 : 4;
    return problem->kind != PROBLEM_REGRESSION ? 0 : problem->acceptance.by ? 2 : 1;
}

static int compare_ranks(const void *a, const void *b)
{
    return rank_of(*(Problem *const *)a) - rank_of(*(Problem *const *)b);
}

/* Empties `problems`, and returns what it held, those that matter most first. */
static GPtrArray *take_ranked(GPtrArray *problems)
{
    GPtrArray *taken = problems_new();
    size_t count = 0;
    g_autofree void **all = g_ptr_array_steal(problems, &count);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(taken, all[i]);
    g_ptr_array_sort(taken, compare_ranks);
    return taken;
}

/* From an id to its accepted Problem of the largest size. */
static GHashTable *index_acceptances(const GPtrArray *problems)
{
    GHashTable *accepted = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < problems->len; i++) {
        Problem *problem = problems->pdata[i];
        const Problem *other = g_hash_table_lookup(accepted, problem->id);
        if (problem->acceptance.by && (!other || other->acceptance.up_to < problem->acceptance.up_to))
            g_hash_table_insert(accepted, problem->id, problem);
    }
    return accepted;
}

/* A real digest, so that no other benchmark can be given a name that passes for an accepted one. */
static char *id_of(const char *platform, const char *suite, const char *name, const char *metric, const char *unit,
                   const char *kind)
{
    g_autofree char *identity = g_strjoin("\xff", platform ? platform : "", suite ? suite : "", name,
                                          metric ? metric : "", unit, kind, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return g_strndup(digest, ID_LENGTH);
}

/* A size is a ratio or a difference in some unit, and one cannot be accepted in place of the other. */
static char *regression_id(const Row *row, bool has_ratio)
{
    return id_of(row->platform, row->suite, row->name, row->metric, has_ratio ? "" : row->unit,
                 has_ratio ? "ratio" : "");
}

static char *benchmark_id(const Row *row)
{
    return id_of(row->platform, row->suite, row->name, NULL, "", "benchmark");
}

static char *suite_id(const char *platform, const char *name)
{
    return id_of(platform, name, "", NULL, "", "suite");
}

static const Acceptance *find_acceptance(const Row *row, const void *acceptances)
{
    g_autofree char *id = regression_id(row, row_has_ratio(row));
    const Problem *accepted = g_hash_table_lookup((GHashTable *)acceptances, id);
    return accepted && row_slowdown(row) <= accepted->acceptance.up_to ? &accepted->acceptance : NULL;
}

void problems_mark_accepted(const GPtrArray *problems, Report *report)
{
    g_autoptr(GHashTable) acceptances = index_acceptances(problems);
    report_accept(report, find_acceptance, acceptances);
}

/* One report on its way into the list. */
typedef struct {
    const Outline *outline;
    char *baseline;
    GHashTable *one_round;   /* the ids of the suites that had no more */
    GHashTable *decided;     /* the id of each problem that it confirms or rules out -> whether by one round */
    GHashTable *acceptances; /* as from index_acceptances */
    GHashTable *open;        /* an id -> the Problem that was open before */
    GPtrArray *found;
} Update;

/* Secrets go before it is cut, which could leave a part of one. */
static char *label_of(const char *text)
{
    g_autofree char *redacted = secret_redact(text), *valid = g_utf8_make_valid(redacted, -1);
    return g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MOST_LABEL_CHARACTERS));
}

static char *place_of(const char *platform, const char *suite, const char *metric)
{
    g_autoptr(GString) place = g_string_new(NULL);
    const char *parts[] = { platform, suite, metric };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i])
            g_string_append_printf(place, "%s%s", place->len ? ", " : "", parts[i]);
    return place->len ? label_of(place->str) : NULL;
}

static bool had_one_round(const Update *update, const char *platform, const char *suite)
{
    g_autofree char *id = suite_id(platform, suite);
    return g_hash_table_contains(update->one_round, id);
}

static void note_decisions(Update *update)
{
    const Report *report = update->outline->report;
    for (unsigned i = 0; i < report->suites->len; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        if (suite->rounds == 1)
            g_hash_table_add(update->one_round, suite_id(suite->platform, suite->name));
        /* A filter or a few rounds may pass by what makes it fail. */
        if (suite->head.error || (report->context.scope != SCOPE_PART && !report->cancelled))
            g_hash_table_insert(update->decided, suite_id(suite->platform, suite->name), GINT_TO_POINTER(false));
    }
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        void *is_weak = GINT_TO_POINTER(had_one_round(update, row->platform, row->suite));
        if (row->primary && (row_is_newly_failing(row) || (row->head.present && row->head.status == STATUS_OK)))
            g_hash_table_insert(update->decided, benchmark_id(row), is_weak);
        if (row_is_flagged(row) || (row->verdict == VERDICT_UNCHANGED && !report->same_code)) {
            g_hash_table_insert(update->decided, regression_id(row, true), is_weak);
            g_hash_table_insert(update->decided, regression_id(row, false), is_weak);
        }
    }
}

/* Whether the report's word on it replaces what was known. */
static bool is_overruled(const Update *update, const Problem *problem, bool is_thorough)
{
    bool is_usual_baseline = !*update->baseline || update->outline->report->context.scope == SCOPE_ALL;
    if (problem->kind == PROBLEM_REGRESSION &&
        !(problem->baseline ? g_str_equal(problem->baseline, update->baseline) : is_usual_baseline))
        return false;
    if (!*problem->id)
        return problem->acceptance.by || (is_thorough && g_hash_table_size(update->one_round) == 0);
    void *is_weak = NULL;
    return g_hash_table_lookup_extended(update->decided, problem->id, NULL, &is_weak) &&
           (!is_weak || problem->one_round);
}

/* Takes `id`. */
static Problem *add_found(Update *update, ProblemKind kind, char *id, const char *name)
{
    Problem *problem = problems_add(update->found, &(Problem){ kind, FOUND_BY_LATEST_RUN, .count = 1,
                                                               .run_url = update->outline->report->context.run_url,
                                                               .baseline = update->baseline,
                                                               .posted_s = NOT_YET_POSTED });
    problem->id = id;
    /* Cut short, a name could pass for another. */
    problem->name = g_utf8_strlen(name, -1) <= MOST_NAME_CHARACTERS ? secret_redact(name) : NULL;
    return problem;
}

static Problem *add_row(Update *update, ProblemKind kind, char *id, const Row *row)
{
    Problem *problem = add_found(update, kind, id, row->name);
    problem->place =
        place_of(row->platform, update->outline->several_suites ? row->suite : NULL, row->watched ? row->metric : NULL);
    problem->one_round = had_one_round(update, row->platform, row->suite);
    return problem;
}

/* The next run measures the same change a little differently, so this leaves room: the interval, and the threshold. */
static double size_to_accept(const Row *row)
{
    static const double most_threshold = 0.05, precision = 1000;
    double slowdown = row_slowdown(row);
    if (!row_has_ratio(row))
        return slowdown;
    double worst = row->better == BETTER_HIGHER ? 1 / (1 + row->low) - 1 : row->high;
    return ceil(precision *
                (fmin(fmax(slowdown, worst), 1.5 * slowdown) + fmin(fmax(row->threshold, 0), most_threshold))) /
           precision;
}

/* Returns whether it is news. */
static bool add_regression(Update *update, const Row *row)
{
    Problem *problem = add_row(update, PROBLEM_REGRESSION, regression_id(row, row_has_ratio(row)), row);
    problem->change = row_change_text(row);
    problem->has_ratio = row_has_ratio(row);
    const Acceptance *accepted = find_acceptance(row, update->acceptances);
    if (accepted) {
        problem->acceptance = (Acceptance){ g_strdup(accepted->by), g_strdup(accepted->reason), accepted->up_to };
        return false;
    }
    problem->acceptance.up_to = size_to_accept(row);
    /* Whoever read the earlier report has seen this one, but only up to the size that it gave. */
    const Problem *before = g_hash_table_lookup(update->open, problem->id);
    if (before && problem_stands(before) && row_slowdown(row) <= before->acceptance.up_to) {
        problem->posted_s = before->posted_s;
        problem->acceptance.up_to = fmin(problem->acceptance.up_to, before->acceptance.up_to);
    }
    return !before && !g_hash_table_contains(update->open, "");
}

static bool add_all_found(Update *update)
{
    const Outline *outline = update->outline;
    for (unsigned i = 0; i < outline->report->suites->len; i++) {
        const SuiteDetails *suite = outline->report->suites->pdata[i];
        if (suite->head.error && !suite->missing_shard)
            add_found(update, PROBLEM_FAILED_SUITE, suite_id(suite->platform, suite->name), suite->name)->place =
                place_of(suite->platform, NULL, NULL);
    }
    for (unsigned i = 0; i < outline->newly_failing->len; i++) {
        const Row *row = outline->newly_failing->pdata[i];
        add_row(update, PROBLEM_FAILED_BENCHMARK, benchmark_id(row), row);
    }
    bool has_news = false;
    for (unsigned i = 0; i < outline->report->tally.of[VERDICT_REGRESSED]; i++)
        has_news |= add_regression(update, outline->changes->pdata[i]);
    return has_news;
}

/* Of those that no longer stand, it keeps the ones that hold an acceptance or a name that no other does. */
static void drop_repeats(GPtrArray *problems)
{
    g_autoptr(GPtrArray) ranked = take_ranked(problems);
    g_autoptr(GHashTable) acceptances = index_acceptances(ranked), seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < ranked->len; i++) {
        Problem *problem = ranked->pdata[i];
        bool is_first = g_hash_table_add(seen, problem->id);
        if (problem_stands(problem) || (problem->kind == PROBLEM_REGRESSION && *problem->id &&
                                        (is_first || g_hash_table_lookup(acceptances, problem->id) == problem)))
            problems_add(problems, problem);
    }
}

static GHashTable *id_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

bool problems_add_report(GPtrArray *problems, const Report *report, bool is_thorough)
{
    g_autoptr(Outline) outline = outline_new(report);
    g_autofree char *baseline =
        label_of(report->base.kind == REVISION_MEASURED ? "" : report->base.label ? report->base.label : "a file");
    g_autoptr(GPtrArray) earlier = take_ranked(problems);
    g_autoptr(GHashTable) one_round = id_table_new(), decided = id_table_new(), open = id_table_new();
    g_autoptr(GHashTable) acceptances = index_acceptances(earlier);
    for (unsigned i = earlier->len; i-- > 0;) {
        Problem *problem = earlier->pdata[i];
        if (problem->kind == PROBLEM_REGRESSION && !problem->acceptance.by && problem->found != FOUND_NO_LONGER)
            g_hash_table_insert(open, g_strdup(problem->id), problem);
    }

    Update update = { outline, baseline, one_round, decided, acceptances, open, problems };
    note_decisions(&update);
    bool has_news = add_all_found(&update);
    for (unsigned i = 0; i < earlier->len; i++) {
        Problem *problem = problems_add(problems, earlier->pdata[i]);
        bool stays = problem_stands(problem) && !is_overruled(&update, problem, is_thorough);
        problem->found = stays ? FOUND_BY_EARLIER_RUN : FOUND_NO_LONGER;
    }
    drop_repeats(problems);
    return has_news;
}

void problems_leave_commit(GPtrArray *problems)
{
    g_autoptr(GPtrArray) ranked = take_ranked(problems);
    for (unsigned i = 0; i < ranked->len; i++) {
        const Problem *problem = ranked->pdata[i];
        if (problem->kind == PROBLEM_REGRESSION && (problem->acceptance.by || problem->found != FOUND_NO_LONGER))
            problems_add(problems, problem)->found = FOUND_ON_LAST_COMMIT;
    }
}

/* The entry that counts the forgotten problems like `problem`. */
static Problem *counter_for(GPtrArray *counters, const Problem *problem)
{
    for (unsigned i = 0; i < counters->len; i++) {
        Problem *counter = counters->pdata[i];
        if (rank_of(counter) == rank_of(problem) && counter->found == problem->found &&
            g_strcmp0(counter->baseline, problem->baseline) == 0)
            return counter;
    }
    return problems_add(counters, &(Problem){ problem->kind, problem->found, (char *)"", .baseline = problem->baseline,
                                              .run_url = problem->run_url, .acceptance = problem->acceptance });
}

void problems_forget(GPtrArray *problems, unsigned most)
{
    g_autoptr(GPtrArray) ranked = take_ranked(problems);
    GPtrArray *counters = problems_new();
    for (unsigned i = 0; i < ranked->len; i++) {
        const Problem *problem = ranked->pdata[i];
        if (problem_stands(problem) ? *problem->id && problems->len < most : problems->len < most || !*problem->id) {
            problems_add(problems, problem);
        } else if (problem_stands(problem)) {
            Problem *counter = counter_for(counters, problem);
            counter->count += problem->count;
            counter->posted_s = MAX(counter->posted_s, problem->posted_s);
        }
    }
    g_ptr_array_extend_and_steal(problems, counters);
}
