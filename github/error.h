/* Why a call to GitHub failed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define GITHUB_ERROR (github_error_quark())

typedef enum {
    GITHUB_ERROR_FAILED,
    GITHUB_ERROR_FORBIDDEN, /* the token lacks a permission */
    GITHUB_ERROR_NOT_FOUND, /* also what a private resource is to a stranger */
} GitHubError;

GQuark github_error_quark(void);

/* Sets a GITHUB_ERROR_FAILED and yields false, for `return github_error(error, "...")`. */
#define github_error(error, ...) (g_set_error(error, GITHUB_ERROR, GITHUB_ERROR_FAILED, __VA_ARGS__), github_failure())

static inline bool github_failure(void)
{
    return false;
}
