/* Measuring the plain way, behind a first pass that took a shortcut: the harness's mean wall time, one side after the
 * other, on all CPUs, in launches that are long enough for collectors and flushes. */
#pragma once

#include "bot/run/run.h"

/* Adds the plain means to each suite of run->all, for judging and for the store. */
void plain_pass(Run *run);
