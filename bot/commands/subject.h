/* What `run` and `calibrate` measure: commits, their configuration, and their checkouts. */
#pragma once

#include "bot/measure/launch.h"

typedef struct {
    Workshop *workshop;
    Sources sources; /* the command finds these */
    Config *config;
    bool has_several_suites; /* before any were selected */
    Checkouts checkouts;
    Site site;
    GRand *random;
    Report *report;
} Subject;

/* Checks the options that need no repository, starts catching interrupts, and opens the workshop. */
bool subject_init(Subject *subject, const Options *options, GError **error);
void subject_clear(Subject *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_clear)

/* Reads the configuration that goes with the sources, and keeps the suites that were asked for. */
bool subject_configure(Subject *subject, const Options *options, GError **error);

/* Checks out the sides, applies the overlay, and names the sides in the report. */
bool subject_check_out(Subject *subject, GError **error);
