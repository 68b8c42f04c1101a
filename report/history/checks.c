#include "report/history/checks.h"

#include <math.h>

#include "report/util/text.h"

void check_free(void *pointer)
{
    Check *check = pointer;
    char *texts[] = { check->platform, check->machine, check->suite, check->name,
                      check->metric,   check->base,    check->head };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(check);
}

bool change_can_be_checked(const Change *change)
{
    const Point *base = change->earliest, *head = change->latest;
    return change->runs != 1 && text_is_commit_id(base->commit) && text_is_commit_id(head->commit) &&
           !g_str_equal(base->commit, head->commit) && !base->dirty && !head->dirty;
}

/* A change is refuted when not even half of it can be real. */
static CheckOutcome outcome_of(const Change *change, const Row *row)
{
    if (!row || !row_is_compared(row))
        return CHECK_UNDECIDED;
    if (row->verdict == (change->worse ? VERDICT_REGRESSED : VERDICT_IMPROVED))
        return CHECK_CONFIRMED;
    bool excludes_half = change->change > 0 ? row->high < change->change / 2 : row->low > change->change / 2;
    return excludes_half || row->layout || (isnan(change->change) && row->verdict == VERDICT_UNCHANGED)
               ? CHECK_REFUTED
               : CHECK_UNDECIDED;
}

Check *check_new(const Timeline *timeline, const Series *series, const Change *change, const Row *row)
{
    Check check = { g_strdup(timeline->platform),     g_strdup(timeline->machine), g_strdup(series->suite),
                    g_strdup(series->name),           g_strdup(series->metric),    g_strdup(change->earliest->commit),
                    g_strdup(change->latest->commit), outcome_of(change, row),     row ? row->change : NAN };
    return g_memdup2(&check, sizeof check);
}

static bool is_about(const Check *check, const Series *series)
{
    return (g_str_equal(check->name, series->name) || g_strcmp0(check->name, series->former_name) == 0) &&
           g_strcmp0(check->suite, series->suite) == 0 && g_strcmp0(check->metric, series->metric) == 0;
}

static void apply(const Check *check, unsigned base, unsigned head, GArray *changes, GArray *refuted)
{
    for (unsigned i = changes->len; i-- > 0;) {
        Change *change = &g_array_index(changes, Change, i);
        bool has_its_ends = g_strcmp0(change->earliest->commit, check->base) == 0 &&
                            g_strcmp0(change->latest->commit, check->head) == 0;
        if (!has_its_ends &&
            !(change->kind != CHANGE_DRIFT && base <= change->previous->index && change->point->index <= head))
            continue;
        /* What was found in one direction says nothing of a change in the other. */
        if (check->outcome == CHECK_CONFIRMED && check->change * change->change < 0)
            continue;
        change->check = check->outcome;
        change->measured = check->outcome == CHECK_UNDECIDED ? NAN : check->change;
        if (check->outcome == CHECK_REFUTED) {
            g_array_append_val(refuted, *change);
            g_array_remove_index(changes, i);
        }
    }
}

void checks_apply(const GPtrArray *checks, Timeline *timeline)
{
    g_autoptr(GHashTable) points = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; checks && i < timeline->points->len; i++)
        if (timeline_point(timeline, i)->commit)
            g_hash_table_insert(points, timeline_point(timeline, i)->commit, timeline_point(timeline, i));
    for (unsigned i = 0; checks && i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        const Point *base = g_hash_table_lookup(points, check->base), *head = g_hash_table_lookup(points, check->head);
        if (!base || !head || g_strcmp0(check->platform, timeline->platform) != 0 ||
            g_strcmp0(check->machine, timeline->machine) != 0)
            continue;
        for (unsigned j = 0; j < timeline->series->len; j++) {
            const Series *series = timeline->series->pdata[j];
            if (is_about(check, series)) {
                apply(check, base->index, head->index, series->changes, series->refuted);
                apply(check, base->index, head->index, series->doubts, series->refuted);
            }
        }
    }
}

double series_correction(const Series *series, const Point *point)
{
    double correction = 1;
    const GArray *lists[] = { series->changes, series->refuted };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (unsigned j = 0; j < lists[i]->len; j++) {
            const Change *change = &g_array_index(lists[i], Change, j);
            double factor = (change->check == CHECK_REFUTED ? 1 : 1 + change->measured) / (1 + change->change);
            if (change->kind == CHANGE_STEP && change->point->index <= point->index && isnormal(factor))
                correction *= factor;
        }
    }
    return correction;
}
