/* Verdicts from rounds in which both sides ran, and when to stop adding rounds. */
#include "report/compare/verdict.h"

#include <math.h>

#include "report/stats/paired.h"

static Finding judge_pairs(const Track *track, const void *context)
{
    const Row *row = track->row;
    Scale scale = scale_of(row);
    g_autofree double *base = g_new(double, row->base.values->len), *head = g_new(double, row->base.values->len);
    size_t count = 0;
    bool constant = true;
    for (unsigned i = 0; i < row->base.values->len; i++) {
        base[count] = scale_apply(scale, g_array_index(row->base.values, double, i));
        head[count] = scale_apply(scale, g_array_index(row->head.values, double, i));
        if (isfinite(base[count] + head[count])) {
            constant &= base[count] == base[0] && head[count] == head[0];
            count++;
        }
    }
    if (constant)
        return finding_by_threshold(row, count > 1);
    return (Finding){ EVIDENCE_PAIRED, scale, paired_estimate(base, head, count, *(const double *)context) };
}

bool comparison_look(Comparison *comparison, unsigned max_rounds, double alpha)
{
    if (comparison_test_count(comparison) == 0)
        return comparison->rounds >= MIN(max_rounds, 5);
    if (comparison->rounds != 16 && comparison->rounds != 30)
        return false;
    alpha *= 0.15;
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        const Track *track = comparison->tracks->pdata[i];
        if (!track_is_tested(track))
            continue;
        Finding finding = judge_pairs(track, &alpha);
        if (!finding_is_settled(&finding, track->row))
            return false;
    }
    return true;
}

void comparison_judge_paired(Comparison *comparison, double alpha)
{
    alpha *= 0.7;
    judge_rows(comparison, judge_pairs, &alpha);
}
