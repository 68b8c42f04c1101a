#include "bot/explain/size_parts.h"

#include <gelf.h>
#include <math.h>
#include <string.h>

#include "bot/build/program.h"
#include "bot/explain/demangle.h"

typedef struct {
    GPtrArray *parts;
    GHashTable *symbols, *sections; /* each from a name to its SizePart */
    bool is_head;
} Ledger;

static void book(Ledger *ledger, const char *name, bool is_section, double bytes)
{
    GHashTable *known = is_section ? ledger->sections : ledger->symbols;
    g_autofree char *start = g_strndup(name, MAX_FUNCTION_NAME_BYTES - 3), *valid = g_utf8_make_valid(start, -1);
    SizePart *part = g_hash_table_lookup(known, valid);
    if (!part) {
        part = size_parts_add(ledger->parts);
        *part = (SizePart){ g_steal_pointer(&valid), .is_section = is_section };
        g_hash_table_insert(known, part->name, part);
    }
    *(ledger->is_head ? &part->head : &part->base) += bytes;
}

/* NULL for one that takes no room in the file. */
static const char *section_name(Elf *elf, size_t index, GElf_Shdr *header)
{
    size_t names = 0;
    bool is_stored = index > 0 && gelf_getshdr(elf_getscn(elf, index), header) && header->sh_type != SHT_NOBITS;
    return is_stored && elf_getshdrstrndx(elf, &names) == 0 ? elf_strptr(elf, names, header->sh_name) : NULL;
}

static Elf_Scn *find_section(Elf *elf, unsigned type, GElf_Shdr *header)
{
    Elf_Scn *section = NULL;
    while ((section = elf_nextscn(elf, section)) && !(gelf_getshdr(section, header) && header->sh_type == type))
        continue;
    return section;
}

/* Moves each symbol's bytes from its section to its name in the source, which a build's hashes are no part of. Of
 * several names for one address, the first counts. */
static void book_symbols(Ledger *ledger, Elf *elf, unsigned table_type)
{
    GElf_Shdr table, header;
    Elf_Scn *section = find_section(elf, table_type, &table);
    Elf_Data *data = section ? elf_getdata(section, NULL) : NULL;
    g_autoptr(GHashTable) addresses = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(double));
    GElf_Sym entry;
    for (int i = 0; data && gelf_getsym(data, i, &entry); i++) {
        char *symbol = elf_strptr(elf, table.sh_link, entry.st_name);
        const char *home = section_name(elf, entry.st_shndx, &header);
        double bytes = (double)entry.st_size;
        if (!symbol || !*symbol || !home || bytes == 0 ||
            !g_hash_table_add(addresses, GSIZE_TO_POINTER(entry.st_value)))
            continue;
        book(ledger, home, true, -bytes);
        g_ptr_array_add(symbols, symbol);
        g_array_append_val(sizes, bytes);
    }
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    demangle_all(symbols, names);
    for (unsigned i = 0; i < symbols->len; i++) {
        const char *name = g_hash_table_lookup(names, symbols->pdata[i]);
        book(ledger, name ? name : symbols->pdata[i], false, g_array_index(sizes, double, i));
    }
}

static void book_program(Ledger *ledger, Elf *elf, unsigned table_type)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *name = section_name(elf, elf_ndxscn(section), &header);
        if (name)
            book(ledger, name, true, (double)header.sh_size);
    }
    book_symbols(ledger, elf, table_type);
}

static double growth_of(const SizePart *part)
{
    return part->head - part->base;
}

static int compare_largest_first(const void *a, const void *b)
{
    double first = fabs(growth_of(*(SizePart *const *)a)), second = fabs(growth_of(*(SizePart *const *)b));
    return (first < second) - (first > second);
}

GPtrArray *size_parts_compare(const char *base, const char *head, bool grew)
{
    g_autoptr(Elf) before = program_open(base);
    g_autoptr(Elf) after = program_open(head);
    if (!before || !after)
        return NULL;
    g_autoptr(GPtrArray) parts = size_parts_new();
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) sections = g_hash_table_new(g_str_hash, g_str_equal);
    /* Where only one side is stripped, the other's symbols are not new. */
    GElf_Shdr unused;
    unsigned table_type =
        find_section(before, SHT_SYMTAB, &unused) && find_section(after, SHT_SYMTAB, &unused) ? SHT_SYMTAB : SHT_DYNSYM;
    book_program(&(Ledger){ parts, symbols, sections, false }, before, table_type);
    book_program(&(Ledger){ parts, symbols, sections, true }, after, table_type);

    for (unsigned i = parts->len; i-- > 0;)
        if (!((grew ? 1 : -1) * growth_of(parts->pdata[i]) > 0))
            g_ptr_array_remove_index_fast(parts, i);
    g_ptr_array_sort(parts, compare_largest_first);
    g_ptr_array_set_size(parts, (int)MIN(parts->len, MAX_CAUSES));
    return parts->len > 0 ? g_steal_pointer(&parts) : NULL;
}
