#include "bot/explain/perf_data.h"

#include <fcntl.h>
#include <glib.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char magic[8];
    guint64 size, attribute_size;
    struct {
        guint64 offset, size;
    } attributes, data;
} FileHeader;

/* How the kernel's records of a mapping, an exec and a fork all begin. */
typedef struct {
    struct perf_event_header header;
    guint32 pid, other;
} RecordStart;

typedef struct {
    size_t time_from_end;   /* of a record */
    GHashTable *exec_times; /* from a pid to that of its last exec */
} Mending;

typedef void (*RecordVisitor)(const Mending *mending, RecordStart *record, guint64 time);

static void note_exec(const Mending *mending, RecordStart *record, guint64 time)
{
    const guint64 *known = g_hash_table_lookup(mending->exec_times, GUINT_TO_POINTER(record->pid));
    if (record->header.type == PERF_RECORD_COMM && record->header.misc & PERF_RECORD_MISC_COMM_EXEC &&
        (!known || *known < time))
        g_hash_table_insert(mending->exec_times, GUINT_TO_POINTER(record->pid), g_memdup2(&time, sizeof time));
}

static void disown(const Mending *mending, RecordStart *record, guint64 time)
{
    const guint64 *exec_time = g_hash_table_lookup(mending->exec_times, GUINT_TO_POINTER(record->pid));
    if (!exec_time || time >= *exec_time)
        return;
    if (record->header.type == PERF_RECORD_MMAP || record->header.type == PERF_RECORD_MMAP2)
        record->pid = record->other = G_MAXINT32;
    else if (record->header.type == PERF_RECORD_FORK)
        record->header.misc |= PERF_RECORD_MISC_FORK_EXEC;
}

static void visit_records(const Mending *mending, char *data, size_t size, RecordVisitor visit)
{
    RecordStart record;
    for (size_t at = 0; size - at >= sizeof record; at += record.header.size) {
        memcpy(&record, data + at, sizeof record);
        if (record.header.size < sizeof record.header || record.header.size > size - at)
            return;
        if (record.header.type == PERF_RECORD_SAMPLE || record.header.size < sizeof record + mending->time_from_end)
            continue;
        guint64 time = 0;
        memcpy(&time, data + at + record.header.size - mending->time_from_end, sizeof time);
        visit(mending, &record, time);
        memcpy(data + at, &record, sizeof record);
    }
}

void perf_data_forget_old_mappings(char *bytes, size_t size)
{
    FileHeader header;
    guint64 fields = 0;
    const size_t fields_at = offsetof(struct perf_event_attr, sample_type);
    if (size < sizeof header)
        return;
    memcpy(&header, bytes, sizeof header);
    if (memcmp(header.magic, "PERFILE2", sizeof header.magic) != 0 ||
        header.attributes.offset > size - fields_at - sizeof fields || header.data.offset > size ||
        header.data.size > size - header.data.offset)
        return;
    memcpy(&fields, bytes + header.attributes.offset + fields_at, sizeof fields);
    if (!(fields & PERF_SAMPLE_TIME))
        return;
    guint64 after_time = fields & (PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER);
    g_autoptr(GHashTable) exec_times = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Mending mending = { sizeof(guint64) * (1 + (size_t)__builtin_popcountll(after_time)), exec_times };
    visit_records(&mending, bytes + header.data.offset, header.data.size, note_exec);
    visit_records(&mending, bytes + header.data.offset, header.data.size, disown);
}

void perf_data_mend(const char *path)
{
    int descriptor = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    if (descriptor < 0)
        return;
    struct stat status;
    char *bytes = fstat(descriptor, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                      : MAP_FAILED;
    close(descriptor);
    if (bytes == MAP_FAILED)
        return;
    perf_data_forget_old_mappings(bytes, (size_t)status.st_size);
    munmap(bytes, (size_t)status.st_size);
}
