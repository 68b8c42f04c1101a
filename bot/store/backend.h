/* Files that outlast the job: in a folder, or on a branch. Paths are relative, with slashes. */
#pragma once

#include "bot/git/libgit2.h"

typedef struct {
    const char *path;
    const char *text; /* NULL removes the file */
} Change;

typedef struct StoreBackend StoreBackend;
struct StoreBackend {
    /* Appends the path of every file under `folder`, which need not exist. */
    bool (*list)(StoreBackend *backend, const char *folder, GPtrArray *paths, GError **error);

    /* The cleaned text of a file that was listed. */
    GString *(*read)(StoreBackend *backend, const char *path, GError **error);

    /* Makes the Changes. A file that exists is never replaced, and none is ever seen half written. */
    bool (*change)(StoreBackend *backend, const GArray *changes, const char *message, GError **error);

    /* Sends all changes to origin, those of earlier jobs too. NULL for a folder. */
    bool (*push)(StoreBackend *backend, GError **error);

    void (*free)(StoreBackend *backend);
};

StoreBackend *folder_backend_new(const char *folder);

typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_PUSH } Access;

/* The branch of `clone` together with origin's. What does not stop the work is added to `warnings`. All arguments must
 * outlive the backend. */
StoreBackend *branch_backend_new(git_repository *clone, Access access, GPtrArray *warnings, GError **error);
