/* The last step of a comparison, whatever its evidence. */
#pragma once

#include "report/compare/finding.h"
#include "report/compare/tracks.h"

/* Weighs the evidence on a comparable track. It may count things in `context`. */
typedef Finding Judge(const Track *track, void *context);

/* Gives every shown row its values, figures and verdict, and tells the report what could not be judged as asked. */
void judge_rows(Comparison *comparison, Judge *judge, void *context);

/* From each side's samples or stated spread, and failing those by the threshold. */
Finding finding_from_samples(const Track *track, double alpha);

/* "1 benchmark" or "3 benchmarks of 'parser'", for a sentence in the report. */
char *comparison_count_text(const Comparison *comparison, unsigned count);
