/* Turns the runs so that disturbances raise them, sets the disturbed ones aside, fits pieces to the rest, and turns
 * those back. */
#include "report/history/levels.h"

#include <math.h>

#include "report/history/cuts.h"
#include "report/history/pieces.h"
#include "report/stats/summary.h"

enum { NEAR_RUNS = 8, LONGEST_TAIL = 20, TAIL_REFERENCE_RUNS = 30, RUNS_FOR_OWN_NOISE = 10 };

/* A run is disturbed when it is above the floor by both of these. */
static const double OUTLIER_SIGMAS = 5;
static const double OUTLIER_LAUNCH_SPREADS = 3;

enum { TAIL_SIGMAS = 3 };

/* Changes are judged as ratios, on a logarithmic scale. A series that touches zero has none, and is measured in shares
 * of its largest value. */
typedef struct {
    double largest; /* 0: logarithmic */
    double sign;
} Scale;

static Scale scale_for(const Runs *runs)
{
    double least = INFINITY, largest = DBL_MIN;
    for (unsigned i = 0; i < runs->count; i++) {
        least = fmin(least, runs->values[i]);
        largest = fmax(largest, fabs(runs->values[i]));
    }
    return (Scale){ least > 0 ? 0 : largest, runs->higher_is_better ? -1 : 1 };
}

static double scaled(Scale scale, double value)
{
    return scale.sign * (scale.largest > 0 ? value / scale.largest : log(value));
}

static double unscaled(Scale scale, double value)
{
    double result = scale.largest > 0 ? scale.sign * value * scale.largest : exp(scale.sign * value);
    return CLAMP(result, scale.largest > 0 ? -DBL_MAX : DBL_MIN, DBL_MAX);
}

static double typical_spread(const Runs *runs, Scale scale)
{
    g_autofree double *shares = g_new(double, runs->count);
    for (unsigned i = 0; i < runs->count; i++)
        shares[i] = log1p(fmin(runs->spreads[i] / (scale.largest > 0 ? scale.largest : runs->values[i]), 1));
    return stats_median(shares, runs->count);
}

typedef struct {
    const Runs *runs;
    Scale scale;
    const double *values; /* of all runs, scaled */
    Sequence kept;        /* the undisturbed ones */
    double noise;         /* of those, about their pieces */
} Analysis;

/* A flat level is a median of the runs' own values, so that a count stays a whole number. */
static Level level_of(const Analysis *analysis, const Piece *piece)
{
    const Line *line = &piece->line;
    unsigned length = line_length(line);
    double noise = length >= RUNS_FOR_OWN_NOISE ? sqrt(line->squares / (length - 1)) : analysis->noise;
    Level level = {
        .start = line->start > 0 ? analysis->kept.runs.places[line->start] : 0,
        .first = unscaled(analysis->scale, line->first),
        .last = unscaled(analysis->scale, line->last),
        .is_step = piece->is_step,
        .noise = analysis->scale.largest > 0 ? noise * analysis->scale.largest : noise,
        .is_logarithmic = analysis->scale.largest == 0,
    };
    if (line_is_flat(line)) {
        g_autofree double *own = g_new(double, length);
        for (unsigned i = 0; i < length; i++)
            own[i] = analysis->runs->values[analysis->kept.runs.places[line->start + i]];
        level.first = level.last = stats_median(own, length);
    }
    return level;
}

/* Among all runs, since disturbed ones may lie where the step is. It stays in the near half of each piece. */
static void place_step(const Analysis *analysis, const Line *before, const Line *after, Level *level)
{
    const unsigned *places = analysis->kept.runs.places;
    unsigned from = places[after->start - CLAMP(line_length(before) / 2, 1, NEAR_RUNS)];
    unsigned to = places[after->start + CLAMP(line_length(after) / 2, 1, NEAR_RUNS) - 1] + 1;
    Place place = cuts_place(analysis->values, from, to, before->last, after->first, analysis->noise);
    level->start = place.best;
    level->earliest_start = place.earliest;
    level->latest_start = place.latest;
}

/* Where there is no step, a drift starts from the level before it, and ends at the one after it. */
static void connect(Level *before, Level *after)
{
    if (after->first != after->last)
        after->first = before->last;
    else
        before->last = after->first;
}

static void add_levels(GArray *levels, Analysis *analysis)
{
    g_autoptr(GArray) pieces = pieces_find(&analysis->kept, &analysis->noise);
    g_array_set_size(levels, pieces->len);
    for (unsigned i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        Level *level = &g_array_index(levels, Level, i);
        *level = level_of(analysis, piece);
        level->end = analysis->runs->count;
        if (i == 0)
            continue;
        if (level->is_step)
            place_step(analysis, &piece[-1].line, &piece->line, level);
        else
            connect(level - 1, level);
        level[-1].end = level->start;
    }
}

