#include "report/compare/explanation.h"

#include <math.h>
#include <string.h>

#include "report/compare/flame_stacks.h"
#include "report/stats/summary.h"

/* Hundreds of functions are looked at, after each of several rounds. */
static const double fewest_deviations = 3.5;
/* Few are edited, and those were suspects beforehand. */
static const double fewest_deviations_if_edited = 2;
static const double least_part = 0.05;

/* The samples that ended in one function. */
typedef struct Own {
    const SampledFunction *sampled;
    double counts[SIDE_COUNT][MOST_PROFILE_ROUNDS];
    double totals[SIDE_COUNT];
    bool is_on[SIDE_COUNT];  /* anywhere in a stack */
    struct Own *main_caller; /* that of its heaviest stack; may be NULL */
    double heaviest;
    const char *former_name;
    double part; /* of the row's change */
} Own;

typedef struct {
    const Profile *profile;
    const Row *row;
    bool charges_callers; /* time in a library counts as that of the nearest of the project's functions */
    double samples[SIDE_COUNT];
    GPtrArray *owns;
    GHashTable *by_function;
} Tables;

/* In shares of the baseline's time, for those samples of each side. */
static double extra_time(const Tables *tables, const double counts[SIDE_COUNT])
{
    return counts[SIDE_HEAD] / tables->samples[SIDE_HEAD] / tables->row->relative -
           counts[SIDE_BASE] / tables->samples[SIDE_BASE];
}

static void sum_rounds(const Tables *tables, const SampledStack *stack, double sums[SIDE_COUNT])
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        for (unsigned round = 0; round < tables->profile->rounds; round++)
            sums[side] += stack->counts[side][round];
}

/* How many of its frames lead to the function whose time it is, that one included. */
static unsigned depth_of(const Tables *tables, const SampledStack *stack)
{
    unsigned depth = stack->frames->len;
    while (tables->charges_callers && depth > 0 && !((const SampledFunction *)stack->frames->pdata[depth - 1])->is_own)
        depth--;
    return depth;
}

static void add_stack(const Tables *tables, const SampledStack *stack)
{
    double sums[SIDE_COUNT] = { 0 };
    sum_rounds(tables, stack, sums);
    Own *own = NULL, *caller = NULL;
    for (unsigned i = 0, depth = depth_of(tables, stack); i < depth; i++, caller = own) {
        own = g_hash_table_lookup(tables->by_function, stack->frames->pdata[i]);
        for (SideIndex side = 0; side < SIDE_COUNT; side++)
            own->is_on[side] |= sums[side] > 0;
        if (sums[SIDE_BASE] + sums[SIDE_HEAD] > own->heaviest && caller != own) {
            own->heaviest = sums[SIDE_BASE] + sums[SIDE_HEAD];
            own->main_caller = caller;
        }
    }
    for (SideIndex side = 0; own && side < SIDE_COUNT; side++) {
        own->totals[side] += sums[side];
        for (unsigned round = 0; round < tables->profile->rounds; round++)
            own->counts[side][round] += stack->counts[side][round];
    }
}

static void move_samples(Own *from, Own *to)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        for (unsigned round = 0; round < MOST_PROFILE_ROUNDS; round++)
            to->counts[side][round] += from->counts[side][round];
        to->totals[side] += from->totals[side];
        to->is_on[side] |= from->is_on[side];
    }
    *from = (Own){ .sampled = from->sampled };
}

/* Whether at least half of the difference in `a` shows, the other way round, in `b`. */
static bool makes_up_for(const Tables *tables, const Own *a, const Own *b)
{
    return extra_time(tables, b->totals) / extra_time(tables, a->totals) < -0.5;
}

static bool is_only_on(const Own *own, SideIndex side)
{
    enum { FEWEST_SAMPLES = 10 };
    return own->is_on[side] && !own->is_on[!side] && own->totals[side] >= FEWEST_SAMPLES;
}

/* A function that went, and one that came under the same caller, are one function with a new name. */
static bool merge_renamed(const Tables *tables, Own *gone)
{
    Own *best = NULL;
    for (unsigned i = 0; i < tables->owns->len; i++) {
        Own *own = tables->owns->pdata[i];
        bool has_same_caller = own->main_caller == gone->main_caller ||
                               (own->main_caller && gone->main_caller && !own->main_caller->is_on[SIDE_BASE] &&
                                !gone->main_caller->is_on[SIDE_HEAD]);
        if (is_only_on(own, SIDE_HEAD) && own->sampled->is_own && has_same_caller && makes_up_for(tables, gone, own) &&
            (!best || fabs(own->totals[SIDE_HEAD] - gone->totals[SIDE_BASE]) <
                          fabs(best->totals[SIDE_HEAD] - gone->totals[SIDE_BASE])))
            best = own;
    }
    if (best) {
        best->former_name = gone->sampled->function.name;
        move_samples(gone, best);
    }
    return best != NULL;
}

