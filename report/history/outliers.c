/* Noise makes values larger, in bursts, so a benchmark's level is the floor of its values: a change raises the floor,
 * and a burst only stands on it. The floor is the series' morphological opening. */
#include "report/history/outliers.h"

#include <glib.h>
#include <math.h>

#include "report/stats/summary.h"

/* In runs. A spell is a long burst that has ended, on a machine whose noise carries over. */
enum { LONGEST_BURST = 19, LONGEST_SPELL = 40 };

static const double LONGEST_SHARE = 0.2;        /* of the series, for either */
static const double BURSTS_LET_THROUGH = 0.005; /* expected in one series */
static const double PRIOR_CARRY_OVER = 0.25;    /* the chance that a burst goes on, before any was seen to end */
static const double TALL_TOLERANCES = 6;        /* a stretch that is this tall, and twice any blip, is no burst */
static const double MEMORY_MARGIN = 0.25;       /* over the root of the count; about 0.7 standard errors */
static const double SIDE_SIGMAS = 4;            /* a value this far from its neighbours shows the side of the noise */
static const double SIDE_MAJORITY = 1.5;        /* the low side needs so many times the high side's, plus one */

/* Under a coarse timer most moves are zero, and the rest go back and forth by one tick. A counter's do not go back
 * twice. */
static double scatter_of_ticks(const double *values, unsigned count)
{
    double tick = stats_tick(values, count), previous = 0;
    unsigned turns = 0;
    for (unsigned i = 1; i < count; i++) {
        double move = values[i] - values[i - 1];
        if (move == 0 || fabs(move) > 1.5 * tick)
            continue;
        turns += move * previous < 0;
        previous = move;
    }
    return turns >= 2 ? tick / 2 : 0;
}

/* Taking the nearer of the next two values passes over an outlier, so that one run in three may be one. */
double scatter_of(const double *values, unsigned count)
{
    const double median_move_in_sigmas = 0.55;
    if (count < 3)
        return 0;
    g_autofree double *moves = g_new(double, count - 2);
    for (unsigned i = 0; i + 2 < count; i++)
        moves[i] = fmin(fabs(values[i + 1] - values[i]), fabs(values[i + 2] - values[i]));
    return fmax(stats_median(moves, count - 2) / median_move_in_sigmas, scatter_of_ticks(values, count));
}

/* A value beside a step is not far from the median of a window that is centred on it. */
bool outliers_are_low(const double *values, unsigned count)
{
    enum { REACH = 3 };
    unsigned low = 0, high = 0;
    double far = fmax(SIDE_SIGMAS * scatter_of(values, count), SMALLEST_STEP);
    for (unsigned i = REACH; i + REACH < count; i++) {
        double offset = values[i] - stats_median(values + i - REACH, 2 * REACH + 1);
        low += offset < -far;
        high += offset > far;
    }
    return low > SIDE_MAJORITY * (high + 1);
}

/* An independent run is nearer to its neighbour than to an earlier run only half the time. */
static bool noise_carries_over(const double *values, unsigned count)
{
    enum { NEAREST_LAG = 3, FARTHEST_LAG = 6 };
    unsigned nearer = 0, compared = 0;
    for (unsigned i = FARTHEST_LAG; i < count; i++) {
        for (unsigned lag = NEAREST_LAG; lag <= FARTHEST_LAG; lag++) {
            double near = fabs(values[i] - values[i - 1]), far = fabs(values[i] - values[i - lag]);
            nearer += near < far;
            compared += near != far;
        }
    }
    return nearer > compared * (0.5 + MEMORY_MARGIN / sqrt(count));
}

/* For each value, the highest level that some `width` runs in a row around it all reach. With `open_ends`, the series
 * is taken to go on as it starts and ends. */
