#include "bot/build/program.h"

#include <fcntl.h>
#include <gelf.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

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

bool bytes_are_equal(const char *a, const char *b, size_t size, const char *const roots[2])
{
    size_t length = roots && strlen(roots[0]) == strlen(roots[1]) ? strlen(roots[0]) : 0;
    for (const char *found; length > 0 && size > 0 && (found = memmem(a, size, roots[0], length));) {
        size_t before = (size_t)(found - a), done = before + length;
        if (memcmp(a, b, before) != 0 || memcmp(b + before, roots[1], length) != 0)
            return false;
        a += done;
        b += done;
        size -= done;
    }
    return size == 0 || memcmp(a, b, size) == 0;
}

bool programs_are_equal(const char *a, const char *b, ProgramPart part, const char *const roots[2])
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
            !bytes_are_equal(x->d_buf, y->d_buf, x->d_size, roots))
            break;
    }
    return false;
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
