/* Trying proposed suites on the working tree against itself, and tuning them by what that shows. */
#pragma once

#include "bot/init/proposal.h"
#include "bot/run/request.h"

/* `request` has its sources, and gets the proposed configuration. A suite that fails is no error; it gets
 * ProposedSuite.failure. */
bool trial_run(Proposal *proposal, RunRequest *request, GError **error);

/* Launches each suite of the request's own configuration once. Here a suite that fails is an error. */
bool trial_check(RunRequest *request, GError **error);
