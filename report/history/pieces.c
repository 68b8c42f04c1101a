/* Starts from too many pieces, and joins neighbours until all that is left stands out from the noise. What is joined
 * becomes noise in the next pass, so slow swings raise the bar for each other. The constants were chosen on recorded
 * noise; docs/history.md gives the rates. */
#include "report/history/pieces.h"

#include <math.h>

#include "report/history/cuts.h"

enum { SHORTEST_DRIFT = 8, MOST_PASSES = 6 };

/* What a change must exceed. */
static const double STANDARD_ERRORS = 4.3;
static const double STEP_SWINGS = 2.8;
static const double DRIFT_SWINGS = 7;
static const double STEP_SPELLS = 4;

/* Disturbances come in spells of about this many runs, where neighbouring runs are this much correlated beyond chance.
 */
static const double SPELL_RUNS = 10;
static const double SPELL_CORRELATION = 0.1;

/* The swing is at least these: what few runs can hide, over the root of their count, and the spread of launches. Both
 * are guesses, which must not hide a large step. */
static const double HIDDEN_SWING = 1.5;
static const double LAUNCH_SWING = 1.2;
static const double MOST_UNSEEN_SWING = 0.025;

/* A step needs more when it is undone later, when it lies beside a drift, or when its higher side is much the
 * shorter. It needs less when it happens at once, by more than so many usual moves. */
static const double RETURN_FACTOR = 1.7;
static const double BESIDE_DRIFT_FACTOR = 2.5;
static const double SHORT_LEVEL_FACTOR = 5;
static const double SUDDEN_MOVES = 5;

/* Of a step, at least this much happens within the runs next to it. */
static const double SHARE_AT_A_STEP = 0.4;

/* In variances, where what carries over counts so many times more. */
static const double COST_OF_A_PIECE = 14;
static const double COST_OF_A_SLOPE = 16;
static const double WEIGHT_OF_SWING = 4;

/* Standard deviations. */
typedef struct {
    double total; /* about the pieces */
    double quick; /* the part that is new in each run */
    double swing; /* the part that may carry over for any number of runs, so that none of them averages it out */
    double spell; /* how far the disturbances may carry the level for a while */
    double cost;  /* the squared error that counts as 1 */
} Noise;

typedef struct {
    const Sequence *sequence;
    const Sums *sums;
    GArray *pieces;
    Noise noise;
} Fit;

static Piece *piece_at(const Fit *fit, unsigned index)
{
    return &g_array_index(fit->pieces, Piece, index);
}

static Noise noise_of(const Sequence *sequence, double total, double quick)
{
    double carried = fmax(total * total - quick * quick, 0);
    double unseen =
        fmin(fmax(total * HIDDEN_SWING / sqrt(sequence->runs.count), LAUNCH_SWING * sequence->launch_spread),
             MOST_UNSEEN_SWING);
    double correlation = carried > 0 ? carried / (total * total) - 1 / sqrt(sequence->runs.count) : 0;
    return (Noise){ total, quick, fmax(sqrt(carried), unseen),
                    sequence->runs.disturbance * CLAMP(correlation / SPELL_CORRELATION, 0, 1),
                    pow(fmax(total, SMALLEST_STEP / 3), 2) + WEIGHT_OF_SWING * carried };
}

static Noise measure_noise(const Fit *fit)
{
    const double *values = fit->sequence->values;
    double squares = 0, moves = 0, freedom = MAX(fit->sequence->runs.count - fit->pieces->len, 1);
    for (unsigned i = 0; i < fit->pieces->len; i++) {
        const Line *line = &piece_at(fit, i)->line;
        double slope = (line->last - line->first) / MAX(line_length(line) - 1, 1);
        squares += line->squares;
        for (unsigned j = line->start + 1; j < line->end; j++)
            moves += pow(values[j] - values[j - 1] - slope, 2);
    }
    return noise_of(fit->sequence, sqrt(squares / freedom), sqrt(moves / 2 / freedom));
}

static bool is_drift(const Fit *fit, const Line *line)
{
    double by_chance = STANDARD_ERRORS * fit->noise.total * sqrt(12.0 / line_length(line));
    return fabs(line->last - line->first) >= fmax(2 * SMALLEST_STEP, hypot(by_chance, DRIFT_SWINGS * fit->noise.swing));
}

static Line cheapest_line(const Fit *fit, unsigned start, unsigned end, double *cost)
{
    Line flat = line_flat(fit->sums, start, end);
    Line sloped = end - start >= SHORTEST_DRIFT ? line_sloped(fit->sums, start, end) : flat;
    bool slopes = (flat.squares - sloped.squares) / fit->noise.cost > COST_OF_A_SLOPE && is_drift(fit, &sloped);
    *cost = COST_OF_A_PIECE +
            (slopes ? COST_OF_A_SLOPE + sloped.squares / fit->noise.cost : flat.squares / fit->noise.cost);
    return slopes ? sloped : flat;
}

/* The cheapest account of the sequence in lines that start and end at `cuts`, by dynamic programming. */
static void choose_lines(Fit *fit, const GArray *cuts)
{
    struct Account {
        double cost;
        Line last;
        unsigned previous;
    };
    g_autofree struct Account *best = g_new0(struct Account, cuts->len);
    for (unsigned end = 1; end < cuts->len; end++) {
        for (unsigned start = 0; start < end; start++) {
            double cost = 0;
            Line line =
                cheapest_line(fit, g_array_index(cuts, unsigned, start), g_array_index(cuts, unsigned, end), &cost);
            if (start == 0 || best[start].cost + cost < best[end].cost)
                best[end] = (struct Account){ best[start].cost + cost, line, start };
        }
    }
    g_array_set_size(fit->pieces, 0);
    for (unsigned end = cuts->len - 1; end > 0; end = best[end].previous)
        g_array_prepend_vals(fit->pieces, &(Piece){ .line = best[end].last }, 1);
}

