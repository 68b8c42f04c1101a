/* Programs and shared libraries in the ELF format. Their content is untrusted. */
#pragma once

#include <stdbool.h>

bool is_program(const char *path);

typedef enum {
    PROGRAM_CODE,   /* its instructions, and where they lie */
    PROGRAM_LOADED, /* its data too, but no debugging information or build id */
} ProgramPart;

/* False too when either is no program. */
bool programs_are_equal(const char *a, const char *b, ProgramPart part);

/* Whether the section of that name, such as ".comment", holds `text`. */
bool program_holds(const char *path, const char *section, const char *text);
