#include "bot/explain/perf_record.h"

#include <glib.h>
#include <math.h>

enum { MOST_SAMPLES_PER_S = 10000, FEWEST_SAMPLES_PER_S = 20, SAMPLES_PER_LAUNCH = 6000 };
enum { STACK_COPY_BYTES = 8192, CALL_CHAIN_BYTES = 512, SMALLEST_BUFFER_KIB = 64 };

/* perf may have to wait for the CPU that it samples, and what overflows meanwhile is lost, mappings included. */
static const double buffered_s = 0.02;

PerfRecord perf_record_new(bool has_frame_pointers)
{
    return (PerfRecord){ has_frame_pointers, .buffer_kib = has_frame_pointers ? 512 : 8192 };
}

bool perf_record_shrink(PerfRecord *record)
{
    record->buffer_kib /= 2;
    return record->buffer_kib >= SMALLEST_BUFFER_KIB;
}

char *perf_record_command(const PerfRecord *record, double launch_s, const char *output)
{
    double buffered = 1024.0 * record->buffer_kib / (record->has_frame_pointers ? CALL_CHAIN_BYTES : STACK_COPY_BYTES);
    double most_per_s = fmin(MOST_SAMPLES_PER_S, buffered / buffered_s);
    g_autofree char *graph =
        record->has_frame_pointers ? g_strdup("fp") : g_strdup_printf("dwarf,%d", STACK_COPY_BYTES);
    return g_strdup_printf(
        "perf record -q -B -N --no-bpf-event -e cpu-clock:u --user-callchains --call-graph %s -m %uK -F %.0f -o %s --",
        graph, record->buffer_kib, fmax(FEWEST_SAMPLES_PER_S, fmin(most_per_s, SAMPLES_PER_LAUNCH / launch_s)), output);
}

/* What may be locked depends on the limit, the CPUs, the capabilities and the user's other recordings, so it is tried
 * and not worked out: one perf runs inside another. */
char *perf_record_probe(const PerfRecord *record, const char *folder)
{
    g_autofree char *quoted = g_shell_quote(folder);
    g_autofree char *outer = perf_record_command(record, 0, "\"$folder/outer-probe\"");
    g_autofree char *inner = perf_record_command(record, 0, "\"$folder/inner-probe\"");
    return g_strdup_printf("folder=%s; %s %s true", quoted, outer, inner);
}
