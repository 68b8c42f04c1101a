/* Starts from too many segments, and joins the least different neighbours until every step that is left is one that
 * noise would not make. Noise on shared machines has outliers and slow swings, and each gets a test of its own. */
#include "report/history/levels.h"

#include <math.h>
#include <stdbool.h>

#include "report/history/cuts.h"
#include "report/history/segment.h"
#include "report/stats/summary.h"

enum { SHORTEST_LEVEL = 3 };

static const double SMALLEST_STEP = 0.005;   /* as a share of the value */
static const double SMALLEST_SCATTER = 5e-4; /* likewise; stands in where there is no noise at all */
static const double STANDARD_ERRORS = 4.5;
static const double ODDS_AGAINST_OUTLIERS = 1000;
static const double SWINGING_MEMORY = 0.08; /* this much autocorrelation beyond chance counts as fully swinging */
static const double SWING_SIGMAS = 2.2;     /* how far a swing may carry the level for good */
static const double CERTAIN_SIGMAS = 12;    /* how far one may carry it for a while */

typedef struct {
    Sequence sequence;
    GArray *segments;
    double scatter;
    double memory, deviation; /* within the segments, over the whole sequence */
} Fit;

static Segment *segment_at(const Fit *fit, unsigned index)
{
    return &g_array_index(fit->segments, Segment, index);
}

static void update_noise(Fit *fit)
{
    double memory = 0, squares = 0;
    for (unsigned i = 0; i < fit->segments->len; i++) {
        memory += segment_at(fit, i)->memory * segment_length(segment_at(fit, i));
        squares += segment_at(fit, i)->squares;
    }
    fit->memory = CLAMP(memory / fit->sequence.count, 0, 0.9);
    fit->deviation = sqrt(squares / fit->sequence.count);
}

/* From 0 for independent runs to 1. The standard error of the memory is one over the root of the count. */
static double swing_of(const Fit *fit)
{
    double swing = (fit->memory - 1.5 / sqrt(fit->sequence.count)) / SWINGING_MEMORY;
    return CLAMP(swing, 0, 1);
}

static double divergence_term(double seen, double expected)
{
    return seen > 0 ? seen * log(seen / expected) : 0;
}

/* A strength, here and below, is the evidence as a share of what is needed. This one is against the shorter segment
 * being a run of such outliers as the longer one has too, by Chernoff's bound. */
static double strength_against_outliers(const Fit *fit, const Segment *a, const Segment *b)
{
    const Segment *shorter = segment_length(a) < segment_length(b) ? a : b, *longer = shorter == a ? b : a;
    double middle = (a->level + b->level) / 2, direction = shorter->level - longer->level;
    double seen = segment_share_beyond(&fit->sequence, shorter, middle, direction);
    /* Having seen no outlier makes them rare, not impossible. */
    double usual = segment_share_beyond(&fit->sequence, longer, middle, direction) + 0.05 / segment_length(longer);
    if (seen <= usual)
        return 0;
    double independent_runs = segment_length(shorter) * (1 - fit->memory) / (1 + fit->memory);
    double divergence = divergence_term(seen, usual) + divergence_term(1 - seen, 1 - usual);
    return independent_runs * divergence / log(fit->sequence.count * ODDS_AGAINST_OUTLIERS);
}

static double step_strength(const Fit *fit, const Segment *a, const Segment *b)
{
    double a_runs = segment_length(a), b_runs = segment_length(b), step = fabs(b->level - a->level);
    double noise = sqrt((a_runs * a->noise * a->noise + b_runs * b->noise * b->noise) / (a_runs + b_runs));
    double deviation = sqrt((a->squares + b->squares) / (a_runs + b_runs));
    double by_chance = STANDARD_ERRORS * fmax(noise, fit->scatter) * sqrt(1 / a_runs + 1 / b_runs);
    double by_swing = SWING_SIGMAS * deviation * swing_of(fit);
    double strength = step / fmax(SMALLEST_STEP, fmax(by_chance, by_swing));
    if (strength < 1 || step > CERTAIN_SIGMAS * deviation)
        return strength;
    return fmin(strength, strength_against_outliers(fit, a, b));
}

/* A step is known by the index of the segment after it; 0 is none. */
static unsigned step_to_nearer_neighbour(const Fit *fit, unsigned index)
{
    if (index == 0 || index + 1 == fit->segments->len)
        return MAX(index, 1);
    const Segment *segment = segment_at(fit, index);
    return fabs(segment->level - segment[-1].level) < fabs(segment->level - segment[1].level) ? index : index + 1;
}

