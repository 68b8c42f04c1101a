/* An undisturbed series as flat and sloped lines, with no step or slope that its noise could have made. */
#pragma once

#include "report/history/lines.h"
#include "report/history/outliers.h"

typedef struct {
    Undisturbed runs;
    const double *values; /* one for each of those; disturbances raise them */
    double launch_spread; /* how far apart the best launches of a run typically are; 0 when that is not known */
} Sequence;

typedef struct {
    Line line;
    bool is_step; /* from the piece before; otherwise it is the first, or one of the two is sloped and they meet */
} Piece;

/* Pieces that cover the sequence in order. *noise becomes the standard deviation of the values about them. */
GArray *pieces_find(const Sequence *sequence, double *noise);