/* Renaming, inlining and splitting a function move time from one name to another, and add none. */
static void merge_moved_time(const Tables *tables)
{
    for (unsigned i = 0; i < tables->owns->len; i++) {
        Own *own = tables->owns->pdata[i];
        if (is_only_on(own, SIDE_BASE) && own->sampled->is_own)
            merge_renamed(tables, own);
    }
    for (unsigned i = 0; i < tables->owns->len; i++) {
        Own *own = tables->owns->pdata[i];
        if ((is_only_on(own, SIDE_BASE) || is_only_on(own, SIDE_HEAD)) && own->main_caller &&
            makes_up_for(tables, own, own->main_caller))
            move_samples(own, own->main_caller);
    }
}

static Tables tables_new(const Profile *profile, const Row *row, bool charges_callers)
{
    Tables tables = { profile,
                      row,
                      charges_callers,
                      { profile_samples(profile, SIDE_BASE), profile_samples(profile, SIDE_HEAD) },
                      g_ptr_array_new_with_free_func(g_free),
                      g_hash_table_new(NULL, NULL) };
    for (unsigned i = 0; i < profile->functions->len; i++) {
        Own *own = g_memdup2(&(Own){ .sampled = profile->functions->pdata[i] }, sizeof(Own));
        g_ptr_array_add(tables.owns, own);
        g_hash_table_insert(tables.by_function, profile->functions->pdata[i], own);
    }
    for (unsigned i = 0; i < profile->stacks->len; i++)
        add_stack(&tables, profile->stacks->pdata[i]);
    merge_moved_time(&tables);
    for (unsigned i = 0; i < tables.owns->len; i++) {
        Own *own = tables.owns->pdata[i];
        own->part = extra_time(&tables, own->totals) / row_slowdown(row);
    }
    return tables;
}

static void tables_clear(Tables *tables)
{
    g_ptr_array_unref(tables->owns);
    g_hash_table_unref(tables->by_function);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tables, tables_clear)

/* The larger of what counting samples leaves open and of what the rounds show, with the doubt about the row itself. */
static double noise_of(const Tables *tables, const Own *own)
{
    const Profile *profile = tables->profile;
    double factor = 1 / tables->row->relative, counting = 0, by_round[MOST_PROFILE_ROUNDS];
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        double share = (own->totals[side] + 1) / (tables->samples[side] + 2);
        counting += (side == SIDE_HEAD ? factor * factor : 1) * share * (1 - share) / tables->samples[side];
    }
    for (unsigned round = 0; round < profile->rounds; round++)
        by_round[round] = factor * own->counts[SIDE_HEAD][round] / profile->totals[SIDE_HEAD][round] -
                          own->counts[SIDE_BASE][round] / profile->totals[SIDE_BASE][round];
    double between = stats_standard_deviation(by_round, profile->rounds) / sqrt(profile->rounds);
    /* The row's error is one and the same for all its functions, and its change is proved already. */
    double row_error = fmin(fabs(log1p(tables->row->high) - log1p(tables->row->low)) / 4 * factor,
                            fabs(factor - 1) / (2 * fewest_deviations));
    return hypot(fmax(sqrt(counting), between), row_error * own->totals[SIDE_HEAD] / tables->samples[SIDE_HEAD]);
}

static int compare_parts(const void *a, const void *b)
{
    const Own *x = *(Own *const *)a, *y = *(Own *const *)b;
    return x->part != y->part ? (x->part < y->part) - (x->part > y->part)
                              : strcmp(x->sampled->function.name, y->sampled->function.name);
}

static GPtrArray *find_outstanding(const Tables *tables)
{
    GPtrArray *found = g_ptr_array_new();
    for (unsigned i = 0; i < tables->owns->len; i++) {
        Own *own = tables->owns->pdata[i];
        double deviations =
            own->sampled->function.edited && own->part > 0 ? fewest_deviations_if_edited : fewest_deviations;
        if (fabs(own->part) >= least_part && fabs(extra_time(tables, own->totals)) > deviations * noise_of(tables, own))
            g_ptr_array_add(found, own);
    }
    g_ptr_array_sort(found, compare_parts);
    g_ptr_array_set_size(found, (int)MIN(found->len, MAX_CAUSES));
    return found;
}

