#include "report/compare/sensitivity.h"

#include <math.h>

#include "report/compare/measurements.h"
#include "report/stats/distributions.h"
#include "report/stats/estimate.h"

double row_pair_noise(const Row *row)
{
    double rounds = MIN(known_count(row->base.values), known_count(row->head.values));
    if (rounds < 2)
        return NAN;
    return (log1p(row->high) - log1p(row->low)) / 2 / student_critical(INTERVAL_MISS_RATE, rounds - 1) * sqrt(rounds);
}

double change_detectable_in(unsigned rounds, double pair_noise, double alpha)
{
    return expm1(uncertainty_detectable((Uncertainty){ pair_noise / sqrt(rounds), rounds - 1 }, alpha));
}

unsigned rounds_to_detect(double change, double pair_noise, double alpha, unsigned most_rounds)
{
    for (unsigned rounds = 2; rounds <= most_rounds; rounds++)
        if (change_detectable_in(rounds, pair_noise, alpha) <= change)
            return rounds;
    return 0;
}
