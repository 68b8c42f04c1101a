/* What decides what a build makes, as digests. Whatever may matter counts, since a needless difference costs only time.
 */
#pragma once

#include "bot/config/config.h"

/* Those that change most rarely come first. */
typedef enum {
    INPUT_MACHINE,   /* the processor, and what is installed */
    INPUT_COMMANDS,  /* of the whole configuration, with their folders, their variables and the files that they name */
    INPUT_VARIABLES, /* all that the commands get, but those that merely tell one run from the next */
    INPUT_SELECTION, /* the suites that are built, and the filter */
    INPUT_SOURCES,   /* every file of the checkout, its commit and its tags */
    INPUT_COUNT,
} BuildInput;

typedef struct {
    char *digests[INPUT_COUNT];
    bool has_assembler_includes; /* a source has the directive .include, which no preprocessor sees */
    bool has_cgo;
    GPtrArray *git_folders; /* the checkout's own and its submodules', from its root */
} BuildInputs;

/* For building `suites` in the fresh checkout at `root`. `side_env` is the side's own variables, and may be NULL. */
BuildInputs build_inputs_read(const char *root, const Config *config, const GPtrArray *suites, char **side_env);
void build_inputs_clear(BuildInputs *inputs);
