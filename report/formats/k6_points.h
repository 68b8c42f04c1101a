/* k6's --out json: one JSON document for each value that it took. */
#pragma once

#include "report/formats/documents.h"

/* What --summary-export would have written for them. */
cJSON *k6_points_summarise(Source *source);
