/* Consoles that round their figures or shorten their names, and are not read. These readers only say what to ask the
 * harness for instead. */
#include <string.h>

#include "report/formats/readers/readers.h"

#define CONSOLE_ADVICE(name, mark, advice)                                                                             \
    static void advise_##name(Source *source)                                                                          \
    {                                                                                                                  \
        source->position = strstr(source->text, mark);                                                                 \
        source_fail(source, advice);                                                                                   \
    }                                                                                                                  \
    const Reader name##_console_advice = { .read = advise_##name, .marks = { mark }, .fails_only_when_sure = true }

CONSOLE_ADVICE(asv, " total benchmarks (", "asv's console output is not read; set 'output' to its results file");
CONSOLE_ADVICE(autocannon, "Req/Bytes counts sampled", "autocannon's table is not read; pass it --json");
CONSOLE_ADVICE(deno, "time/iter (avg)", "Deno's table is not read; run deno bench --json");
CONSOLE_ADVICE(jmh, "# Benchmark mode: ", "JMH's console output is not read; use the file from -rf json");
CONSOLE_ADVICE(k6, " iteration_duration.", "k6's console summary is not read; use the file from --summary-export");
