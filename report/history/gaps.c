#include "report/history/gaps.h"

/* Its suite gave all its benchmarks at another commit than the one at which it was last seen, and it was not among
 * them.
 */
static bool is_missing(const Series *series, const Point *point, const Point *last_seen)
{
    return (!point->commit || g_strcmp0(point->commit, last_seen->commit) != 0) &&
           g_ptr_array_find_with_equal_func(point->whole_suites, series->suite ? series->suite : "", g_str_equal, NULL);
}

static void add_to_gap(GArray *gaps, const Point *point, GapKind kind, const char *reason)
{
    Gap *open = gaps->len > 0 ? &g_array_index(gaps, Gap, gaps->len - 1) : NULL;
    bool follows = open && open->last->index + 1 == point->index && (open->kind == kind || kind == GAP_UNMEASURED);
    if (follows && (kind == GAP_UNMEASURED || g_strcmp0(open->reason, reason) == 0))
        open->last = point;
    else
        g_array_append_vals(gaps, &(Gap){ kind, point, point, reason, follows ? open->since : point }, 1);
}

/* After a change of method, the benchmark's failures are those of another series. */
static bool is_of_series(const Failure *failure, const Series *series)
{
    return !failure->method || !series->method || g_str_equal(failure->method, series->method);
}

void gaps_find(Series *series, const Timeline *timeline)
{
    const Point *last_seen = NULL;
    bool is_removed = false;
    for (unsigned i = 0, observed = 0, failed = 0; i < timeline->points->len; i++) {
        const Point *point = timeline_point(timeline, i);
        const Failure *failure = NULL;
        while (failed < series->failures->len && g_array_index(series->failures, Failure, failed).point == point)
            failure = &g_array_index(series->failures, Failure, failed++);
        if (observed < series->observations->len && series_observation(series, observed)->point == point) {
            observed++;
            last_seen = point;
            is_removed = false;
        } else if (failure && is_of_series(failure, series)) {
            last_seen = point;
            is_removed = false;
            add_to_gap(series->gaps, point, failure->status == STATUS_FAILED ? GAP_FAILED : GAP_SKIPPED,
                       failure->reason);
        } else if (last_seen) {
            is_removed |= is_missing(series, point, last_seen);
            add_to_gap(series->gaps, point, is_removed ? GAP_REMOVED : GAP_UNMEASURED, NULL);
        }
    }
}
