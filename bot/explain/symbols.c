#include "bot/explain/symbols.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <gelf.h>
#include <stdbool.h>

#include "bot/build/program.h"

enum { PAGE_BYTES = 4096, DEEPEST_NESTING = 64 };

typedef struct {
    Dwarf_Addr start, end;
    Dwarf_Die die;
} Range;

typedef struct {
    Elf *elf;
    Dwarf *dwarf;        /* may be NULL */
    GHashTable *symbols; /* from a key of symbol_key to a ProgramFunction */
    GArray *ranges;      /* Range, of every function */
} Program;

struct Symbols {
    GHashTable *programs; /* by path */
};

static char *symbol_key(const char *name, guint64 address)
{
    return g_strdup_printf("%x %s", (unsigned)(address % PAGE_BYTES), name);
}

static void read_symbols(Program *program)
{
    g_autoptr(GArray) functions = program_functions(program->elf);
    for (unsigned i = 0; i < functions->len; i++) {
        const ProgramFunction *function = &g_array_index(functions, ProgramFunction, i);
        g_hash_table_insert(program->symbols, symbol_key(function->name, function->address),
                            g_memdup2(function, sizeof *function));
    }
}

/* Clang and Go write no index of addresses, which libdw's own look-up would need. */
static void read_ranges(Program *program, Dwarf_Die *parent, unsigned depth)
{
    Dwarf_Die die;
    for (int status = dwarf_child(parent, &die); status == 0 && depth < DEEPEST_NESTING;
         status = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        Range range = { .die = die };
        Dwarf_Addr base = 0;
        for (ptrdiff_t next = 0;
             tag == DW_TAG_subprogram && (next = dwarf_ranges(&die, next, &base, &range.start, &range.end)) > 0;)
            g_array_append_val(program->ranges, range);
        if (tag == DW_TAG_namespace || tag == DW_TAG_structure_type || tag == DW_TAG_class_type ||
            tag == DW_TAG_subprogram)
            read_ranges(program, &die, depth + 1);
    }
}

static Program *program_read(const char *path)
{
    Program *program = g_new(Program, 1);
    *program = (Program){ program_open(path), .symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          .ranges = g_array_new(false, false, sizeof(Range)) };
    if (!program->elf)
        return program;
    read_symbols(program);
    program->dwarf = dwarf_begin_elf(program->elf, DWARF_C_READ, NULL);
    Dwarf_Die top;
    for (Dwarf_CU *unit = NULL;
         program->dwarf && dwarf_get_units(program->dwarf, unit, &unit, NULL, NULL, &top, NULL) == 0;)
        if (top.addr)
            read_ranges(program, &top, 0);
    return program;
}

static void program_free(void *pointer)
{
    Program *program = pointer;
    g_hash_table_unref(program->symbols);
    g_array_unref(program->ranges);
    dwarf_end(program->dwarf);
    elf_end(program->elf);
    g_free(program);
}

Symbols *symbols_new(void)
{
    return g_memdup2(&(Symbols){ g_hash_table_new_full(g_str_hash, g_str_equal, g_free, program_free) },
                     sizeof(Symbols));
}

void symbols_free(Symbols *symbols)
{
    g_hash_table_unref(symbols->programs);
    g_free(symbols);
}

static const char *text_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static Dwarf_Word number_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

/* Sets the place of the last of `frames`. */
static void set_place(GArray *frames, Dwarf_Die *unit, const char *file, Dwarf_Word line)
{
    const char *folder = text_attribute(unit, DW_AT_comp_dir);
    SourceFrame *frame = &g_array_index(frames, SourceFrame, frames->len - 1);
    frame->file = file ? g_canonicalize_filename(file, folder && *folder == '/' ? folder : "/") : NULL;
    frame->line = (unsigned)line;
}

/* Moves `scope` to its child that holds the address, if there is one. */
static bool enter_child(Dwarf_Die *scope, Dwarf_Addr address)
{
    Dwarf_Die child;
    for (int status = dwarf_child(scope, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
        if (dwarf_haspc(&child, address) == 1) {
            *scope = child;
            return true;
        }
    }
    return false;
}

static void add_inlined(GArray *frames, Dwarf_Die scope, Dwarf_Addr address)
{
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    if (!dwarf_diecu(&scope, &unit, NULL, NULL) || dwarf_getsrcfiles(&unit, &files, NULL) != 0)
        return;
    for (unsigned depth = 0; depth < DEEPEST_NESTING && enter_child(&scope, address); depth++) {
        const char *linked = text_attribute(&scope, DW_AT_linkage_name),
                   *name = linked ? linked : text_attribute(&scope, DW_AT_name);
        if (dwarf_tag(&scope) != DW_TAG_inlined_subroutine || !name)
            continue;
        set_place(frames, &unit, dwarf_filesrc(files, number_attribute(&scope, DW_AT_call_file), NULL, NULL),
                  number_attribute(&scope, DW_AT_call_line));
        g_array_append_vals(frames, &(SourceFrame){ .name = name }, 1);
    }
    /* At the edge of inlined code, the table of lines can name another file than the function's own. */
    Dwarf_Line *line = dwarf_getsrc_die(&unit, address);
    const char *declared = dwarf_decl_file(&scope);
    int number = 0;
    if (declared && dwarf_decl_line(&scope, &number) == 0)
        set_place(frames, &unit, declared, (Dwarf_Word)number);
    else if (line && dwarf_lineno(line, &number) == 0)
        set_place(frames, &unit, dwarf_linesrc(line, NULL, NULL), (Dwarf_Word)number);
}

static void frame_clear(void *frame)
{
    g_free(((SourceFrame *)frame)->file);
}

GArray *symbols_find(Symbols *symbols, const char *program, const char *symbol, guint64 address, guint64 offset)
{
    Program *opened = g_hash_table_lookup(symbols->programs, program);
    if (!opened)
        g_hash_table_insert(symbols->programs, g_strdup(program), opened = program_read(program));
    GArray *frames = g_array_new(false, false, sizeof(SourceFrame));
    g_array_set_clear_func(frames, frame_clear);
    g_autofree char *key = symbol_key(symbol, address);
    const ProgramFunction *found = g_hash_table_lookup(opened->symbols, key);
    if (!found)
        return frames;
    g_array_append_vals(frames, &(SourceFrame){ found->name, .bytes = found->bytes }, 1);
    Dwarf_Addr place = found->address + offset;
    for (unsigned i = 0; i < opened->ranges->len; i++) {
        const Range *range = &g_array_index(opened->ranges, Range, i);
        if (range->start > 0 && range->start <= place && place < range->end) {
            add_inlined(frames, range->die, place);
            break;
        }
    }
    return frames;
}
