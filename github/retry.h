/* Whether and when to try a failed request again, by GitHub's "Best practices for using the REST API". */
#pragma once

#include "github/http.h"

bool retry_is_rate_limit(const HttpResponse *response);

/* A server error or a broken connection: the request may or may not have had its effect. */
bool retry_is_fault(const HttpResponse *response);

/* How long to wait after the failure of `attempt`, which counts from 1. False when it is time to give up. */
bool retry_delay(const HttpResponse *response, unsigned attempt, unsigned *seconds);