static const SampledFunction *nearest_caller(const SampledStack *stack, unsigned depth, bool edited)
{
    for (unsigned i = depth - 1; i-- > 0;) {
        const SampledFunction *frame = stack->frames->pdata[i];
        if (edited ? frame->function.edited : frame->is_own)
            return frame;
    }
    return NULL;
}

/* The caller through which at least half of its difference came; NULL when there is none. */
static const SampledFunction *find_caller(const Tables *tables, const Own *own, bool edited)
{
    g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (unsigned i = 0; i < tables->profile->stacks->len; i++) {
        const SampledStack *stack = tables->profile->stacks->pdata[i];
        unsigned depth = depth_of(tables, stack);
        const SampledFunction *caller =
            depth > 0 && stack->frames->pdata[depth - 1] == own->sampled ? nearest_caller(stack, depth, edited) : NULL;
        if (caller && !g_hash_table_contains(sums, caller))
            g_hash_table_insert(sums, (void *)caller, g_new0(double, SIDE_COUNT));
        if (caller)
            sum_rounds(tables, stack, g_hash_table_lookup(sums, caller));
    }
    const SampledFunction *best = NULL;
    double most = 0.5;
    for (unsigned i = 0; i < tables->profile->functions->len; i++) {
        const double *counts = g_hash_table_lookup(sums, tables->profile->functions->pdata[i]);
        double part = counts ? extra_time(tables, counts) / extra_time(tables, own->totals) : 0;
        best = part > most ? tables->profile->functions->pdata[i] : best;
        most = fmax(most, part);
    }
    return best;
}

/* A sample lands just after a slow instruction, and so often beside the inlined code that it belongs to. */
static const SampledFunction *find_inlined_edit(const Profile *profile, const SampledFunction *outer)
{
    for (unsigned i = 0; i < profile->stacks->len; i++) {
        const GPtrArray *frames = ((const SampledStack *)profile->stacks->pdata[i])->frames;
        for (unsigned j = 1; j < frames->len; j++) {
            const SampledFunction *inner = frames->pdata[j];
            if (frames->pdata[j - 1] == outer && inner->is_inlined && inner->function.edited)
                return inner;
        }
    }
    return NULL;
}

static Cause cause_of(const Tables *tables, const Own *own)
{
    const SampledFunction *sampled = own->sampled,
                          *caller = sampled->function.edited ? NULL : find_caller(tables, own, true);
    if (!caller && !sampled->is_own)
        caller = find_caller(tables, own, false);
    const SampledFunction *last = caller ? caller : sampled;
    const SampledFunction *inlined = last->function.edited ? NULL : find_inlined_edit(tables->profile, last);
    return (Cause){
        function_copy(&sampled->function),
        own->totals[SIDE_BASE] / tables->samples[SIDE_BASE] * tables->row->base.value,
        own->totals[SIDE_HEAD] / tables->samples[SIDE_HEAD] * tables->row->head.value,
        g_strdup(own->former_name),
        caller ? function_copy(&caller->function) : (Function){ 0 },
        inlined ? function_copy(&inlined->function) : (Function){ 0 },
    };
}

void explanation_make(Explanation *explanation, const Profile *profile, const Row *row)
{
    g_auto(Tables) tables = tables_new(profile, row, false);
    g_autoptr(GPtrArray) found = find_outstanding(&tables);
    explanation_start(explanation);
    explanation->samples =
        (unsigned)fmax(1, fmin(G_MAXINT, fmin(tables.samples[SIDE_BASE], tables.samples[SIDE_HEAD])));
    for (unsigned i = 0; i < found->len; i++)
        *explanation_add_cause(explanation) = cause_of(&tables, found->pdata[i]);
    g_auto(Tables) charged = tables_new(profile, row, true);
    g_autoptr(GPtrArray) own = find_outstanding(&charged);
    if (own->len > 0)
        explanation->with_libraries = cause_of(&charged, own->pdata[0]);
    flame_stacks_add(explanation, profile);
}

static double explained_part(const Profile *profile, const Row *row, bool charges_callers)
{
    g_auto(Tables) tables = tables_new(profile, row, charges_callers);
    g_autoptr(GPtrArray) found = find_outstanding(&tables);
    double explained = 0;
    for (unsigned i = 0; i < found->len; i++)
        explained += fmax(0, ((const Own *)found->pdata[i])->part);
    return explained;
}

bool profile_is_enough(const Profile *profile, const Row *row)
{
    static const double large_change = 0.25, most = 2.0 / 3;
    if (profile->rounds < (fabs(log(row->relative)) > large_change ? 2 : 3))
        return false;
    double explained = explained_part(profile, row, false);
    return explained >= most || (explained > 0 && explained_part(profile, row, true) >= most);
}
