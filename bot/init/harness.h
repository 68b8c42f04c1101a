/* Recognising a project's benchmark harnesses, and what it takes to run them. */
#pragma once

#include "bot/init/project.h"

/* Lines of YAML, indented for their places. */
typedef struct {
    GString *suites;
    GString *setup;     /* the workflow's steps that install the toolchains */
    GPtrArray *overlay; /* folders that hold nothing but benchmarks */
} Findings;

/* Logs what it finds. With no harness, the findings are examples to edit. */
void findings_init(Findings *findings, const Project *project);
void findings_clear(Findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)
