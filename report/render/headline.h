/* The verdict in one line: "1 of 48 benchmarks is slower, 1 is faster". */
#pragma once

#include "report/render/outline.h"
#include "report/render/writer.h"

/* With `with_names` it may name the one benchmark that is in doubt. */
void write_headline(Writer writer, const Outline *outline, bool with_names);

/* The same without how many regressions are accepted. */
void write_verdicts(Writer writer, const Outline *outline, bool with_names);
