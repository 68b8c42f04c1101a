/* What a unit's free-form spelling means: "us", "ms/op", "GiB/s", "M keys/sec", "bytes_per_second". */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { BETTER_UNSTATED, BETTER_LOWER, BETTER_HIGHER } Better;

/* "lower" and "higher", indexed by Better; BETTER_UNSTATED has the empty name. NULL-terminated. */
extern const char *const better_names[];

typedef enum { QUANTITY_TIME, QUANTITY_BYTES, QUANTITY_OTHER } Quantity;

typedef struct {
    Quantity quantity;
    bool is_rate;  /* so much a second */
    bool binary;   /* bytes in powers of 1,024 */
    double scale;  /* one of this unit in ns, bytes or plain things; a second's worth for a rate */
    char noun[48]; /* what QUANTITY_OTHER counts, without its prefix: "keys" */
} Unit;

/* Never fails: an unknown spelling is QUANTITY_OTHER and converts only to itself. */
Unit unit_parse(const char *spelling);

/* What to multiply a value in `from` by to have it in `to`; NAN when they cannot be compared. */
double unit_factor(const char *from, const char *to);

/* A number with its unit, such as "50 ms", in `unit`. NAN when they cannot be compared, which goes too for a bare
 * number other than 0 and a unit of time or bytes. */
double amount_in(const char *amount, const char *unit);

/* Higher for rates, lower for all else. */
Better unit_better(const char *spelling);
