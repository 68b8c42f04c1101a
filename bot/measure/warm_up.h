/* A suite's first launches, which show its benchmarks, the files that it uses, and whether its method suits it. */
#pragma once

#include "bot/measure/suite_run.h"

/* The launches are not counted. But when one round takes half of `share_s`, the suite's share of the time, it is,
 * rather than double the time of a slow suite, unless being watched slowed it. With `warmup: 0` the first is counted,
 * unless it differs from the others in more than being watched. */
void warm_up(SuiteRun *run, double share_s);
