#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/store/backend.h"
#include "report/util/text.h"

typedef struct {
    StoreBackend backend;
    char *root;
} Folder;

static char *locate(StoreBackend *backend, const char *path)
{
    return g_build_filename(((Folder *)backend)->root, path, NULL);
}

static bool folder_list(StoreBackend *backend, const char *folder, GPtrArray *paths, GError **error)
{
    g_autofree char *location = locate(backend, folder);
    g_autoptr(GError) open_error = NULL;
    g_autoptr(GDir) directory = g_dir_open(location, 0, &open_error);
    if (!directory)
        return open_error->code == G_FILE_ERROR_NOENT ||
               job_error(error, "cannot read the store: %s", open_error->message);

    for (const char *name; (name = g_dir_read_name(directory));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *child = locate(backend, path);
        struct stat status;
        if (lstat(child, &status) < 0)
            continue;
        if (S_ISDIR(status.st_mode) && !folder_list(backend, path, paths, error))
            return false;
        if (S_ISREG(status.st_mode))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return true;
}

static GString *folder_read(StoreBackend *backend, const char *path, GError **error)
{
    g_autofree char *location = locate(backend, path);
    return text_read_file(location, error);
}

static bool add_file(const char *location, const char *text, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(location);
    if (g_mkdir_with_parents(folder, 0777) < 0)
        return job_error(error, "cannot create '%s': %s", folder, g_strerror(errno));
    return g_file_test(location, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
           g_file_set_contents_full(location, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

static bool remove_file(const char *location, GError **error)
{
    return unlink(location) == 0 || errno == ENOENT ||
           job_error(error, "cannot remove '%s': %s", location, g_strerror(errno));
}

static bool folder_change(StoreBackend *backend, const GArray *changes, G_GNUC_UNUSED const char *message,
                          GError **error)
{
    for (unsigned i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        g_autofree char *location = locate(backend, change->path);
        if (!(change->text ? add_file(location, change->text, error) : remove_file(location, error)))
            return false;
    }
    return true;
}

static void folder_free(StoreBackend *backend)
{
    g_free(((Folder *)backend)->root);
    g_free(backend);
}

StoreBackend *folder_backend_new(const char *folder)
{
    Folder *self = g_new(Folder, 1);
    self->backend =
        (StoreBackend){ .list = folder_list, .read = folder_read, .change = folder_change, .free = folder_free };
    self->root = g_strdup(folder);
    return &self->backend;
}