static unsigned find_blip(const Fit *fit)
{
    for (unsigned i = 0; i < fit->segments->len; i++)
        if (segment_length(segment_at(fit, i)) < SHORTEST_LEVEL)
            return step_to_nearer_neighbour(fit, i);
    return 0;
}

static unsigned find_weak_step(const Fit *fit)
{
    unsigned weakest = 0;
    double least = 1;
    for (unsigned i = 1; i < fit->segments->len; i++) {
        double strength = step_strength(fit, segment_at(fit, i - 1), segment_at(fit, i));
        if (strength < least) {
            least = strength;
            weakest = i;
        }
    }
    return weakest;
}

/* Where the noise swings, a level that is left again the way it came is more likely a busy spell than two changes. */
static unsigned find_busy_spell(const Fit *fit)
{
    unsigned step = 0;
    double lowest = CERTAIN_SIGMAS * fit->deviation * swing_of(fit);
    for (unsigned i = 1; i + 1 < fit->segments->len; i++) {
        const Segment *segment = segment_at(fit, i);
        double rise = segment->level - segment[-1].level, fall = segment->level - segment[1].level;
        double height = fmin(fabs(rise), fabs(fall));
        if (rise * fall > 0 && height < lowest) {
            lowest = height;
            step = step_to_nearer_neighbour(fit, i);
        }
    }
    return step;
}

static void remove_doubtful_steps(Fit *fit)
{
    while (fit->segments->len > 1) {
        update_noise(fit);
        unsigned step = find_blip(fit);
        step = step ? step : find_weak_step(fit);
        step = step ? step : find_busy_spell(fit);
        if (!step)
            return;
        *segment_at(fit, step - 1) = segment_join(&fit->sequence, segment_at(fit, step - 1), segment_at(fit, step));
        g_array_remove_index(fit->segments, step);
    }
}

static void place_steps(Fit *fit)
{
    for (unsigned i = 1; i < fit->segments->len; i++) {
        Segment *before = segment_at(fit, i - 1), *after = segment_at(fit, i);
        unsigned place = cuts_place(fit->sequence.values, before->start, after->end, before->level, after->level);
        if (place != after->start) {
            *before = segment_measure(&fit->sequence, before->start, place);
            *after = segment_measure(&fit->sequence, place, after->end);
        }
    }
}

static GArray *find_segments(Sequence sequence)
{
    Fit fit = {
        .sequence = sequence,
        .segments = g_array_new(false, false, sizeof(Segment)),
        .scatter = fmax(sequence_scatter(&sequence), SMALLEST_SCATTER),
    };
    g_autoptr(GArray) cuts = cuts_propose(sequence.values, sequence.count, fit.scatter);
    g_array_append_val(cuts, sequence.count);
    for (unsigned i = 1; i < cuts->len; i++) {
        Segment segment =
            segment_measure(&sequence, g_array_index(cuts, unsigned, i - 1), g_array_index(cuts, unsigned, i));
        g_array_append_val(fit.segments, segment);
    }
    remove_doubtful_steps(&fit);
    place_steps(&fit);
    remove_doubtful_steps(&fit);
    return fit.segments;
}

/* Steps are judged as ratios, on a logarithmic scale. A series that touches zero has none, and is measured in shares of
 * its largest value: that is returned, and otherwise 0. */
static double linear_unit(const double *values, unsigned count)
{
    double least = INFINITY, largest = DBL_MIN;
    for (unsigned i = 0; i < count; i++) {
        least = fmin(least, values[i]);
        largest = fmax(largest, fabs(values[i]));
    }
    return least > 0 ? 0 : largest;
}

static double unscale(double scaled, double unit)
{
    return unit > 0 ? scaled * unit : exp(scaled);
}

GArray *levels_find(const double *values, unsigned count)
{
    GArray *levels = g_array_new(false, false, sizeof(Level));
    if (count == 0)
        return levels;
    double unit = linear_unit(values, count);
    g_autofree double *scaled = g_new(double, count);
    g_autofree double *sorted = g_new(double, count);
    for (unsigned i = 0; i < count; i++)
        scaled[i] = unit > 0 ? values[i] / unit : log(values[i]);

    g_autoptr(GArray) segments = find_segments((Sequence){ scaled, sorted, count });
    for (unsigned i = 0; i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);
        Level level = {
            .start = segment->start,
            .end = segment->end,
            .value = stats_median(values + segment->start, segment_length(segment)),
            .low = unscale(segment->level - 2 * segment->noise, unit),
            .high = unscale(segment->level + 2 * segment->noise, unit),
        };
        g_array_append_val(levels, level);
    }
    return levels;
}
