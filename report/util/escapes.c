#include "report/util/escapes.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* One byte of a text, or one escape. */
typedef struct {
    size_t length; /* in the text */
    char meaning[sizeof "\U0010ffff"];
} Letter;

/* -1 unless `text` starts with that many hexadecimal digits. */
static int hex_at(const char *text, size_t digits)
{
    int value = 0;
    for (size_t i = 0; i < digits; i++) {
        if (!g_ascii_isxdigit(text[i]))
            return -1;
        value = value * 16 + g_ascii_xdigit_value(text[i]);
    }
    return value;
}

static int utf16_unit_at(const char *text)
{
    return text[0] == '\\' && text[1] == 'u' ? hex_at(text + 2, 4) : -1;
}

static Letter backslash_escape_at(const char *text)
{
    enum { UNIT_LENGTH = 6, HIGH = 0xd800, LOW = 0xdc00, HALF_MASK = 0xfc00 };
    int unit = utf16_unit_at(text);
    if (unit > 0) {
        int next = utf16_unit_at(text + UNIT_LENGTH);
        bool is_pair = (unit & HALF_MASK) == HIGH && (next & HALF_MASK) == LOW;
        Letter letter = { .length = is_pair ? 2 * UNIT_LENGTH : UNIT_LENGTH };
        g_unichar_to_utf8((gunichar)(is_pair ? 0x10000 + ((unit - HIGH) << 10) + (next - LOW) : unit), letter.meaning);
        return letter;
    }
    if (g_ascii_ispunct(text[1]) || text[1] == ' ')
        return (Letter){ 2, { text[1] } };
    return text[1] && strchr("fnrt", text[1]) ? (Letter){ 2, " " } : (Letter){ 1, "\\" };
}

/* `marks` are the characters that start an escape. All white space means a space. */
static Letter letter_at(const char *text, const char *marks)
{
    Letter letter = { 1, { *text } };
    if (*text == '\\' && strchr(marks, '\\'))
        letter = backslash_escape_at(text);
    else if (*text == '%' && strchr(marks, '%') && hex_at(text + 1, 2) > 0)
        letter = (Letter){ 3, { (char)hex_at(text + 1, 2) } };
    if (g_ascii_isspace(letter.meaning[0]))
        letter.meaning[0] = ' ';
    return letter;
}

/* Where the plain text goes on with a "+" of its own, the run ends before one. */
static size_t blank_length(const char *text, const char *marks, bool plus_follows)
{
    size_t length = 0;
    for (;;) {
        Letter letter = letter_at(text + length, marks);
        if (text[length] == '+' ? plus_follows && length > 0 : letter.meaning[0] != ' ')
            return length;
        length += letter.length;
    }
}

static size_t match(const char *text, const char *plain, const char *marks)
{
    size_t length = 0;
    while (*plain) {
        Letter letter = *plain == ' ' ? (Letter){ blank_length(text + length, marks, plain[1] == '+'), " " }
                                      : letter_at(text + length, marks);
        size_t meaning_length = strlen(letter.meaning);
        if (letter.length == 0 || meaning_length == 0 || strncmp(plain, letter.meaning, meaning_length) != 0)
            return 0;
        length += letter.length;
        plain += meaning_length;
    }
    return length;
}

char escapes_first_byte(const char *text)
{
    return letter_at(text, "%\\").meaning[0];
}

size_t escapes_match(const char *text, const char *plain)
{
    /* A "%" or a backslash of the plain text's own starts no escape, so each reading is tried. */
    static const char *const marks[] = { "%\\", "%", "\\", "" };
    size_t length = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(marks) && length == 0 && (i == 0 || strpbrk(plain, "%\\")); i++)
        length = match(text, plain, marks[i]);
    return length;
}
