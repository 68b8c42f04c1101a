/* From a place in a program to the functions that it lies in. The programs are untrusted. */
#pragma once

#include <glib.h>

typedef struct Symbols Symbols;

Symbols *symbols_new(void);
void symbols_free(Symbols *symbols);

typedef struct {
    const char *name; /* as the linker knows it; borrowed from the Symbols */
    char *file;       /* absolute; NULL without debugging information */
    unsigned line;    /* of that place, or of the call that was inlined */
    guint64 bytes;    /* of the function; 0 for one that was inlined */
} SourceFrame;

/* The SourceFrames at `offset` in the function `symbol` of `program`: that function, and then those inlined into it.
 * The last bits of `address`, where that function began in memory, tell namesakes apart. Empty when it is not found. */
GArray *symbols_find(Symbols *symbols, const char *program, const char *symbol, guint64 address, guint64 offset);
