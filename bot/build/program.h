/* Programs and shared libraries in the ELF format. Their content is untrusted. */
#pragma once

#include <libelf.h>
#include <stdbool.h>
#include <stddef.h>

/* NULL unless it is a program or a shared library. */
Elf *program_open(const char *path);

bool is_program(const char *path);

typedef enum {
    PROGRAM_CODE,   /* its instructions, and where they lie */
    PROGRAM_LOADED, /* its data too, but no debugging information or build id */
} ProgramPart;

/* False too when either is no program. `roots` is NULL, or their two checkouts, whose paths then count as equal. */
bool programs_are_equal(const char *a, const char *b, ProgramPart part, const char *const roots[2]);

/* Whether the bytes are equal but for those paths, which are of one length. */
bool bytes_are_equal(const char *a, const char *b, size_t size, const char *const roots[2]);

/* Whether the section of that name, such as ".comment", holds `text`. */
bool program_holds(const char *path, const char *section, const char *text);
