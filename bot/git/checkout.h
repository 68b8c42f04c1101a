/* The baseline and the head in scratch folders, complete enough to build. */
#pragma once

#include "bot/git/sources.h"
#include "bot/process/child.h"
#include "report/model/report.h"

typedef enum { SIDE_BASE, SIDE_HEAD, SIDE_COUNT } SideIndex;

typedef struct {
    char *roots[SIDE_COUNT]; /* paths of equal length; the baseline's is NULL when there is none */
    bool head_is_dirty;      /* the working tree differs from its commit */
} Checkouts;

/* Checks out into the workshop's folder. Submodules and LFS files that cannot be had become warnings in `report`. */
bool checkouts_create(Checkouts *checkouts, const Sources *sources, Workshop *workshop, Report *report, GError **error);

void checkouts_clear(Checkouts *checkouts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checkouts, checkouts_clear)
