#include "report/stats/ranks.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/stats/distributions.h"

enum {
    HALVINGS = 26,
    SCORE_STEPS = 50, /* the exact distribution needs whole scores */
};

/* A pair whose sides are this many times as far apart as is usual counts half. */
static const double half_weight_gap = 4;

typedef struct {
    double value;
    size_t pair;
} Entry;

/* Everything is sorted once, so that scoring the pairs for another shift takes linear time. */
typedef struct {
    size_t count;
    Scoring scoring;
    Entry *base, *head, *differences; /* ascending */
    Entry *gaps;                      /* the shifted differences, smallest size first */
    double *worth;                    /* of a place among all values, indexed by twice the place */
    double *scores;                   /* by pair */
} Ranking;

static int compare_entries(const void *a, const void *b)
{
    double x = ((const Entry *)a)->value, y = ((const Entry *)b)->value;
    return (x > y) - (x < y);
}

/* Of `values` less `subtracted`, which may be NULL. */
static Entry *sorted_entries(const double *values, const double *subtracted, size_t count)
{
    Entry *entries = g_new(Entry, count);
    for (size_t i = 0; i < count; i++)
        entries[i] = (Entry){ values[i] - (subtracted ? subtracted[i] : 0), i };
    qsort(entries, count, sizeof *entries, compare_entries);
    return entries;
}

static Ranking ranking_of(const Pairs *pairs, Scoring scoring)
{
    size_t count = pairs->count, places = 4 * count;
    Ranking ranking = {
        .count = count,
        .scoring = scoring,
        .base = sorted_entries(pairs->base, NULL, count),
        .head = sorted_entries(pairs->head, NULL, count),
        .differences = sorted_entries(pairs->head, pairs->base, count),
        .gaps = g_new(Entry, count),
        .worth = g_new(double, places),
        .scores = g_new(double, count),
    };
    for (size_t i = 0; i < places; i++)
        ranking.worth[i] = pairs->higher_is_better ? -sqrt((double)(places - i + 1)) : sqrt((double)(i + 1));
    return ranking;
}

static void ranking_clear(Ranking *ranking)
{
    g_free(ranking->base);
    g_free(ranking->head);
    g_free(ranking->differences);
    g_free(ranking->gaps);
    g_free(ranking->worth);
    g_free(ranking->scores);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ranking, ranking_clear)

/* Fills `gaps` from its end, taking the larger of the two outermost differences each time. Returns how many at its
 * start are zero. */
static size_t sort_gaps(Ranking *ranking, double shift)
{
    const Entry *low = ranking->differences, *high = low + ranking->count - 1;
    size_t zeros = 0;
    for (size_t i = ranking->count; i-- > 0;) {
        const Entry *larger = low == high || shift - low->value > high->value - shift ? low++ : high--;
        ranking->gaps[i] = (Entry){ larger->value - shift, larger->pair };
        zeros += larger->value == shift;
    }
    return zeros;
}

/* Scores are twice the ranks, so that those shared by ties are whole too. */
static void score_signed_ranks(Ranking *ranking, size_t zeros)
{
    const Entry *gaps = ranking->gaps;
    for (size_t first = 0, end = 0; first < ranking->count; first = end) {
        while (end < ranking->count && fabs(gaps[end].value) == fabs(gaps[first].value))
            end++;
        double size = first < zeros ? 0 : (double)(first + end + 1 - 2 * zeros);
        for (size_t i = first; i < end; i++)
            ranking->scores[gaps[i].pair] = copysign(size, gaps[i].value);
    }
}

