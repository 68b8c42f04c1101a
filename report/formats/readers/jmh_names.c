#include "report/formats/readers/jmh_names.h"

#include <math.h>
#include <string.h>

typedef struct {
    double first;
    bool is_varied;
} ThreadCounts;

JmhThreads *jmh_threads_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void jmh_threads_note(JmhThreads *threads, const char *method, double count)
{
    ThreadCounts *counts = g_hash_table_lookup(threads, method);
    if (counts)
        counts->is_varied |= islessgreater(counts->first, count);
    else
        g_hash_table_insert(threads, g_strdup(method), g_memdup2(&(ThreadCounts){ count, false }, sizeof *counts));
}

JmhBenchmark jmh_benchmark_init(const char *method, const char *mode, double thread_count, Params *params,
                                JmhThreads *threads)
{
    const char *last_dot = strrchr(method, '.');
    JmhBenchmark benchmark = {
        .method = g_strdup(method),
        .class_name = last_dot ? g_strndup(method, (size_t)(last_dot - method)) : NULL,
        .threads = g_strdup_printf("%g", thread_count),
    };
    const ThreadCounts *counts = g_hash_table_lookup(threads, method);
    if (counts && counts->is_varied)
        params_set(&params, params_get(params, "threads") ? "jmh.threads" : "threads", benchmark.threads);
    params_set(&params, params_get(params, "mode") ? "jmh.mode" : "mode", mode);
    benchmark.reading = (Reading){ .family = benchmark.method,
                                   .group = benchmark.class_name,
                                   .selector = benchmark.method,
                                   .params = params,
                                   .instance = benchmark.threads };
    return benchmark;
}

void jmh_benchmark_clear(JmhBenchmark *benchmark)
{
    g_free(benchmark->method);
    g_free(benchmark->class_name);
    g_free(benchmark->threads);
    params_unref(benchmark->reading.params);
    *benchmark = (JmhBenchmark){ 0 };
}

/* Older versions put "·" before a profiler's metrics, and the method's name before a percentile. */
Reading jmh_reading_for_label(const Reading *benchmark, const char *label)
{
    const char *dot = strstr(label, "·");
    Reading reading = reading_for_metric(benchmark, dot ? dot + strlen("·") : label, NULL);
    if (g_str_has_prefix(reading.metric, "gc."))
        reading.better = BETTER_LOWER;
    return reading;
}
