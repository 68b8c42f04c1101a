#include "bot/process/file_trace.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/process/folders.h"
#include "report/util/text.h"

static void use_free(void *pointer)
{
    FileUse *use = pointer;
    g_free(use->listing);
    g_free(use);
}

FileTrace *file_trace_new(void)
{
    FileTrace trace = { g_hash_table_new_full(g_str_hash, g_str_equal, g_free, use_free),
                        .read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    return g_memdup2(&trace, sizeof trace);
}

void file_trace_free(FileTrace *trace)
{
    g_hash_table_unref(trace->uses);
    g_hash_table_unref(trace->read);
    g_free(trace);
}

static char *digest_listing(const char *folder)
{
    g_auto(GStrv) names = folder_names(folder);
    g_autofree char *listing = g_strjoinv("/", names);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, listing, -1);
}

static bool is_kernels(const char *path)
{
    return path_below(path, "/proc") || path_below(path, "/sys");
}

static void add_use(FileTrace *trace, const char *path, unsigned accesses)
{
    if (is_kernels(path))
        return;
    FileUse *use = g_hash_table_lookup(trace->uses, path);
    if (!use) {
        struct stat status;
        use = g_new0(FileUse, 1);
        if (lstat(path, &status) == 0 && !(accesses & FILE_REPLACE && S_ISREG(status.st_mode)))
            *use = (FileUse){ .mode = status.st_mode, .changed_us = file_changed_us(&status) };
        g_hash_table_insert(trace->uses, g_strdup(path), use);
    }
    use->accesses |= accesses;
    if (accesses & FILE_LIST && !use->listing)
        use->listing = digest_listing(path);
}

/* As the kernel would for that process: realpath would neither show the links on the way, nor end at a missing file. */
static char *follow(FileTrace *trace, pid_t pid, const char *path, unsigned accesses)
{
    enum { MOST_LINKS = 40 };
    GString *real = g_string_new(NULL);
    g_autofree char *way = g_strdup(path);
    unsigned links = 0;
    for (const char *rest = way; *(rest += strspn(rest, "/"));) {
        g_autofree char *name = g_strndup(rest, strcspn(rest, "/"));
        rest += strlen(name);
        if (g_str_equal(name, "..") && real->len > 0)
            g_string_truncate(real, (size_t)(strrchr(real->str, '/') - real->str));
        if (g_str_equal(name, "..") || g_str_equal(name, "."))
            continue;
        size_t parent_length = real->len;
        if (g_str_equal(real->str, "/proc") && g_str_has_suffix(name, "self"))
            g_string_append_printf(real, "/%d", pid);
        else
            g_string_append(g_string_append_c(real, '/'), name);

        char target[PATH_MAX];
        ssize_t length = links < MOST_LINKS ? readlink(real->str, target, sizeof target) : -1;
        bool is_last = !rest[strspn(rest, "/")];
        add_use(trace, real->str, !is_last ? 0 : length > 0 ? accesses & FILE_ALTER : accesses);
        if (length <= 0)
            continue;
        links++;
        g_string_truncate(real, *target == '/' ? 0 : parent_length);
        text_replace(&way, g_strdup_printf("%.*s/%s", (int)length, target, rest));
        rest = way;
    }
    return g_string_free(real, false);
}

void file_trace_add(FileTrace *trace, pid_t pid, const char *path, unsigned accesses)
{
    g_autofree char *real = follow(trace, pid, path, accesses);
    /* The path may have ended in "." or "..". */
    add_use(trace, real, accesses);
    if (accesses & (FILE_READ | FILE_EXECUTE) && !is_kernels(real) && g_file_test(real, G_FILE_TEST_IS_REGULAR))
        g_hash_table_add(trace->read, g_steal_pointer(&real));
}
