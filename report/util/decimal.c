#include "report/util/decimal.h"

#include <math.h>
#include <stdlib.h>

/* All that a double holds exactly. */
static const double powers_of_ten[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

/* The integer nearest to number × 10^decimals. The fused multiply-add recovers what rounding the product lost. */
static long long shifted(double number, int decimals)
{
    double whole = round(number * powers_of_ten[decimals]);
    return (long long)whole + llround(fma(number, powers_of_ten[decimals], -whole));
}

static void append_shifted(GString *out, long long digits, int decimals)
{
    char text[32], *start = text + sizeof text;
    long long rest = llabs(digits);
    for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (place == decimals && place > 0)
            *--start = '.';
        *--start = (char)('0' + rest % 10);
    }
    if (digits < 0)
        *--start = '-';
    g_string_append_len(out, start, text + sizeof text - start);
}

void decimal_append_fixed(GString *out, double number, int decimals)
{
    append_shifted(out, shifted(number, decimals), decimals);
}

void decimal_append_exact(GString *out, double number)
{
    if (!(fabs(number) >= 1e-5 && fabs(number) < 1e14)) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(out, g_ascii_dtostr(text, sizeof text, number));
        return;
    }
    int decimals = 14 - (int)floor(log10(fabs(number)));
    long long digits = shifted(number, decimals);
    /* Both operands are exact, so the quotient is what a parser would read (Clinger's fast path). */
    if ((double)digits / powers_of_ten[decimals] != number) {
        decimals += 2;
        digits = shifted(number, decimals);
    }
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    append_shifted(out, digits, decimals);
}
