#include "report/formats/numbers.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

enum { LONGEST_NUMBER = 400, GROUP_DIGITS = 3 };

static size_t prefix_length(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (g_str_has_prefix(text, *prefixes))
            return strlen(*prefixes);
    return 0;
}

static const char *skip_space(const char *text)
{
    static const char *const spaces[] = { " ", "\t", "\u00a0", "\u202f", "\u2009", NULL };
    for (size_t length; (length = prefix_length(text, spaces)) > 0;)
        text += length;
    return text;
}

/* A number's sign, digits, points and commas, without the marks that can only group digits. */
typedef struct {
    bool negative;
    char body[LONGEST_NUMBER];
    const char *rest;
} Mantissa;

static bool scan_mantissa(const char *text, Mantissa *mantissa)
{
    static const char *const minuses[] = { "-", "\u2212", NULL };
    static const char *const group_marks[] = { " ", "'", "_", "\u00a0", "\u202f", "\u2009", "\u2019", NULL };
    text = skip_space(text);
    *mantissa = (Mantissa){ .negative = prefix_length(text, minuses) > 0 };
    text += *text == '+' ? 1 : prefix_length(text, minuses);

    size_t length = 0;
    while (length < LONGEST_NUMBER - 1) {
        if (g_ascii_isdigit(*text) || ((*text == '.' || *text == ',') && g_ascii_isdigit(text[1]))) {
            mantissa->body[length++] = *text++;
            continue;
        }
        size_t mark = length > 0 ? prefix_length(text, group_marks) : 0;
        if (mark == 0 || strspn(text + mark, DIGITS) != GROUP_DIGITS)
            break;
        text += mark;
    }
    mantissa->rest = text + (*text == '.');
    return length > 0 && length < LONGEST_NUMBER - 1;
}

static size_t exponent_length(const char *text)
{
    if (*text != 'e' && *text != 'E')
        return 0;
    size_t start = text[1] == '+' || text[1] == '-' ? 2 : 1;
    size_t digits = strspn(text + start, DIGITS);
    return digits > 0 && digits < 6 ? start + digits : 0;
}

static char decimal_mark(const Mantissa *mantissa)
{
    const char *body = mantissa->body;
    const char *first = strpbrk(body, ".,");
    if (!first)
        return 0;
    const char *last = first;
    for (const char *c = first; *c; c++)
        last = g_ascii_isdigit(*c) ? last : c;
    if (last != first && *last == *first)
        return *last == '.' ? ',' : '.';
    bool may_group = last == first && strlen(last + 1) == GROUP_DIGITS && first > body &&
                     first - body <= GROUP_DIGITS && body[0] != '0' && exponent_length(mantissa->rest) == 0;
    if (may_group)
        return 0;
    return *last;
}

double number_step(const char *text, double value)
{
    Mantissa mantissa;
    double steps = 0;
    for (const char *c = scan_mantissa(text, &mantissa) ? mantissa.body : ""; *c; c++)
        steps = g_ascii_isdigit(*c) ? 10 * steps + (*c - '0') : steps;
    return steps > 0 && isfinite(value) ? fabs(value) / steps : 0;
}

char number_decimal_mark(const char *text)
{
    Mantissa mantissa;
    if (!scan_mantissa(text, &mantissa))
        return 0;
    return decimal_mark(&mantissa);
}

/* Rewrites `body` in C notation. False when it is something like "1.2.3". */
static bool remove_grouping(char *body, char decimal)
{
    char *out = body;
    bool in_fraction = false;
    for (const char *in = body; *in; in++) {
        if (g_ascii_isdigit(*in)) {
            *out++ = *in;
        } else if (in_fraction) {
            return false;
        } else if (*in == decimal) {
            *out++ = '.';
            in_fraction = true;
        } else {
            size_t digits = strspn(in + 1, DIGITS);
            bool is_lakh = digits == 2 && strchr(in + 1, *in) == in + 3;
            if (digits != GROUP_DIGITS && !is_lakh)
                return false;
        }
    }
    *out = '\0';
    return true;
}

static const char *scan_non_finite(const char *text, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end != text && !isfinite(*number) && !g_ascii_isalnum(*end) ? skip_space(end) : NULL;
}

const char *number_scan(const char *text, char decimal, double *number)
{
    Mantissa mantissa;
    if (!scan_mantissa(text, &mantissa))
        return scan_non_finite(text, number);
    char mark = decimal_mark(&mantissa);
    if (!mark)
        mark = decimal;
    if ((!mark && strchr(mantissa.body, ',')) || (mark == DECIMAL_IN_DOUBT && strpbrk(mantissa.body, ".,")))
        return NULL;
    if (!remove_grouping(mantissa.body, mark == ',' ? ',' : '.'))
        return NULL;

    size_t exponent = exponent_length(mantissa.rest);
    char plain[LONGEST_NUMBER + 8];
    g_strlcpy(g_stpcpy(plain, mantissa.body), mantissa.rest, exponent + 1);
    *number = g_ascii_strtod(plain, NULL) * (mantissa.negative ? -1 : 1);
    return skip_space(mantissa.rest + exponent);
}

double number_english(const char *text)
{
    double number = NAN;
    return number_scan(text, '.', &number) ? number : NAN;
}

static bool may_be_unit(const char *text)
{
    return !*text || *text == '%' || (g_unichar_isalpha(g_utf8_get_char(text)) && !strpbrk(text, DIGITS));
}

const char *number_read(Source *source, const char *text, char decimal, double *number)
{
    const char *unit = number_scan(text, decimal, number);
    if (unit && may_be_unit(unit))
        return unit;
    if (!unit && number_scan(text, '.', number))
        source_fail(source,
                    "'%s' is ambiguous: its mark may be decimal or group thousands; set 'decimal' to '.' or ','", text);
    else
        source_fail(source, "'%s' is not a number", text);
    return NULL;
}

const char *number_unit(Source *source, const char *suffix, const char *stated)
{
    if (*suffix && stated && isnan(unit_factor(suffix, stated)))
        source_fail(source, "a figure ends in '%s', which is no form of its unit '%s'", suffix, stated);
    return *suffix ? suffix : stated;
}

double number_spread(const char *text, char decimal, double value, const char *unit)
{
    static const char *const signs[] = { "±", "+/-", "+-", "stddev:", "stddev", "σ", NULL };
    text = skip_space(text);
    double spread = NAN;
    const char *rest = number_scan(text + prefix_length(text, signs), decimal, &spread);
    if (!rest)
        return NAN;
    if (*rest == '%')
        return fabs(spread) / 100;
    return fabs(spread * (*rest ? unit_factor(rest, unit ? unit : "") : 1) / value);
}

bool number_is_absent(const char *text)
{
    static const char *const words[] = { "", "-", "--", "\u2013", "\u2014", "n/a", "#n/a", "na", "null", "none" };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}
