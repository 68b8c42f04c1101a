#include "bot/build/kept_build.h"

#include <stdio.h>
#include <unistd.h>

#include "bot/log.h"
#include "bot/process/folders.h"

#define RECORD_SUFFIX ".built"
#define GROUP "build"

/* No digest shows that a download has changed, such as a dependency without a fixed version. */
static const gint64 longest_life_us = G_TIME_SPAN_DAY;

static const struct {
    const char *key, *lack;
} parts[INPUT_COUNT] = {
    [INPUT_MACHINE] = { "machine", "the processor or the installed programs differ" },
    [INPUT_COMMANDS] = { "commands", "the configuration's commands differ" },
    [INPUT_VARIABLES] = { "variables", "the environment's variables differ" },
    [INPUT_SELECTION] = { "selection", "the suites or the filter differ" },
    [INPUT_SOURCES] = { "sources", "the sources differ" },
};

struct KeptBuild {
    char *root;
    const BuildInputs *inputs;
    GPtrArray *keep; /* paths from the root, in their plain form */
    const char *lack;
    gint64 built_us;      /* 0 once it is disowned */
    GHashTable *as_built; /* from each path to its state; NULL until it is sealed */
};

/* Returns the first input that differs, or INPUT_COUNT. */
static BuildInput take_record(KeptBuild *kept)
{
    g_autofree char *path = g_strconcat(kept->root, RECORD_SUFFIX, NULL);
    g_autoptr(GKeyFile) record = g_key_file_new();
    bool is_there = g_key_file_load_from_file(record, path, G_KEY_FILE_NONE, NULL) &&
                    g_file_test(kept->root, G_FILE_TEST_IS_DIR) && !g_file_test(kept->root, G_FILE_TEST_IS_SYMLINK);
    unlink(path);
    kept->lack = "no build is kept";
    BuildInput input = 0;
    for (; is_there && input < INPUT_COUNT; input++) {
        g_autofree char *digest = g_key_file_get_string(record, GROUP, parts[input].key, NULL);
        kept->lack = parts[input].lack;
        if (g_strcmp0(digest, kept->inputs->digests[input]) != 0)
            return input;
    }
    kept->built_us = g_key_file_get_int64(record, GROUP, "time", NULL);
    if (is_there)
        kept->lack = kept->built_us <= 0 ? "its launches changed the kept build, or needed more than its checkout"
                     : g_get_real_time() - kept->built_us > longest_life_us ? "the kept build is over a day old"
                                                                            : NULL;
    return input;
}

static void write_record(const KeptBuild *kept)
{
    g_autofree char *path = g_strconcat(kept->root, RECORD_SUFFIX, NULL);
    g_autoptr(GKeyFile) record = g_key_file_new();
    for (BuildInput input = 0; input < INPUT_COUNT; input++)
        g_key_file_set_string(record, GROUP, parts[input].key, kept->inputs->digests[input]);
    g_key_file_set_int64(record, GROUP, "time", kept->built_us);
    g_key_file_save_to_file(record, path, NULL);
}

/* The old ones borrow their objects from a folder that may be gone. */
static void renew_git_folders(const KeptBuild *kept, const char *fresh)
{
    for (unsigned i = 0; i < kept->inputs->git_folders->len; i++)
        folder_replace(fresh, kept->root, kept->inputs->git_folders->pdata[i]);
    folder_remove(fresh);
}

static bool start_clean(KeptBuild *kept, const char *fresh, bool with_kept_folders)
{
    for (unsigned i = 0; with_kept_folders && i < kept->keep->len; i++)
        folder_move(kept->root, fresh, kept->keep->pdata[i]);
    folder_remove(kept->root);
    kept->built_us = g_get_real_time();
    return rename(fresh, kept->root) == 0;
}

KeptBuild *kept_build_open(const char *root, const char *fresh, const BuildInputs *inputs, char **keep)
{
    KeptBuild *kept = g_new(KeptBuild, 1);
    *kept = (KeptBuild){ g_strdup(root), inputs, .keep = g_ptr_array_new_with_free_func(g_free) };
    for (; keep && *keep; keep++) {
        g_autofree char *rooted = g_canonicalize_filename(*keep, "/");
        g_autofree char *tracked = g_strconcat(fresh, rooted, NULL);
        if (g_file_test(tracked, G_FILE_TEST_EXISTS))
            log_warning("'%s' is not kept, since it holds files of the commit; keep only folders that the build makes",
                        *keep);
        else
            g_ptr_array_add(kept->keep, g_strdup(rooted + 1));
    }
    BuildInput differing = take_record(kept);
    if (!kept->lack)
        renew_git_folders(kept, fresh);
    else if (!start_clean(kept, fresh, differing > INPUT_COMMANDS))
        g_clear_pointer(&kept, kept_build_close);
    return kept;
}

const char *kept_build_lack(const KeptBuild *kept)
{
    return kept->lack;
}

/* Not its inode or the time of its last change, which fresh copies alter. */
static char *state_of(const FolderEntry *entry)
{
    const struct stat *status = &entry->status;
    return S_ISDIR(status->st_mode) ? g_strdup_printf("%o", status->st_mode)
                                    : g_strdup_printf("%o %ld %ld.%ld", status->st_mode, status->st_size,
                                                      status->st_mtim.tv_sec, status->st_mtim.tv_nsec);
}

/* git and the tools of the kept folders look after their own files. */
static bool is_left_alone(const KeptBuild *kept, const FolderEntry *entry)
{
    return g_str_equal(entry->name, ".git") ||
           g_ptr_array_find_with_equal_func(kept->keep, entry->relative, g_str_equal, NULL);
}

static bool note_state(const FolderEntry *entry, void *data)
{
    KeptBuild *kept = data;
    if (is_left_alone(kept, entry))
        return false;
    g_hash_table_insert(kept->as_built, g_strdup(entry->relative), state_of(entry));
    return true;
}

void kept_build_seal(KeptBuild *kept)
{
    kept->as_built = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    folder_visit(kept->root, note_state, kept);
}

void kept_build_disown(KeptBuild *kept)
{
    kept->built_us = 0;
}

/* Leaves in `as_built` the paths that have changed or gone. */
static bool undo_launches(const FolderEntry *entry, void *data)
{
    KeptBuild *kept = data;
    if (is_left_alone(kept, entry))
        return false;
    const char *before = g_hash_table_lookup(kept->as_built, entry->relative);
    g_autofree char *now = state_of(entry);
    if (!before && !folder_remove(entry->path))
        kept_build_disown(kept);
    return g_strcmp0(before, now) == 0 && g_hash_table_remove(kept->as_built, entry->relative);
}

void kept_build_close(KeptBuild *kept)
{
    if (kept->as_built) {
        folder_visit(kept->root, undo_launches, kept);
        if (g_hash_table_size(kept->as_built) > 0)
            kept_build_disown(kept);
        write_record(kept);
        g_hash_table_unref(kept->as_built);
    }
    g_ptr_array_unref(kept->keep);
    g_free(kept->root);
    g_free(kept);
}

void kept_build_remove(const char *root)
{
    g_autofree char *record = g_strconcat(root, RECORD_SUFFIX, NULL);
    unlink(record);
    folder_remove(root);
}
