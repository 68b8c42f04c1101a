#pragma once

#include "report/render/outline.h"

/* A mermaid chart of the group's biggest changes; nothing when no row that is known has a positive baseline. */
void append_chart(GString *out, const Outline *outline, const Group *group);
