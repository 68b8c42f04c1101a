/* Filling in the files under assets/. */
#pragma once

#include <glib.h>

/* The arguments are pairs of a placeholder and its value, ending with NULL. A placeholder that ends in a line break
 * stands for whole lines, or for none. */
char *template_fill(const char *template, ...) G_GNUC_NULL_TERMINATED;
char *template_fill_list(const char *template, va_list pairs);
