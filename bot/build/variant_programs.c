#include "bot/build/variant_programs.h"

#include "bot/build/program.h"
#include "bot/process/folders.h"

typedef struct {
    const Suite *variant;
    unsigned digest;
} Written;

typedef struct {
    GHashTable *programs; /* from paths to Written */
    Build *build;
    const Suite *variant;
    gint64 start_us;
} Check;

GHashTable *variant_programs_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static bool visit(const FolderEntry *entry, void *data)
{
    const Check *check = data;
    if (!S_ISREG(entry->status.st_mode) || file_changed_us(&entry->status) < check->start_us ||
        !is_program(entry->path))
        return true;
    g_autoptr(GBytes) content = file_content(entry->path, entry->status.st_mode, NULL);
    Written written = { check->variant, content ? g_bytes_hash(content) : 0 };
    const Written *earlier = g_hash_table_lookup(check->programs, entry->relative);
    if (earlier && earlier->digest == written.digest)
        return true;
    if (earlier) {
        g_autofree char *error = g_strdup_printf(
            "the build of '%s' replaced its program '%s'; use the matrix's variables to give each variant a path of its own",
            check->variant->name, entry->relative);
        build_fail(check->build, earlier->variant, error, NULL);
    }
    g_hash_table_insert(check->programs, g_strdup(entry->relative), g_memdup2(&written, sizeof written));
    return true;
}

void variant_programs_check(GHashTable *programs, Build *build, const Suite *variant, gint64 start_us)
{
    folder_visit(build->root, visit, &(Check){ programs, build, variant, start_us });
}
