#include "report/util/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "report/util/error.h"
#include "report/util/limits.h"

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

void text_clean(GString *text)
{
    if (!g_utf8_validate_len(text->str, text->len, NULL)) {
        /* Adopted, not copied: for binary output it is three times the size. */
        text_replace(&text->str, g_utf8_make_valid(text->str, (gssize)text->len));
        text->len = strlen(text->str);
        text->allocated_len = text->len + 1;
    }
    if (g_str_has_prefix(text->str, "\xef\xbb\xbf"))
        g_string_erase(text, 0, 3);
    strip_controls(text);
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
    g_autoptr(GString) text = g_string_new(NULL);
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

int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void text_replace(char **owned, char *text)
{
    g_free(*owned);
    *owned = text;
}

void texts_add(GPtrArray *texts, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_ptr_array_add(texts, g_steal_pointer(&text));
}

void texts_add_all(GPtrArray *texts, const GPtrArray *more)
{
    for (unsigned i = 0; i < more->len; i++)
        texts_add(texts, "%s", (const char *)more->pdata[i]);
}

void strv_append(char ***list, const char *text)
{
    size_t length = *list ? g_strv_length(*list) : 0;
    *list = g_renew(char *, *list, length + 2);
    (*list)[length] = g_strdup(text);
    (*list)[length + 1] = NULL;
}

void strv_add(char ***list, const char *text)
{
    if (!*list || !g_strv_contains((const char *const *)*list, text))
        strv_append(list, text);
}

bool text_to_number(const char *text, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && !strpbrk(text, "xX");
}

bool text_is_commit_id(const char *text)
{
    size_t digits = text ? strspn(text, "0123456789abcdef") : 0;
    return digits >= 4 && digits <= 64 && !text[digits];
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
    choices += choices[0] && !*choices[0];
    const char *closest = text_closest(word, choices);
    if (closest)
        return g_strdup_printf("did you mean '%s'?", closest);
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return g_strconcat("expected one of: ", list, NULL);
}

const char *plural(unsigned count)
{
    return count == 1 ? "" : "s";
}
