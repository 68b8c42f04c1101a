/* Programs and shared libraries in the ELF format. Their content is untrusted. */
#pragma once

#include <glib.h>
#include <libelf.h>
#include <stdbool.h>

/* NULL unless it is a program or a shared library. */
Elf *program_open(const char *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

bool is_program(const char *path);

typedef struct {
    const char *name; /* borrowed from the Elf */
    guint64 address, bytes;
} ProgramFunction;

/* The ProgramFunctions in its tables of symbols. `elf` may be NULL. */
GArray *program_functions(Elf *elf);

typedef enum {
    PROGRAM_CODE,   /* its instructions, and where they lie */
    PROGRAM_LOADED, /* its data too, but no debugging information or build id */
} ProgramPart;

/* False too when either is no program. */
bool programs_are_equal(const char *a, const char *b, ProgramPart part);

/* Cuts the debugging data, the symbols that `strip` removes and the build id out of the bytes of a program's file,
 * along with the table that says where they are. Every other byte stays, also those in no section. Any other file is
 * left as it is. */
void program_cut_debugging_data(GString *file);

/* Whether the section of that name, such as ".comment", holds `text`. */
bool program_holds(const char *path, const char *section, const char *text);