/* Gives each pair the worth of its head's place among all values, less that of its base's. Ties share a place. */
static void score_places(Ranking *ranking, double shift)
{
    const Entry *base = ranking->base, *head = ranking->head;
    size_t count = ranking->count;
    memset(ranking->scores, 0, count * sizeof *ranking->scores);
    for (size_t b = 0, h = 0; b < count || h < count;) {
        bool from_base = h == count || (b < count && base[b].value < head[h].value - shift);
        double value = from_base ? base[b].value : head[h].value - shift;
        size_t b_end = b, h_end = h;
        while (b_end < count && base[b_end].value == value)
            b_end++;
        while (h_end < count && head[h_end].value - shift == value)
            h_end++;
        double worth = ranking->worth[b + h + b_end + h_end];
        for (; b < b_end; b++)
            ranking->scores[base[b].pair] -= worth;
        for (; h < h_end; h++)
            ranking->scores[head[h].pair] += worth;
    }
}

static void discount_wide_gaps(Ranking *ranking, size_t zeros)
{
    if (zeros == ranking->count)
        return;
    double usual = fabs(ranking->gaps[(zeros + ranking->count) / 2].value);
    for (size_t i = zeros; i < ranking->count; i++) {
        double width = ranking->gaps[i].value / (half_weight_gap * usual);
        ranking->scores[ranking->gaps[i].pair] /= 1 + width * width;
    }
}

/* Scores the pairs with `shift` taken off the head. Returns their sum in standard deviations of a sum with random
 * signs; it falls as the shift grows. */
static double score_pairs(Ranking *ranking, double shift)
{
    size_t zeros = sort_gaps(ranking, shift);
    if (ranking->scoring == SCORING_SIGNED_RANK) {
        score_signed_ranks(ranking, zeros);
    } else {
        score_places(ranking, shift);
        discount_wide_gaps(ranking, zeros);
    }
    double sum = 0, squares = 0;
    for (size_t i = 0; i < ranking->count; i++) {
        sum += ranking->scores[i];
        squares += ranking->scores[i] * ranking->scores[i];
    }
    return squares > 0 ? sum / sqrt(squares) : 0;
}

static double exact_p(Ranking *ranking)
{
    score_pairs(ranking, 0);
    double largest = 0;
    for (size_t i = 0; i < ranking->count; i++)
        largest = fmax(largest, fabs(ranking->scores[i]));
    double step = ranking->scoring == SCORING_SIGNED_RANK || largest == 0 ? 1 : largest / SCORE_STEPS;
    g_autofree int *whole = g_new(int, ranking->count);
    for (size_t i = 0; i < ranking->count; i++)
        whole[i] = (int)copysign(ceil(fabs(ranking->scores[i]) / step), ranking->scores[i]);
    return sign_flip_p(whole, ranking->count);
}

/* The shift between `low` and `high` at which the scores come to `target`, by bisection. Zero is tried first and
 * preferred, so that an interval is on the same side of it as the test, and ties give exactly no change. */
static double solve(Ranking *ranking, double target, double low, double high)
{
    for (int i = 0; i < HALVINGS && low < high; i++) {
        double middle = low < 0 && high > 0 ? 0 : low / 2 + high / 2;
        double excess = score_pairs(ranking, middle) - target;
        if (fabs(excess) < 1e-9)
            return middle;
        *(excess > 0 ? &low : &high) = middle;
    }
    return fabs(low) < fabs(high) ? low : high;
}

double ranks_least_p(size_t count)
{
    return pow(2, 1 - (double)count);
}

Estimate ranks_estimate(const Pairs *pairs, Scoring scoring)
{
    g_auto(Ranking) ranking = ranking_of(pairs, scoring);
    double least = ranking.differences[0].value, most = ranking.differences[pairs->count - 1].value;
    double critical = student_critical(INTERVAL_MISS_RATE, INFINITY);
    Estimate estimate = { .shift = solve(&ranking, 0, least, most), .p = exact_p(&ranking) };
    estimate.low = solve(&ranking, critical, least, estimate.shift);
    estimate.high = solve(&ranking, -critical, estimate.shift, most);
    estimate.uncertainty = (Uncertainty){ (estimate.high - estimate.low) / (2 * critical), (double)pairs->count - 1 };
    return estimate;
}
