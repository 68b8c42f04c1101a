/* The run that was chosen as a suite's baseline, and how to tell people about it. */
#pragma once

#include "bot/store/stored_run.h"

typedef enum {
    CHOSE_WANTED,   /* stored for the wanted commit */
    CHOSE_ANCESTOR, /* for its nearest stored ancestor */
    CHOSE_LATEST,   /* no commit was wanted */
    CHOSE_FALLBACK, /* the latest, for want of an ancestor */
} Reason;

typedef struct {
    char *suite;         /* the suite that it serves; may be NULL */
    const char *machine; /* that was wanted; may be NULL */
    const StoredRun *run;
    Reason reason;
} Choice;

/* "stored 3 days ago for the merge base". */
char *choice_note(const Choice *choice, GDateTime *now);

/* Warns when the run is not from this platform, which may be NULL, and the wanted kind of machine. */
void choice_warn(const Choice *choice, const char *name, const char *platform, GPtrArray *warnings);
