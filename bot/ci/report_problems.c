#include "bot/ci/report_problems.h"

#include <math.h>

#include "report/compare/additions.h"
#include "report/render/labels.h"
#include "report/util/secrets.h"

enum { ID_LENGTH = 16, MOST_NAME_CHARACTERS = 800, MOST_LABEL_CHARACTERS = 100 };

/* A real digest, so that no other benchmark can be given a name that passes for an accepted one. */
static char *id_of(const char *platform, const char *suite, const char *name, const char *metric, const char *unit,
                   const char *kind)
{
    g_autofree char *identity =
        g_strjoin("\xff", platform ? platform : "", suite ? suite : "", name, metric ? metric : "", unit, kind, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return g_strndup(digest, ID_LENGTH);
}

/* The head's name may change with every push, as a content hash does. */
static const char *lasting_name(const Row *row)
{
    return row->former_name ? row->former_name : row->name;
}

/* A size is a ratio or a difference in some unit, and one cannot be accepted in place of the other. */
static char *regression_id(const Row *row, bool has_ratio)
{
    return id_of(row->platform, row->suite, lasting_name(row), row->metric, has_ratio ? "" : row->unit,
                 has_ratio ? "ratio" : "");
}

static char *benchmark_id(const Row *row)
{
    return id_of(row->platform, row->suite, lasting_name(row), NULL, "", "benchmark");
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
    g_autoptr(GHashTable) acceptances = problems_index_acceptances(problems);
    report_accept(report, find_acceptance, acceptances);
}

/* One report on its way into the list. */
typedef struct {
    const Outline *outline;
    char *baseline;
    GHashTable *one_round;   /* the ids of the suites that had no more */
    GHashTable *decided;     /* the id of each problem that it judges clearly -> whether by one round */
    GHashTable *acceptances; /* as from problems_index_acceptances */
    GHashTable *open;        /* an id -> the Problem that was open before */
    GHashTable *found;       /* an id -> its new Problem */
    GPtrArray *problems;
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
        if (report->context.scope != SCOPE_PART && !report->cancelled)
            g_hash_table_insert(update->decided, suite_id(suite->platform, suite->name), GINT_TO_POINTER(false));
    }
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        void *is_weak = GINT_TO_POINTER(had_one_round(update, row->platform, row->suite));
        if (row->primary && row->head.present && row->head.status == STATUS_OK)
            g_hash_table_insert(update->decided, benchmark_id(row), is_weak);
        if (row_is_flagged(row) || (row->verdict == VERDICT_UNCHANGED && !report->same_code)) {
            g_hash_table_insert(update->decided, regression_id(row, true), is_weak);
            g_hash_table_insert(update->decided, regression_id(row, false), is_weak);
        }
    }
}

static bool has_same_baseline(const Update *update, const Problem *problem)
{
    bool is_usual = !*update->baseline || update->outline->report->context.scope == SCOPE_ALL;
    return problem->baseline ? g_str_equal(problem->baseline, update->baseline) : is_usual;
}

/* Whether the report's word on it replaces what was known. */
static bool overrule(Update *update, const Problem *problem, bool is_thorough)
{
    if (problem->kind == PROBLEM_REGRESSION && !has_same_baseline(update, problem))
        return false;
    if (!*problem->id)
        return problem->acceptance.by || (is_thorough && g_hash_table_size(update->one_round) == 0);
    /* Even one round can confirm it, and it is then no easier to rule out than before. */
    Problem *again = g_hash_table_lookup(update->found, problem->id);
    if (again && again->acceptance.up_to >= problem->acceptance.up_to) {
        again->one_round &= problem->one_round;
        return true;
    }
    void *is_weak = NULL;
    return g_hash_table_lookup_extended(update->decided, problem->id, NULL, &is_weak) &&
           (!is_weak || problem->one_round);
}

/* Takes `id`. */
static Problem *add_found(Update *update, ProblemKind kind, char *id, const char *name)
{
    Problem *problem =
        problems_add(update->problems, &(Problem){ kind, FOUND_BY_LATEST_RUN, .count = 1,
                                                   .run_url = update->outline->report->context.run_url,
                                                   .baseline = update->baseline, .posted_s = NOT_YET_POSTED });
    problem->id = id;
    g_hash_table_insert(update->found, g_strdup(id), problem);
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

static GHashTable *id_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

bool problems_add_report(GPtrArray *problems, const Report *report, bool is_thorough)
{
    g_autoptr(Outline) outline = outline_new(report);
    g_autofree char *baseline = label_of(report->base.kind == REVISION_MEASURED ? ""
                                         : report->base.label                   ? report->base.label
                                                                                : "a file");
    g_autoptr(GPtrArray) earlier = problems_take_ranked(problems);
    g_autoptr(GHashTable) one_round = id_table_new(), decided = id_table_new(), open = id_table_new(),
                          found = id_table_new();
    g_autoptr(GHashTable) acceptances = problems_index_acceptances(earlier);
    for (unsigned i = earlier->len; i-- > 0;) {
        Problem *problem = earlier->pdata[i];
        if (problem->kind == PROBLEM_REGRESSION && !problem->acceptance.by && problem->found != FOUND_NO_LONGER)
            g_hash_table_insert(open, g_strdup(problem->id), problem);
    }

    Update update = { outline, baseline, one_round, decided, acceptances, open, found, problems };
    note_decisions(&update);
    bool has_news = add_all_found(&update);
    for (unsigned i = 0; i < earlier->len; i++) {
        Problem *problem = problems_add(problems, earlier->pdata[i]);
        bool stays = problem_stands(problem) && !overrule(&update, problem, is_thorough);
        problem->found = stays ? FOUND_BY_EARLIER_RUN : FOUND_NO_LONGER;
    }
    problems_drop_repeats(problems);
    return has_news;
}
