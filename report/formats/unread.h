/* Output that looks like results, and that the text's reader left out. */
#pragma once

#include "report/formats/source.h"

/* For when `reader` has read `source` without a failure. Adds warnings to its results, and marks them as partial. */
void unread_warn(Source *source, const Reader *reader);
