#include "bot/build/program.h"

#include <fcntl.h>
#include <gelf.h>
#include <stddef.h>
#include <string.h>
#include <unistd.h>

Elf *program_open(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    elf_version(EV_CURRENT);
    g_autoptr(Elf) elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    GElf_Ehdr header;
    bool runs = elf && gelf_getehdr(elf, &header) && (header.e_type == ET_EXEC || header.e_type == ET_DYN) &&
                elf_cntl(elf, ELF_C_FDREAD) == 0;
    close(descriptor);
    return runs ? g_steal_pointer(&elf) : NULL;
}

bool is_program(const char *path)
{
    g_autoptr(Elf) elf = program_open(path);
    return elf != NULL;
}

GArray *program_functions(Elf *elf)
{
    GArray *functions = g_array_new(false, false, sizeof(ProgramFunction));
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; elf && (section = elf_nextscn(elf, section)) && gelf_getshdr(section, &header);) {
        Elf_Data *data =
            header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM ? elf_getdata(section, NULL) : NULL;
        GElf_Sym entry;
        for (int i = 0; data && gelf_getsym(data, i, &entry); i++) {
            ProgramFunction function = { elf_strptr(elf, header.sh_link, entry.st_name), entry.st_value,
                                         entry.st_size };
            if (function.name && GELF_ST_TYPE(entry.st_info) == STT_FUNC)
                g_array_append_val(functions, function);
        }
    }
    return functions;
}

/* Moves *section on to the next one of that part, and returns its bytes; NULL past the last. */
static const Elf_Data *next_section(Elf *elf, Elf_Scn **section, GElf_Shdr *header, ProgramPart part)
{
    while ((*section = elf_nextscn(elf, *section)) && gelf_getshdr(*section, header)) {
        const Elf_Data *data = elf_rawdata(*section, NULL);
        if (data && data->d_buf && header->sh_type != SHT_NOTE &&
            header->sh_flags & (part == PROGRAM_CODE ? SHF_EXECINSTR : SHF_ALLOC))
            return data;
    }
    return NULL;
}

bool programs_are_equal(const char *a, const char *b, ProgramPart part)
{
    g_autoptr(Elf) first = program_open(a);
    g_autoptr(Elf) second = program_open(b);
    Elf_Scn *sections[2] = { NULL };
    for (GElf_Shdr headers[2]; first && second;) {
        const Elf_Data *x = next_section(first, &sections[0], &headers[0], part);
        const Elf_Data *y = next_section(second, &sections[1], &headers[1], part);
        if (!x || !y)
            return !x && !y;
        if (headers[0].sh_addr != headers[1].sh_addr || x->d_size != y->d_size ||
            memcmp(x->d_buf, y->d_buf, x->d_size) != 0)
            break;
    }
    return false;
}

typedef struct {
    size_t start, size;
    bool is_padded; /* by zeros, of which there are more or fewer with its size */
} Span;

static int compare_last_first(const void *a, const void *b)
{
    size_t x = ((const Span *)a)->start, y = ((const Span *)b)->start;
    return (x < y) - (x > y);
}

static GArray *find_debugging_data(GString *file)
{
    GArray *spans = g_array_new(false, false, sizeof(Span));
    elf_version(EV_CURRENT);
    g_autoptr(Elf) elf = elf_memory(file->str, file->len);
    const Elf64_Ehdr *whole = elf ? elf64_getehdr(elf) : NULL;
    size_t names = 0;
    if (!whole || elf_getshdrstrndx(elf, &names) != 0)
        return spans;
    g_array_append_vals(spans,
                        (Span[]){ { offsetof(Elf64_Ehdr, e_shoff), .size = sizeof whole->e_shoff },
                                  { whole->e_shoff, .size = (size_t)whole->e_shnum * whole->e_shentsize } },
                        2);
    GElf_Shdr header;
    for (Elf_Scn *each = NULL; (each = elf_nextscn(elf, each)) && gelf_getshdr(each, &header);) {
        const char *name = elf_strptr(elf, names, header.sh_name);
        bool is_loaded = header.sh_flags & SHF_ALLOC;
        if (name && header.sh_type != SHT_NOBITS &&
            g_regex_match_simple(is_loaded ? "^\\.note\\.(gnu\\.build-id|go\\.buildid)$"
                                           : "^\\.(z?debug_|(sym|str)tab$)",
                                 name, G_REGEX_RAW, 0))
            g_array_append_vals(spans, &(Span){ header.sh_offset, header.sh_size, !is_loaded }, 1);
    }
    return spans;
}

void program_cut_debugging_data(GString *file)
{
    g_autoptr(GArray) spans = find_debugging_data(file);
    g_array_sort(spans, compare_last_first);
    size_t limit = file->len;
    for (unsigned i = 0; i < spans->len; i++) {
        Span span = g_array_index(spans, Span, i);
        if (span.start > limit || span.size > limit - span.start)
            continue;
        while (span.is_padded && span.start + span.size < limit && file->str[span.start + span.size] == 0)
            span.size++;
        g_string_erase(file, (gssize)span.start, (gssize)span.size);
        limit = span.start;
    }
}

bool program_holds(const char *path, const char *section, const char *text)
{
    g_autoptr(Elf) elf = program_open(path);
    size_t names = 0;
    if (!elf || elf_getshdrstrndx(elf, &names) != 0)
        return false;
    GElf_Shdr header;
    for (Elf_Scn *each = NULL; (each = elf_nextscn(elf, each)) && gelf_getshdr(each, &header);) {
        const Elf_Data *data =
            g_strcmp0(elf_strptr(elf, names, header.sh_name), section) == 0 ? elf_rawdata(each, NULL) : NULL;
        if (data && data->d_buf && memmem(data->d_buf, data->d_size, text, strlen(text)))
            return true;
    }
    return false;
}
