/* What is added to a report once it has been judged. */
#pragma once

#include "report/model/report.h"

/* Who accepted that regression, if anyone has and it is within the size; else NULL. */
typedef const Acceptance *(*AcceptanceFinder)(const Row *row, const void *data);

void report_accept(Report *report, AcceptanceFinder find, const void *data);

/* Takes `bisection`. */
void report_attach_bisection(Report *report, Bisection *bisection);

/* Makes `row` its confirmation, and takes that out of `report`, which is then fit only for freeing. */
void bisection_confirm(Bisection *bisection, Report *report, const Row *row);