/* The longest stretch at the end that lies wholly to one side of the runs before it, and far from them. */
static Tail find_tail(const Analysis *analysis, const GArray *levels)
{
    const Level *level = &g_array_index(levels, Level, levels->len - 1);
    unsigned count = MIN(level->end - level->start, LONGEST_TAIL + TAIL_REFERENCE_RUNS), start = level->end - count;
    double offsets[LONGEST_TAIL + TAIL_REFERENCE_RUNS];
    for (unsigned i = 0; i < count; i++)
        offsets[i] = analysis->values[start + i] - scaled(analysis->scale, levels_band(levels, start + i).value);
    double least = fmax(analysis->kept.launch_spread, SMALLEST_STEP / TAIL_SIGMAS);

    for (unsigned length = MIN(count - MIN(count, SHORTEST_LEVEL), LONGEST_TAIL); length > 0; length--) {
        unsigned others = count - length;
        double noise = fmax(least, others >= RUNS_FOR_OWN_NOISE ? analysis->noise : scatter_of(offsets, count));
        double usual = stats_median(offsets, others), shift = stats_median(offsets + others, length) - usual;
        unsigned apart = 0;
        while (apart < length && (offsets[others + apart] - usual) / shift > 0.5)
            apart++;
        if (fabs(shift) <= TAIL_SIGMAS * noise || apart < length)
            continue;
        const double *values = analysis->runs->values + start;
        return (Tail){ length, level->first == level->last ? stats_median(values, others) : level->last,
                       stats_median(values + others, length) };
    }
    return (Tail){ 0 };
}

GArray *levels_find(const Runs *runs, Tail *tail)
{
    GArray *levels = g_array_new(false, false, sizeof(Level));
    *tail = (Tail){ 0 };
    if (runs->count < FEWEST_RUNS)
        return levels;
    Scale scale = scale_for(runs);
    g_autofree double *values = g_new(double, runs->count);
    for (unsigned i = 0; i < runs->count; i++)
        values[i] = scaled(scale, runs->values[i]);
    /* Usually the worse runs are the disturbed ones. On a machine that is seldom idle, the lucky ones are. */
    if (outliers_are_low(values, runs->count)) {
        scale.sign = -scale.sign;
        for (unsigned i = 0; i < runs->count; i++)
            values[i] = -values[i];
    }

    double spread = typical_spread(runs, scale);
    double tolerance = fmax(OUTLIER_SIGMAS * scatter_of(values, runs->count), OUTLIER_LAUNCH_SPREADS * spread);
    Undisturbed undisturbed = outliers_remove(values, runs->count, fmax(tolerance, SMALLEST_STEP));
    g_autofree unsigned *places = undisturbed.places;
    g_autofree double *kept = g_new(double, undisturbed.count);
    for (unsigned i = 0; i < undisturbed.count; i++)
        kept[i] = values[places[i]];

    Analysis analysis = { runs, scale, values, .kept = { undisturbed, kept, spread } };
    add_levels(levels, &analysis);
    *tail = find_tail(&analysis, levels);
    return levels;
}

Band levels_band(const GArray *levels, unsigned run)
{
    const Level *level = &g_array_index(levels, Level, 0);
    while (run >= level->end)
        level++;
    double way = (double)(run - level->start) / MAX(level->end - 1 - level->start, 1), value = level->first;
    if (level->first != level->last)
        value = level->is_logarithmic ? exp((1 - way) * log(level->first) + way * log(level->last))
                                      : (1 - way) * level->first + way * level->last;
    value = CLAMP(value, MIN(level->first, level->last), MAX(level->first, level->last));
    double low = level->is_logarithmic ? value * exp(-2 * level->noise) : value - 2 * level->noise;
    double high = level->is_logarithmic ? value * exp(2 * level->noise) : value + 2 * level->noise;
    return (Band){ value, fmax(low, -DBL_MAX), fmin(high, DBL_MAX) };
}

double band_noise(Band band)
{
    return band.value != 0 ? (band.high / 2 - band.low / 2) / fabs(band.value) : NAN;
}

bool band_has_outlier(Band band, double value)
{
    double reach = value > band.value ? band.high - band.value : band.value - band.low;
    return fabs(value - band.value) > fmax(2 * reach, SMALLEST_STEP * fabs(band.value));
}
