#include "report/compare/rounds.h"

#include "report/compare/evidence.h"
#include "report/stats/paired.h"

enum {
    LONE_ROUNDS = 7, /* when there is nothing to compare with: enough for a median and a spread */
    FIRST_LOOK = 8,
    LEAST_LOOK_GAP = 4,
};

/* A fresh coin for each round is what makes the rank tests exact. A run too short for them reverses every other round
 * instead, since a few coins often all fall alike, and the cost of going second would then pass for a change. */
SideIndex rounds_draw_first(Rounds *rounds, const SuiteMeasurements *suite, GRand *random)
{
    bool reverses = suite->max_rounds < PAIRED_FEWEST_EXACT && suite->details->rounds % 2 == 1;
    rounds->head_went_first = reverses ? !rounds->head_went_first : g_rand_boolean(random);
    return rounds->head_went_first ? SIDE_HEAD : SIDE_BASE;
}

/* The k-th look that could reach its share gets 1 / (k (k + 1)) of the early share; those add up to one. A look with
 * too few rounds for that gets nothing, and can only find that nothing changed. */
static double spend_alpha(Rounds *rounds, unsigned done, double alpha)
{
    double k = rounds->spent + 1, share = alpha * EARLY_LOOKS_SHARE / (k * (k + 1));
    if (!paired_is_exact(done, share))
        return 0;
    rounds->spent++;
    return share;
}

bool rounds_are_enough(Rounds *rounds, const SuiteMeasurements *suite, double alpha)
{
    unsigned done = suite->details->rounds, count = suite->measurements->len;
    if (suite_test_count(suite) == 0)
        return done >= LONE_ROUNDS;
    if (done < MAX(FIRST_LOOK, rounds->last_look + MAX(LEAST_LOOK_GAP, rounds->last_look / 4)))
        return false;

    rounds->last_look = done;
    double look_alpha = spend_alpha(rounds, done, alpha);
    for (unsigned i = 0; i < count; i++, rounds->blocker = (rounds->blocker + 1) % count) {
        const Measurement *measurement = suite->measurements->pdata[rounds->blocker];
        if (measurement_is_tested(measurement) && !pairs_are_settled(measurement, alpha, look_alpha))
            return false;
    }
    return true;
}
