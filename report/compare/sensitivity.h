/* What a paired row says about runs of other lengths. Changes and noise are shares: 0.02 is 2%. */
#pragma once

#include "report/model/report.h"

/* The noise of one round's ratio, as its test felt it: the standard deviation that normal noise would need to give an
 * interval as wide. Zero for a noise-free metric, and NAN for a row with no interval. */
double row_pair_noise(const Row *row);

/* The change that `rounds` rounds, at least two, would flag four times in five if there were no threshold. */
double change_detectable_in(unsigned rounds, double pair_noise, double alpha);

/* The fewest rounds that would so flag `change`; zero when `most_rounds` would not. */
unsigned rounds_to_detect(double change, double pair_noise, double alpha, unsigned most_rounds);
