/* What a sweep's slices come to, in words. */
#pragma once

#include "report/render/outline.h"
#include "report/render/writer.h"

/* For the first few sweeps in which some values stand out, a title and a line for each direction, such as "faster for
 * T=I8 (102.0%)". */
void write_sweep_findings(Writer writer, const Outline *outline);
