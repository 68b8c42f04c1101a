#include "report/compare/memory.h"

#include <math.h>

#include "report/compare/evidence.h"

/* Allocators and collectors take memory in large steps. */
static const double least_growth = 0.2, least_growth_bytes = 4 << 20;

/* A harness runs a quicker benchmark more often, and either of them may keep something for each iteration. The counts
 * themselves are far noisier than the times that they follow from. */
static double growth_of_iterations(const SuiteMeasurements *suite)
{
    double most = 1;
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        const Samples *sides = measurement->sides;
        if (sides[SIDE_HEAD].iterations > sides[SIDE_BASE].iterations && measurement->first->role == ROLE_TIME)
            most = fmax(most, known_median(sides[SIDE_BASE].values) / known_median(sides[SIDE_HEAD].values));
    }
    return most;
}

double memory_growth_bytes(const SuiteMeasurements *suite)
{
    if (!suite->memory)
        return NAN;
    const GArray *base = suite->memory->sides[SIDE_BASE].values, *head = suite->memory->sides[SIDE_HEAD].values;
    g_autoptr(GArray) differences = g_array_copy((GArray *)head);
    for (unsigned i = 0; i < differences->len; i++)
        g_array_index(differences, double, i) -= doubles_of(base)[i];
    return known_median(differences);
}

bool memory_grew(const SuiteMeasurements *suite, double alpha, Finding *finding)
{
    bool assumes_normal = false;
    if (!(memory_growth_bytes(suite) >= least_growth_bytes))
        return false;
    *finding = finding_from_pairs(suite->memory, alpha, &assumes_normal);
    return finding_is_flagged(finding) &&
           finding->estimate.shift > log((1 + least_growth) * growth_of_iterations(suite));
}