static double *floor_of(const double *values, unsigned count, unsigned width, bool open_ends)
{
    double *floors = g_new(double, count);
    for (unsigned i = 0; i < count; i++)
        floors[i] = -INFINITY;
    for (unsigned reach = open_ends ? 1 : width; reach < count + (open_ends ? width : 1); reach++) {
        unsigned start = reach - MIN(reach, width), end = MIN(reach, count);
        double least = INFINITY;
        for (unsigned i = start; i < end; i++)
            least = MIN(least, values[i]);
        for (unsigned i = start; i < end; i++)
            floors[i] = MAX(floors[i], least);
    }
    return floors;
}

/* How long a higher stretch must last so that it is unlikely to be one more of the bursts that stand on `floors`. Their
 * lengths are taken to be geometric. One at an end of the series may be a change, and does not count. */
static double width_against_bursts(const double *values, const double *floors, unsigned count, double tolerance)
{
    unsigned bursts = 0, runs = 0;
    for (unsigned i = 0, length = 0; i < count; i++) {
        if (values[i] - floors[i] > tolerance) {
            length++;
            continue;
        }
        if (length > 0 && length < i) {
            bursts++;
            runs += length;
        }
        length = 0;
    }
    double carry_over = (runs - bursts + PRIOR_CARRY_OVER) / (runs + 1);
    return bursts > 0 ? 1 + ceil(log(BURSTS_LET_THROUGH / bursts) / log(carry_over)) : 0;
}

/* A wider floor shows longer bursts, which may call for a wider floor again. */
static double *floor_under_bursts(const double *values, unsigned count, double tolerance)
{
    double widest = fmin(LONGEST_BURST, LONGEST_SHARE * count);
    for (unsigned width = SHORTEST_LEVEL;;) {
        g_autofree double *floors = floor_of(values, count, width, false);
        unsigned needed = (unsigned)fmin(width_against_bursts(values, floors, count, tolerance), widest);
        if (needed <= width)
            return g_steal_pointer(&floors);
        width = needed;
    }
}

static double *find_floor(const double *values, unsigned count, double tolerance)
{
    g_autofree double *under_blips = floor_of(values, count, SHORTEST_LEVEL, false);
    g_autofree double *under_bursts = floor_under_bursts(values, count, tolerance);
    unsigned spell = noise_carries_over(values, count) ? (unsigned)fmin(LONGEST_SPELL, LONGEST_SHARE * count) : 1;
    double *floors = floor_of(under_bursts, count, spell, true);

    /* What stands far taller than any noise, or in a series without blips, needs no more runs than usual. */
    double blip = 0;
    for (unsigned i = 0; i < count; i++)
        blip = fmax(blip, values[i] - under_blips[i]);
    double tall = blip > tolerance ? fmax(2 * blip, TALL_TOLERANCES * tolerance) : tolerance;
    for (unsigned i = 0; i < count; i++)
        if (under_blips[i] - floors[i] > tall)
            floors[i] = under_blips[i];
    return floors;
}

/* A run or two that are far below their neighbours are no level either. */
static void remove_dips(Undisturbed *kept, const double *values, double tolerance)
{
    if (kept->count < SHORTEST_LEVEL)
        return;
    g_autofree double *negated = g_new(double, kept->count);
    for (unsigned i = 0; i < kept->count; i++)
        negated[i] = -values[kept->places[i]];
    g_autofree double *floors = floor_of(negated, kept->count, SHORTEST_LEVEL, false);
    unsigned left = 0;
    for (unsigned i = 0; i < kept->count; i++)
        if (negated[i] - floors[i] <= tolerance)
            kept->places[left++] = kept->places[i];
    kept->count = left;
}

Undisturbed outliers_remove(const double *values, unsigned count, double tolerance)
{
    g_autofree double *floors = find_floor(values, count, tolerance);
    Undisturbed kept = { .places = g_new(unsigned, count) };
    double squares = 0;
    for (unsigned i = 0; i < count; i++) {
        double excess = values[i] - floors[i];
        if (excess <= tolerance)
            kept.places[kept.count++] = i;
        else
            squares += pow(fmin(excess, G_LN2), 2); /* so that one wild run cannot hide every change */
    }
    remove_dips(&kept, values, tolerance);
    kept.disturbance = sqrt(squares / count);
    return kept;
}
