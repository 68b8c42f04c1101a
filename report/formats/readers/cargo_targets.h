/* The lines with which Cargo announces, on standard error, each program that it runs. */
#pragma once

#include "report/formats/source.h"

/* The name of the target that `line` announces, or NULL. `program` then gets what tells apart targets of one name. */
char *cargo_target_of(const char *line, char **program);

/* For when `source` has been read. Warns of each target that printed times, and gave no result. */
void cargo_warn_of_unread_targets(Source *source);
