/* What kind of cost a metric is. It is settled when the metric is read, so that no rule goes by a metric's name. */
#pragma once

#include <stdbool.h>

typedef enum {
    ROLE_UNSTATED,
    ROLE_TIME,
    ROLE_RATE,
    ROLE_MEMORY, /* that a process holds, which varies from launch to launch */
    ROLE_SIZE,   /* of what is built or written */
    ROLE_TAIL,   /* the time of the slowest calls: a high percentile */
    ROLE_ERRORS,
    ROLE_COUNT, /* of work, such as instructions, or allocations and their bytes */
    ROLE_OTHER,
} Role;

/* Indexed by Role; ROLE_UNSTATED has the empty name. NULL-terminated. */
extern const char *const role_names[];

/* What harnesses usually mean by that metric, which may be NULL, in that unit. Never ROLE_UNSTATED. */
Role role_by_convention(const char *metric, const char *unit);

/* Whether it follows from a clock. */
bool role_is_speed(Role role);
