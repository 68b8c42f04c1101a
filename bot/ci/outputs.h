/* Step outputs. action.yml passes each of them on. */
#pragma once

#include "bot/ci/context.h"

bool outputs_write_report(const Job *job, const Report *report, GError **error);
