/* Errors in what a person gave us: a call, a configuration or a file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define INPUT_ERROR (input_error_quark())

GQuark input_error_quark(void);

/* Sets an INPUT_ERROR and yields false, for `return input_error(error, "...")`. */
#define input_error(error, ...) (g_set_error(error, INPUT_ERROR, 0, __VA_ARGS__), error_outcome())

static inline bool error_outcome(void)
{
    return false;
}
