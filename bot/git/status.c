/* libgit2's own status ignores the wrong files (see ignore_rules.h) and looks into submodules, so it only reads the
 * index and hashes files here. */
#include "bot/git/status.h"

#include <string.h>
#include <sys/stat.h>

#include "bot/git/commit_files.h"
#include "bot/git/ignore_rules.h"
#include "bot/git/settings.h"

enum { OUR_STAGE = 2 };

typedef struct {
    git_repository *local;
    git_index *index;
    time_t index_time;
    bool trusts_modes;
    IgnoreRules *ignored;
    GHashTable *folders; /* the paths of the real ones that were entered, the root being "." */
    GArray *tracked, *untracked;
} Scan;

static void entry_clear(void *entry)
{
    g_free(((StatusEntry *)entry)->path);
}

static GArray *entries_new(void)
{
    GArray *entries = g_array_new(false, false, sizeof(StatusEntry));
    g_array_set_clear_func(entries, entry_clear);
    return entries;
}

static void add(GArray *entries, const char *path, StatusEntry entry)
{
    entry.path = g_strdup(path);
    g_array_append_val(entries, entry);
}

/* All zero when there is nothing at `path`. */
static struct stat status_of(const char *root, const char *path)
{
    g_autofree char *full = g_build_filename(root, path, NULL);
    struct stat status;
    return lstat(full, &status) == 0 ? status : (struct stat){ 0 };
}

static const git_index_entry *find_in_any_stage(git_index *index, const char *path)
{
    size_t at = 0;
    return git_index_find(&at, index, path) == 0 ? git_index_get_byindex(index, at) : NULL;
}

static bool is_repository(const char *root, const char *folder)
{
    g_autofree char *link = g_strconcat(folder, ".git", NULL), *head = g_strconcat(link, "/HEAD", NULL);
    return S_ISREG(status_of(root, link).st_mode) || status_of(root, head).st_mode != 0;
}

/* `folder` is empty or ends in a slash. */
static void find_untracked(Scan *scan, const char *folder)
{
    const char *root = git_repository_workdir(scan->local);
    g_autofree char *full = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) names = g_dir_open(full, 0, NULL);
    g_hash_table_add(scan->folders, g_path_get_dirname(folder));
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autofree char *path = g_strconcat(folder, name, NULL), *inner = g_strconcat(path, "/", NULL);
        mode_t mode = g_str_equal(name, ".git") ? 0 : status_of(root, path).st_mode;
        const git_index_entry *staged = find_in_any_stage(scan->index, path);
        if ((S_ISREG(mode) || S_ISLNK(mode)) && !staged && !ignore_rules_exclude(scan->ignored, path, false))
            add(scan->untracked, path, (StatusEntry){ 0 });
        if (!S_ISDIR(mode) || (staged && staged->mode == GIT_FILEMODE_COMMIT))
            continue;
        bool holds_tracked = git_index_find_prefix(NULL, scan->index, inner) == 0;
        if (!holds_tracked && ignore_rules_exclude(scan->ignored, path, true))
            continue;
        if (!holds_tracked && is_repository(root, inner))
            add(scan->untracked, inner, (StatusEntry){ 0 });
        else
            find_untracked(scan, inner);
    }
}

static unsigned mode_on_disk(const Scan *scan, const git_index_entry *staged, mode_t mode)
{
    if (S_ISREG(mode) && S_ISREG(staged->mode) && !scan->trusts_modes)
        return staged->mode;
    if (S_ISREG(mode))
        return mode & S_IXUSR ? GIT_FILEMODE_BLOB_EXECUTABLE : GIT_FILEMODE_BLOB;
    if (S_ISDIR(mode) && staged->mode == GIT_FILEMODE_COMMIT)
        return GIT_FILEMODE_COMMIT;
    return S_ISLNK(mode) ? GIT_FILEMODE_LINK : 0;
}

static bool is_same_time(git_index_time noted, struct timespec time)
{
    return noted.seconds == (int32_t)time.tv_sec && noted.nanoseconds == (uint32_t)time.tv_nsec;
}

