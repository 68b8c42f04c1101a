/* What the readers of HTTP load tools share. One run of a tool is one benchmark. */
#pragma once

#include "report/formats/source.h"

typedef enum { LATENCY_MEAN, LATENCY_P50, LATENCY_P90, LATENCY_P99, LATENCY_COUNT } LatencyIndex;

typedef struct {
    double ns;      /* NAN when it was not printed */
    double step_ns; /* like Result.step */
} Latency;

typedef struct {
    char *url;         /* or only its path; owned; NULL when the tool does not say */
    char *setting;     /* such as its connections, which tells runs at one address apart; owned; may be NULL */
    double per_second; /* NAN until it is read */
    double requests;   /* that were tried */
    double errors;     /* among those */
    Latency latencies[LATENCY_COUNT];
} LoadTest;

LoadTest load_test_new(void);
void load_test_clear(LoadTest *test);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LoadTest, load_test_clear)

/* Sets one from a number as it was printed, in that unit of time. */
void load_test_set_latency(LoadTest *test, LatencyIndex index, const char *number, const char *unit);

/* The same for a percentile such as "99" or "99.000". Those that are not kept are ignored. */
void load_test_set_percentile(LoadTest *test, const char *percent, const char *number, const char *unit);

/* Adds it, named by its path, and makes it new again. One without a throughput or a count fails the source. */
void load_test_add(Source *source, LoadTest *test);
