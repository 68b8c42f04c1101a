/* What a workflow installs and caches for the suites of each language. */
#pragma once

#include "bot/discover/project.h"

/* A file in which a project names the version of its language. */
typedef struct {
    const char *names;     /* with spaces between */
    const char *pattern;   /* for the text of one that the set-up action can follow */
    const char *input;     /* of that action, which takes its path */
    const char *otherwise; /* the input and its value, for a project without one */
} VersionFile;

/* Any member may be NULL. */
typedef struct {
    const char *packages; /* Debian's, with spaces between; PROGRAM:PACKAGE where the two names differ */
    const char *steps;    /* with @VERSION@ for the input that `version` gives */
    const char *cache;    /* the folder in which its tools keep their work, by content */
    VersionFile version;
} Toolchain;

/* The start of a build that reads CFLAGS. */
#define ALIGNED_FLAGS                                                                                                  \
    "# Aligned functions keep an edit to one from moving the others across cache lines. -g1 is for profiles.\n"        \
    "export CFLAGS=\"$CFLAGS -g1 -falign-functions=64\" CXXFLAGS=\"$CXXFLAGS -g1 -falign-functions=64\"\n"

extern const Toolchain autotools_toolchain, bazel_toolchain, cmake_toolchain, hyperfine_toolchain, meson_toolchain,
    k6_toolchain, c_toolchain, catch2_toolchain, dotnet_toolchain, gbench_toolchain, go_toolchain, gradle_toolchain,
    maven_toolchain, node_toolchain, python_toolchain, rust_nightly_toolchain, rust_toolchain;

/* That of the first build file at the project's root that benchbot knows; NULL when there is none. */
const Toolchain *toolchain_of_project(const Project *project);

/* Its steps, which may be none. They follow the version file that is nearest above the suite in `folder`. */
char *toolchain_steps(const Toolchain *toolchain, const Project *project, const char *folder);
