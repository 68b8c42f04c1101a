/* From the comment to the published dashboard. */
#pragma once

#include "report/render/outline.h"

/* A paragraph that links the regressed benchmarks to their histories; nothing without a RunContext.dashboard_url. */
void append_history_links(GString *out, const Outline *outline);
