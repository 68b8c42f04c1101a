#include "github/error.h"

G_DEFINE_QUARK(benchbot_github_error, github_error)