/* As in git, a file is not read when it is as the index noted it, and older than the index. */
static bool has_staged_content(const Scan *scan, const git_index_entry *staged, const struct stat *status)
{
    if (S_ISDIR(status->st_mode))
        return true;
    if (staged->file_size != 0 && staged->file_size != (uint32_t)status->st_size)
        return false;
    if (staged->file_size != 0 && staged->ino == (uint32_t)status->st_ino &&
        is_same_time(staged->mtime, status->st_mtim) && is_same_time(staged->ctime, status->st_ctim) &&
        status->st_ctime < scan->index_time)
        return true;
    g_autofree char *full = g_build_filename(git_repository_workdir(scan->local), staged->path, NULL);
    g_autofree char *target = S_ISLNK(status->st_mode) ? g_file_read_link(full, NULL) : NULL;
    git_oid id;
    int code = target ? git_odb_hash(&id, target, strlen(target), GIT_OBJECT_BLOB)
                      : git_repository_hashfile(&id, scan->local, full, GIT_OBJECT_BLOB, staged->path);
    return code == 0 && git_oid_equal(&id, &staged->id);
}

static void check_staged(Scan *scan, const git_index_entry *staged, const git_index_entry *committed)
{
    StatusEntry entry = { .is_tracked = true, .is_as_staged = true, .mode = staged->mode, .id = staged->id };
    bool is_taken_on_trust =
        staged->flags & GIT_INDEX_ENTRY_VALID || staged->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE;
    if (!is_taken_on_trust) {
        /* What lies behind a link is not in the working tree. */
        g_autofree char *folder = g_path_get_dirname(staged->path);
        struct stat status = g_hash_table_contains(scan->folders, folder)
                                 ? status_of(git_repository_workdir(scan->local), staged->path)
                                 : (struct stat){ 0 };
        entry.mode = mode_on_disk(scan, staged, status.st_mode);
        entry.is_as_staged = !git_index_entry_is_conflict(staged) && entry.mode == staged->mode &&
                             has_staged_content(scan, staged, &status);
    }
    if (!entry.is_as_staged || !committed || committed->mode != staged->mode ||
        !git_oid_equal(&committed->id, &staged->id))
        add(scan->tracked, staged->path, entry);
}

static GArray *scan_working_tree(git_repository *local, git_index *index, git_index *head)
{
    g_autoptr(IgnoreRules) ignored = ignore_rules_new(local);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) untracked = g_array_new(false, false, sizeof(StatusEntry));
    Scan scan = { local,
                  index,
                  status_of(git_repository_path(local), "index").st_mtime,
                  settings_get_flag(local, "core.filemode", true),
                  ignored,
                  folders,
                  entries_new(),
                  untracked };
    find_untracked(&scan, "");
    for (size_t i = 0; i < git_index_entrycount(head); i++) {
        const char *path = git_index_get_byindex(head, i)->path;
        if (!find_in_any_stage(index, path))
            add(scan.tracked, path, (StatusEntry){ .is_tracked = true, .is_as_staged = true });
    }
    for (size_t i = 0; i < git_index_entrycount(index); i++) {
        const git_index_entry *staged = git_index_get_byindex(index, i);
        const git_index_entry *ours = git_index_get_bypath(index, staged->path, OUR_STAGE);
        if (!ours || ours == staged)
            check_staged(&scan, staged, git_index_get_bypath(head, staged->path, 0));
    }
    return g_array_append_vals(scan.tracked, untracked->data, untracked->len);
}

/* A record of `git status --porcelain=v2`. */
static void add_record(GArray *entries, const char *record)
{
    if (*record == '?')
        add(entries, record + 2, (StatusEntry){ 0 });
    if (*record != '1' && *record != 'u')
        return;
    bool is_conflict = *record == 'u';
    g_auto(GStrv) fields = g_strsplit(record, " ", is_conflict ? 11 : 9);
    StatusEntry entry = { .is_tracked = true, .is_as_staged = fields[1][1] == '.' };
    entry.mode = (unsigned)g_ascii_strtoull(fields[is_conflict ? 6 : entry.is_as_staged ? 4 : 5], NULL, 8);
    git_oid_fromstr(&entry.id, fields[is_conflict ? 8 : 7]);
    add(entries, fields[is_conflict ? 10 : 8], entry);
}

GArray *status_read(git_repository *local, git_index *head, bool is_plain, GError **error)
{
    g_autoptr(git_index) index = NULL;
    if (is_plain && git_repository_index(&index, local) == 0)
        return scan_working_tree(local, index, head);
    g_autoptr(GitProgram) git = repository_program(local);
    commit_files_use_objects(git, local);
    g_auto(GStrv) records = git_program_list(git,
                                             ARGUMENTS("status", "--porcelain=v2", "-z", "--no-renames",
                                                       "--untracked-files=all", "--ignore-submodules=dirty"),
                                             error);
    if (!records && is_plain)
        g_prefix_error(error, "it needs the git program, because libgit2 cannot read its index: ");
    GArray *entries = records ? entries_new() : NULL;
    for (char **record = records; record && *record; record++)
        add_record(entries, *record);
    return entries;
}
