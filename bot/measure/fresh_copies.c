#include "bot/measure/fresh_copies.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "bot/build/program.h"
#include "bot/process/folders.h"

#define COPY_SUFFIX ".benchbot-copy"

/* A smaller file is read into the program's own memory, or is a single page at most. */
enum { SMALLEST_FILE_BYTES = 4096 };

/* What a copy is taken to cost, and each side's share of a round for it. Timing it would let the sides differ. */
static const double file_cost_s = 100e-6, byte_cost_s = 1e-9, share_of_round = 0.02;

typedef struct {
    const char *path;
    bool is_program;
    off_t bytes;
} Candidate;

static int compare_candidates(const void *a, const void *b)
{
    const Candidate *x = a, *y = b;
    if (x->is_program != y->is_program)
        return y->is_program - x->is_program;
    return x->bytes != y->bytes ? (x->bytes < y->bytes) - (x->bytes > y->bytes) : strcmp(x->path, y->path);
}

/* A copy would lose another owner, and any privilege. */
static bool can_be_copied(const char *path, struct stat *status)
{
    return lstat(path, status) == 0 && S_ISREG(status->st_mode) && status->st_uid == geteuid() &&
           !(status->st_mode & (S_ISUID | S_ISGID)) && getxattr(path, "security.capability", NULL, 0) < 0;
}

static GHashTable *likely_programs(const char *root)
{
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    folder_list(root, files);
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(files, NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(root, *name, NULL);
        if ((strstr(*name, ".so") || access(path, X_OK) == 0) && is_program(path))
            g_hash_table_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

FreshCopies fresh_copies_choose(const Build *build, GHashTable *used_files, double round_s)
{
    g_autoptr(GHashTable) files = used_files ? g_hash_table_ref(used_files) : likely_programs(build->root);
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(files, NULL);
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    for (char **path = paths; *path; path++) {
        struct stat status;
        const char *own = path_below(*path, build->root);
        if (own && !path_below(own, ".git") && can_be_copied(*path, &status) && status.st_size >= SMALLEST_FILE_BYTES)
            g_array_append_vals(candidates, &(Candidate){ *path, is_program(*path), status.st_size }, 1);
    }
    g_array_sort(candidates, compare_candidates);

    FreshCopies copies = { .paths = g_ptr_array_new_with_free_func(g_free) };
    double spent_s = 0, program_limit_s = FRESH_PROGRAMS_MAX_MIB * 0x1p20 * byte_cost_s;
    for (unsigned i = 0; i < candidates->len; i++) {
        const Candidate *file = &g_array_index(candidates, Candidate, i);
        double cost_s = file_cost_s + (double)file->bytes * byte_cost_s;
        bool fits = spent_s + cost_s <= (file->is_program ? program_limit_s : share_of_round * round_s);
        copies.lacks_programs |= file->is_program && !fits;
        spent_s += fits ? cost_s : 0;
        if (fits)
            g_ptr_array_add(copies.paths, g_strdup(file->path));
    }
    return copies;
}

void fresh_copies_clear(FreshCopies *copies)
{
    g_clear_pointer(&copies->paths, g_ptr_array_unref);
}

/* Through the page cache: a copy that shares blocks with the original would have to be read from disk. */
static bool write_copy(const char *path, const char *copy)
{
    struct stat status;
    int from = can_be_copied(path, &status) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (from < 0)
        return false;
    int to = open(copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    off_t done = 0;
    while (to >= 0 && done < status.st_size && sendfile(to, from, &done, (size_t)(status.st_size - done)) > 0)
        continue;
    /* Build tools take a file with a new time for a changed one. */
    bool written = to >= 0 && done == status.st_size && fchmod(to, status.st_mode & ACCESSPERMS) == 0 &&
                   futimens(to, (struct timespec[]){ status.st_atim, status.st_mtim }) == 0;
    close(from);
    if (to >= 0)
        close(to);
    if (to >= 0 && !written)
        unlink(copy);
    return written;
}

typedef struct {
    const char *path;
    char *copy, *folder;
    struct stat folder_status;
} Replacement;

bool fresh_copies_make(const FreshCopies *const *sides, unsigned count)
{
    bool all_copied = true;
    g_autoptr(GArray) made = g_array_new(false, false, sizeof(Replacement));
    for (unsigned side = 0; side < count; side++) {
        for (unsigned i = 0; sides[side]->paths && i < sides[side]->paths->len; i++) {
            const char *path = sides[side]->paths->pdata[i];
            Replacement next = { path, g_strconcat(path, COPY_SUFFIX, NULL), .folder = g_path_get_dirname(path) };
            if (stat(next.folder, &next.folder_status) == 0 && write_copy(path, next.copy)) {
                g_array_append_val(made, next);
                continue;
            }
            all_copied &= !is_program(path);
            g_free(next.copy);
            g_free(next.folder);
        }
    }
    /* Backwards, so that a folder ends with the time that it had before its first copy. */
    for (unsigned i = made->len; i-- > 0;) {
        const Replacement *each = &g_array_index(made, Replacement, i);
        /* Renaming over a file would make ext4 write the copy to disk, during the next launch. */
        unlink(each->path);
        rename(each->copy, each->path);
        utimensat(AT_FDCWD, each->folder,
                  (struct timespec[]){ each->folder_status.st_atim, each->folder_status.st_mtim }, 0);
        g_free(each->copy);
        g_free(each->folder);
    }
    return all_copied;
}
