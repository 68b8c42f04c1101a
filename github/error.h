#pragma once

#include <glib.h>

#define GITHUB_ERROR (github_error_quark())

typedef enum { GITHUB_ERROR_FAILED } GitHubError;

GQuark github_error_quark(void);
