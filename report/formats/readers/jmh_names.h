/* How JMH's benchmarks are named, alike from its JSON and its CSV. */
#pragma once

#include "report/formats/source.h"

/* The numbers of threads that a file's methods were run with. One that is not varied may be the machine's number of
 * cores, and so is no part of the name. */
typedef GHashTable JmhThreads;

JmhThreads *jmh_threads_new(void);
void jmh_threads_note(JmhThreads *threads, const char *method, double count);

typedef struct {
    char *method;
    char *class_name;
    char *threads;
    Reading reading; /* with no figures yet; it borrows those strings, and owns its parameters */
} JmhBenchmark;

/* Takes `params`. */
JmhBenchmark jmh_benchmark_init(const char *method, const char *mode, double thread_count, Params *params,
                                JmhThreads *threads);
void jmh_benchmark_clear(JmhBenchmark *benchmark);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JmhBenchmark, jmh_benchmark_clear)

/* A reading with no figures yet, for the secondary result `label`, from which it borrows. */
Reading jmh_reading_for_label(const Reading *benchmark, const char *label);
