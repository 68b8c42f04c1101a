/* Keeping a pull request from choosing how it is judged. */
#pragma once

#include "bot/config/config.h"

/* Gives `head` every key that bears on a verdict from `target`, which is then only good for freeing. Adds sentences on
 * what differed, and on suites that the head drops, to `warnings`. */
void config_adopt_trusted(Config *head, Config *target, GPtrArray *warnings);
