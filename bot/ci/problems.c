#include "bot/ci/problems.h"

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

static ProblemCounts count_from(const GPtrArray *problems, Found first)
{
    ProblemCounts counts = { 0 };
    for (unsigned i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        unsigned *count = problem->kind != PROBLEM_REGRESSION ? &counts.failures
                          : problem->acceptance.by            ? &counts.accepted
                                                              : &counts.open;
        *count += problem->found >= first && problem_stands(problem) ? problem->count : 0;
    }
    return counts;
}

ProblemCounts problems_count(const GPtrArray *problems)
{
    return count_from(problems, FOUND_BY_LATEST_RUN);
}

ProblemCounts problems_count_earlier(const GPtrArray *problems)
{
    return count_from(problems, FOUND_BY_EARLIER_RUN);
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

GPtrArray *problems_take_ranked(GPtrArray *problems)
{
    GPtrArray *taken = problems_new();
    size_t count = 0;
    g_autofree void **all = g_ptr_array_steal(problems, &count);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(taken, all[i]);
    g_ptr_array_sort(taken, compare_ranks);
    return taken;
}

GHashTable *problems_index_acceptances(const GPtrArray *problems)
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

void problems_drop_repeats(GPtrArray *problems)
{
    g_autoptr(GPtrArray) ranked = problems_take_ranked(problems);
    g_autoptr(GHashTable) acceptances = problems_index_acceptances(ranked),
                          seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < ranked->len; i++) {
        Problem *problem = ranked->pdata[i];
        bool is_first = g_hash_table_add(seen, problem->id);
        if (problem_stands(problem) || (problem->kind == PROBLEM_REGRESSION && *problem->id &&
                                        (is_first || g_hash_table_lookup(acceptances, problem->id) == problem)))
            problems_add(problems, problem);
    }
}

void problems_leave_commit(GPtrArray *problems)
{
    g_autoptr(GPtrArray) ranked = problems_take_ranked(problems);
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
            g_strcmp0(counter->baseline, problem->baseline) == 0 &&
            g_strcmp0(counter->acceptance.by, problem->acceptance.by) == 0)
            return counter;
    }
    return problems_add(counters, &(Problem){ problem->kind, problem->found, (char *)"", .baseline = problem->baseline,
                                              .run_url = problem->run_url, .acceptance = problem->acceptance });
}

void problems_forget(GPtrArray *problems, unsigned most)
{
    g_autoptr(GPtrArray) ranked = problems_take_ranked(problems);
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
