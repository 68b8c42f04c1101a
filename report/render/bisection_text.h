/* Saying what a bisection found, in the comment and the terminal alike. */
#pragma once

#include "report/render/cause_text.h"

/* Its paragraphs, with the profile of the commit; nothing when the report has no bisection. */
void write_bisection(Writer writer, const Report *report);

/* A line for each step, as plain text. */
char *bisection_steps_text(const Bisection *bisection);

/* The commit that Bisection.confirmation is of. */
Change change_of_bisection(const Report *report);
