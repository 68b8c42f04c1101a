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

/* Whether the file's text matches that regular expression, in which ^ is the start of any line. */
bool project_file_matches(const Project *project, const char *path, const char *pattern);

/* The files whose path and text match these regular expressions. With an empty `text_pattern` no file is read.
 * The paths are borrowed. */
GPtrArray *project_find(const Project *project, const char *path_pattern, const char *text_pattern);

/* The C and C++ files that are named like `program`, and have a main or benchmarks. `before` matches the path up to
 * that name. The paths are borrowed. */
GPtrArray *project_sources_of(const Project *project, const char *program, const char *before);

/* Whether `path` is one of its files. */
bool project_owns(const Project *project, const char *path);

/* `path`, which has an extension, without it. */
char *project_stem(const char *path);

/* `name` in `folder`, without any "./". */
char *project_path(const char *folder, const char *name);

/* `path`, which is `folder` or lies below it, as seen from there; borrowed, and empty for the folder itself. */
const char *project_path_within(const char *path, const char *folder);

/* The nearest folder above `path` that holds one of the space-separated `names`, or with `outermost` the farthest.
 * Failing that, the root. */
char *project_folder_with(const Project *project, const char *path, const char *names, bool outermost);
