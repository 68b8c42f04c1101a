#include "github/retry.h"

enum { MAX_ATTEMPTS = 4, MAX_WAIT_S = 300, FAULT_WAIT_S = 1, SECONDARY_LIMIT_WAIT_S = 60 };

/* -1 when it is missing or no number. */
static gint64 number_in_header(const HttpResponse *response, const char *name)
{
    const char *text = http_header(response, name);
    gint64 number = -1;
    if (text)
        g_ascii_string_to_signed(text, 10, 0, G_MAXUINT32, &number, NULL);
    return number;
}

static bool is_exhausted(const HttpResponse *response)
{
    return number_in_header(response, "x-ratelimit-remaining") == 0;
}

bool retry_is_rate_limit(const HttpResponse *response)
{
    return response->status == 429 ||
           (response->status == 403 &&
            (http_header(response, "retry-after") || is_exhausted(response) ||
             g_regex_match_simple("rate limit|abuse", response->body->str, G_REGEX_CASELESS | G_REGEX_RAW, 0)));
}

bool retry_is_fault(const HttpResponse *response)
{
    return response->failure ? !response->hopeless : response->status >= 500 && response->status != 501;
}

static gint64 asked_delay_s(const HttpResponse *response, unsigned attempt)
{
    gint64 retry_after = number_in_header(response, "retry-after");
    gint64 reset = number_in_header(response, "x-ratelimit-reset");
    if (retry_after >= 0)
        return retry_after;
    if (is_exhausted(response) && reset >= 0)
        return MAX(reset - g_get_real_time() / G_USEC_PER_SEC, 0) + 1;
    return (retry_is_fault(response) ? FAULT_WAIT_S : SECONDARY_LIMIT_WAIT_S) << (attempt - 1);
}

bool retry_delay(const HttpResponse *response, unsigned attempt, unsigned *seconds)
{
    if (attempt >= MAX_ATTEMPTS || !(retry_is_fault(response) || retry_is_rate_limit(response)))
        return false;
    gint64 delay = asked_delay_s(response, attempt);
    *seconds = (unsigned)MIN(delay, MAX_WAIT_S);
    return delay <= MAX_WAIT_S;
}
