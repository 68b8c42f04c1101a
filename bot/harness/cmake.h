/* Finding the programs of a C++ harness in CMake projects, through CMake's file API. */
#pragma once

#include "bot/harness/search.h"

typedef struct {
    SuiteKind kind;
    const char *keys;      /* of a suite, but for its build; with @PROGRAM@ */
    const char *mark;      /* matches the text of a source or CMake file of a project that uses it */
    const char *benchmark; /* matches the text of a source that defines a benchmark */
    const char *library;   /* matches the names by which a CMake file links it */
} CmakeHarness;

/* Adds a suite for each program whose sources define benchmarks. */
void cmake_find_suites(Search *search, const CmakeHarness *harness);
