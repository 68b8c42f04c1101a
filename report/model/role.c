#include "report/model/role.h"

#include <string.h>

#include "report/model/units.h"

const char *const role_names[] = { "", "time", "rate", "memory", "size", "tail", "errors", "count", "other", NULL };

/* As in "p99", "p99.9", "latency-p95", "p(90)" and JMH's "p0.99". */
static bool names_high_percentile(const char *words)
{
    for (const char *p = strchr(words, 'p'); p; p = strchr(p + 1, 'p')) {
        double percent = g_ascii_strtod(p + 1 + (p[1] == '('), NULL);
        if ((p == words || !g_ascii_isalpha(p[-1])) &&
            (percent >= 75 || (percent >= 0.75 && percent <= 1 && p[2] == '.')))
            return true;
    }
    return false;
}

static bool holds_any(const char *words, const char *const *stems)
{
    while (*stems && !strstr(words, *stems))
        stems++;
    return *stems != NULL;
}

Role role_by_convention(const char *metric, const char *unit)
{
    static const char *const errors[] = { "errors", "error_rate", "error rate", "fail", NULL };
    static const char *const memory[] = { "mem", "rss", "heap", "max_bytes", NULL };
    static const char *const work[] = { "alloc", "b/op", "instruction", "cycles", "misses", "branches", NULL };
    g_autofree char *both = g_strconcat(metric ? metric : "", " ", unit, NULL), *words = g_ascii_strdown(both, -1);
    Unit parsed = unit_parse(unit);
    if (parsed.quantity == QUANTITY_TIME)
        return names_high_percentile(words) ? ROLE_TAIL : ROLE_TIME;
    if (parsed.is_rate)
        return ROLE_RATE;
    if (holds_any(words, work))
        return ROLE_COUNT;
    if (parsed.quantity == QUANTITY_BYTES)
        return holds_any(words, memory) ? ROLE_MEMORY : ROLE_SIZE;
    return holds_any(words, errors) ? ROLE_ERRORS : ROLE_OTHER;
}

bool role_is_speed(Role role)
{
    return role == ROLE_TIME || role == ROLE_RATE || role == ROLE_TAIL;
}
