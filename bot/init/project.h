/* The files of the project that `init` looks at. Paths are relative to its root, which is ".". */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *root;
    char *default_branch;
    GPtrArray *files; /* shallowest first; none that is ignored, vendored, or named so that it would need quoting */
} Project;

/* The repository around the current folder, or that folder when there is none. */
void project_init(Project *project);
void project_clear(Project *project);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Project, project_clear)

/* Empty when it cannot be read. */
char *project_read(const Project *project, const char *path);

bool project_has(const Project *project, const char *folder, const char *name);

/* The first file whose path and text match these regular expressions, or NULL. Borrowed. */
const char *project_find(const Project *project, const char *path_pattern, const char *text_pattern);

/* The nearest folder above `path` that holds one of the space-separated `names`, or with `outermost` the farthest.
 * Failing that, the root. */
char *project_folder_with(const Project *project, const char *path, const char *names, bool outermost);
