#include "report/model/text.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/model/error.h"
#include "report/model/limits.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* `text` starts with ESC. Knows CSI (colours, cursor), OSC (links, titles) and the short ISO 2022 forms. */
static size_t escape_length(const char *text)
{
    size_t length = 1;
    if (text[1] == ']') {
        length += strcspn(text + 1, "\a\033\n");
        return length + (text[length] == '\a');
    }
    if (text[1] == '[')
        length = 2 + strspn(text + 2, "0123456789:;<=>?");
    length += strspn(text + length, "!\"#$%&'()*+,-./");
    return length + (text[length] >= '0' && text[length] <= '~');
}

static void strip_controls(GString *text)
{
    char *first_return = strchrnul(text->str, '\r'), *first_escape = strchrnul(text->str, '\033');
    char *out = MIN(first_return, first_escape);
    for (const char *in = out; *in;) {
        if (*in == '\033') {
            in += escape_length(in);
        } else if (*in == '\r') {
            in += strspn(in, "\r");
            in += *in == '\n';
            *out++ = '\n';
        } else {
            *out++ = *in++;
        }
    }
    g_string_truncate(text, (size_t)(out - text->str));
}

/* Most input is all ASCII, and older GLib validates a byte at a time: a tenth of reading a large file. */
static const char *skip_ascii(const char *text, const char *end)
{
    enum { BLOCK = 256 };
    for (; end - text >= BLOCK; text += BLOCK) {
        unsigned char is_other = 0;
        for (size_t i = 0; i < BLOCK; i++)
            is_other |= (signed char)text[i] <= 0;
        if (is_other)
            break;
    }
    return text;
}

void text_clean(GString *text)
{
    /* In place: g_utf8_make_valid can triple the size of binary output. */
    const char *end = text->str + text->len;
    for (const char *bad = skip_ascii(text->str, end); !g_utf8_validate_len(bad, (size_t)(end - bad), &bad);)
        text->str[bad - text->str] = '?';
    if (g_str_has_prefix(text->str, "\xef\xbb\xbf"))
        g_string_erase(text, 0, 3);
    strip_controls(text);
}

/* Huge pages spare a large file most of its page faults. */
static GString *new_buffer_for(FILE *file)
{
    struct stat status;
    size_t size =
        fstat(fileno(file), &status) == 0 && status.st_size < (off_t)LIMIT_INPUT_MIB << 20 ? (size_t)status.st_size : 0;
    GString *text = g_string_sized_new(size);
    size_t page = (size_t)getpagesize(), lead = -(uintptr_t)text->str % page;
    if (size > lead + page)
        madvise(text->str + lead, size - lead - page, MADV_HUGEPAGE);
    return text;
}

static bool read_stream(FILE *file, GString *text, GError **error)
{
    char chunk[64 * 1024];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        if (text->len + length >= (size_t)LIMIT_INPUT_MIB << 20)
            return input_error(error, "it is over the limit of %d MiB; split it", LIMIT_INPUT_MIB);
        g_string_append_len(text, chunk, (gssize)length);
    }
    if (ferror(file))
        return input_error(error, "%s", g_strerror(errno));
    if (g_str_has_prefix(text->str, "\xff\xfe") || g_str_has_prefix(text->str, "\xfe\xff"))
        return input_error(error, "it is UTF-16; save it as UTF-8");
    return true;
}

GString *text_read_file(const char *path, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "re");
    if (!file) {
        input_error(error, "cannot read '%s': %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GString) text = new_buffer_for(file);
    if (!read_stream(file, text, error)) {
        g_prefix_error(error, "cannot read '%s': ", path);
        return NULL;
    }
    text_clean(text);
    return g_steal_pointer(&text);
}

size_t text_line_at(const char *text, const char *position)
{
    size_t line = 1;
    for (; text < position; text++)
        line += *text == '\n';
    return line;
}

void text_replace(char **owned, char *text)
{
    g_free(*owned);
    *owned = text;
}

bool text_to_number(const char *text, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && !strpbrk(text, "xX");
}

enum { LONGEST_WORD = 40 };

/* Optimal string alignment distance, ignoring case: swapping two neighbours is one edit. */
static unsigned edit_distance(const char *a, const char *b)
{
    unsigned cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    size_t a_length = strlen(a), b_length = strlen(b);
    if (a_length > LONGEST_WORD || b_length > LONGEST_WORD)
        return G_MAXUINT;
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (unsigned)(i + j);
                continue;
            }
            unsigned replaced = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            cost[i][j] = MIN(replaced, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

const char *text_closest(const char *word, const char *const *choices)
{
    const char *closest = NULL;
    unsigned bound = strlen(word) > 4 ? 3 : 2;
    for (; *choices; choices++) {
        unsigned distance = edit_distance(word, *choices);
        if (distance < bound) {
            bound = distance;
            closest = *choices;
        }
    }
    return closest;
}

char *text_suggestion(const char *word, const char *const *choices)
{
    const char *closest = text_closest(word, choices);
    if (closest)
        return g_strdup_printf("did you mean '%s'?", closest);
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return g_strconcat("expected one of: ", list, NULL);
}