/* The end of a sloped line has four times the variance of its middle. */
static double variance_of_end(const Line *line)
{
    return (line_is_flat(line) ? 1.0 : 4.0) / line_length(line);
}

/* The size that a step into the piece at `index` needs. */
static double step_needed(const Fit *fit, unsigned index)
{
    const Line *a = &piece_at(fit, index - 1)->line, *b = &piece_at(fit, index)->line;
    double step = b->first - a->last;
    const Line *high = step > 0 ? b : a, *low = step > 0 ? a : b;
    double noise = fmax(fit->noise.total, sqrt((a->squares + b->squares) / (line_length(a) + line_length(b))));
    double by_chance = STANDARD_ERRORS * noise * sqrt(variance_of_end(a) + variance_of_end(b));
    double by_spell = STEP_SPELLS * fit->noise.spell * fmin(1, SPELL_RUNS / line_length(high));
    double by_swing = fmax(STEP_SWINGS * fit->noise.swing, by_spell);
    if (index + 1 < fit->pieces->len && step * (b->last - piece_at(fit, index + 1)->line.first) > 0)
        by_swing *= RETURN_FACTOR;

    double shortness = 1.0 / line_length(high) - 2.0 / line_length(low);
    double needed = hypot(by_chance, by_swing) * (1 + SHORT_LEVEL_FACTOR * fmax(shortness, 0));
    if (!line_is_flat(a) || !line_is_flat(b))
        needed *= BESIDE_DRIFT_FACTOR;
    double jump = copysign(1, step) * (fit->sequence->values[b->start] - fit->sequence->values[b->start - 1]);
    if (jump > SUDDEN_MOVES * G_SQRT2 * fit->noise.quick)
        needed = fmin(needed, fmax(jump / 2, by_spell));
    return fmax(needed, SMALLEST_STEP);
}

/* The index of the piece that is least worth keeping apart from the one before it; 0 when all are. Sets Piece.is_step.
 */
static unsigned find_weakest(const Fit *fit)
{
    unsigned weakest = 0;
    double least = 1;
    for (unsigned i = 1; i < fit->pieces->len; i++) {
        const Line *a = &piece_at(fit, i - 1)->line, *b = &piece_at(fit, i)->line;
        double step = fabs(b->first - a->last);
        /* One that is too short goes first, to the nearer of its neighbours. */
        bool is_short = MIN(line_length(a), line_length(b)) < SHORTEST_LEVEL;
        double strength = is_short ? -1 / (1 + step) : step / step_needed(fit, i);
        piece_at(fit, i)->is_step = strength >= 1;
        if (strength < least && (is_short || (line_is_flat(a) && line_is_flat(b)))) {
            least = strength;
            weakest = i;
        }
    }
    return weakest;
}

static void join_weak_steps(Fit *fit)
{
    for (unsigned index; (index = find_weakest(fit));) {
        Line *a = &piece_at(fit, index - 1)->line, *b = &piece_at(fit, index)->line;
        *a = (line_is_flat(a) && line_is_flat(b) ? line_flat : line_sloped)(fit->sums, a->start, b->end);
        g_array_remove_index(fit->pieces, index);
    }
}

/* A difference that one line explains as well, or of which little happens at the step itself, is no commit's doing. */
static bool is_gradual(const Fit *fit, const Piece *piece, const Line *both)
{
    const Line *a = &piece[-1].line, *b = &piece->line;
    double step = b->first - a->last;
    double nearby = line_flat(fit->sums, b->start, b->start + SHORTEST_LEVEL).first -
                    line_flat(fit->sums, a->end - SHORTEST_LEVEL, a->end).first;
    return both->squares - a->squares - b->squares < fit->noise.cost ||
           (piece->is_step && nearby / step < SHARE_AT_A_STEP && step * (both->last - both->first) > 0);
}

static void join_gradual_steps(Fit *fit)
{
    for (unsigned i = 1; i < fit->pieces->len;) {
        Piece *piece = piece_at(fit, i);
        Line both = line_sloped(fit->sums, piece[-1].line.start, piece->line.end);
        if (line_length(&both) < SHORTEST_DRIFT || !is_gradual(fit, piece, &both)) {
            i++;
            continue;
        }
        piece[-1].line = both;
        g_array_remove_index(fit->pieces, i);
        i = MAX(i - 1, 1);
    }
}

GArray *pieces_find(const Sequence *sequence, double *noise)
{
    unsigned count = sequence->runs.count;
    g_autoptr(Sums) sums = sums_new(sequence->runs.places, sequence->values, count);
    double scatter = fmax(scatter_of(sequence->values, count), SMALLEST_STEP / 10);
    g_autoptr(GArray) cuts = cuts_propose(sequence->values, count, scatter);
    g_array_append_val(cuts, count);

    Fit fit = { sequence, sums, g_array_new(false, false, sizeof(Piece)), noise_of(sequence, scatter, scatter) };
    *noise = NAN;
    for (unsigned pass = 0; pass < MOST_PASSES && *noise != fit.noise.total; pass++) {
        *noise = fit.noise.total;
        choose_lines(&fit, cuts);
        join_weak_steps(&fit);
        join_gradual_steps(&fit);
        join_weak_steps(&fit);
        fit.noise = measure_noise(&fit);
    }
    *noise = fit.noise.total;
    return fit.pieces;
}
