/* One Gungraun benchmark's figures, which its console output and its JSON both come to. */
#pragma once

#include "report/formats/source.h"

typedef GArray GungraunFigures;

GungraunFigures *gungraun_figures_new(void);

/* `tool` and `label` are as either layout spells them: "CALLGRIND" and "L1 Hits", or "Callgrind" and "L1hits". `unit`
 * may be NULL. False, adding nothing, when that figure is there already. */
bool gungraun_figures_add(GungraunFigures *figures, const char *tool, const char *label, const char *unit,
                          double value);

/* Adds the benchmark, which is skipped if it is ok and has no figures. `id` may be NULL or empty. `reading` gives its
 * status, reason and instance. */
void gungraun_add_benchmark(Source *source, Reading reading, const char *path, const char *id,
                            const GungraunFigures *figures);
