/* Where a benchmark's time went, as a report holds it. Names and paths are untrusted. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MAX_CAUSES = 8, MAX_STACKS = 1600, MAX_STACK_DEPTH = 48, MAX_FUNCTION_NAME_BYTES = 240 };

/* The name under which time away from the program's own code is counted. */
#define FUNCTION_WAITING "[waiting]"

/* These stand in Explanation.stacks for what was left out. */
#define FUNCTION_SMALLER_CALLS "[smaller calls]"
#define FUNCTION_MORE_CALLS "[calls in between]"

typedef struct {
    char *name;
    char *file;               /* from the root of the head; NULL when it is not the project's, or was not found */
    unsigned line, last_line; /* 0 when they are not known */
    bool edited;              /* its source differs between the sides */
    bool changed;             /* that, or the size of its machine code does */
} Function;

/* A function whose own time differs by more than the sampling noise. */
typedef struct {
    Function function;
    double base, head; /* its own share of the benchmark's value, in that unit */
    char *former_name; /* when it stands in for one that only the baseline has; else NULL */
    Function caller;   /* of one that was not edited: the edited one, or else the project's own, that led to most of the
                        * difference; its name may be NULL */
    Function inlined;  /* when neither was edited: an edited one that is inlined into them; its name may be NULL */
} Cause;

typedef struct {
    GPtrArray *frames; /* names, the outermost first */
    double base, head; /* the shares of each side's samples that ended in it */
} Stack;

/* A symbol of a program, or the rest of one of its sections. */
typedef struct {
    char *name;
    bool is_section;
    double base, head; /* bytes */
} SizePart;

/* An empty array that owns its SizeParts, and a blank entry at the end of one. */
GPtrArray *size_parts_new(void);
SizePart *size_parts_add(GPtrArray *parts);

/* Its causes and stacks are NULL unless the benchmark was profiled. */
typedef struct {
    unsigned samples;     /* on the side that had fewer */
    GPtrArray *causes;    /* Cause, the largest contribution to the change first */
    GPtrArray *stacks;    /* Stack */
    Cause with_libraries; /* the first when each of the project's functions is charged for the library code that it
                             calls; its name may be NULL */
    char *folded[2];      /* each side's whole profile, as lines of "outer;inner COUNT"; not saved; may be NULL */
    GPtrArray *parts; /* SizePart: those that account for most of a change in size, the largest first; may be NULL */
} Explanation;

/* Makes the arrays, unless it has them. */
void explanation_start(Explanation *explanation);
void explanation_clear(Explanation *explanation);

/* These append a blank entry, which the explanation owns. */
Cause *explanation_add_cause(Explanation *explanation);
Stack *explanation_add_stack(Explanation *explanation);

Function function_copy(const Function *function);
void function_clear(Function *function);
