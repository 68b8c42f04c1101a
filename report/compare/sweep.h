/* Where in a parameter sweep the changes lie. Only slices that hold flagged rows are named, so this raises no alarm of
 * its own. */
#pragma once

#include "report/model/report.h"

/* Sets the group's slices and findings from its compared rows. Slices are by parameter and then in natural order. A
 * parameter that has one value, very many, or only one row for each gets none, since they would say nothing new. */
void sweep_analyse(Group *group);
