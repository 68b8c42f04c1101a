#include "report/util/error.h"

G_DEFINE_QUARK(benchbot_input_error, input_error)
