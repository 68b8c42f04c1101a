/* What every command does with a finished report: print it, save it, and turn it into an exit code. */
#pragma once

#include "bot/commands/options.h"
#include "bot/config/config.h"
#include "bot/error.h"
#include "report/model/report.h"

/* Refuses --json, --markdown and --html that could not be written, so that this is known before the work and not after
 * it. */
bool deliver_check(const Options *options, GError **error);

/* Writes those, and prints the terminal table unless one of them is standard output. `comment` is the
 * Markdown, or NULL to have it rendered here. */
bool deliver_report(const Report *report, const char *comment, const Options *options, GError **error);

ExitCode deliver_exit_code(const Report *report, FailOn fail_on);
