#include "report/render/figures.h"

#include <math.h>
#include <string.h>

#include "report/model/units.h"
#include "report/util/decimal.h"

#define UNKNOWN "–"

/* Multiples of a unit, each `step` times the one before. */
typedef struct {
    double step;
    const char *names[7];
} Ladder;

static const Ladder times = { 1e3, { " ns", " µs", " ms", " s" } };
static const Ladder decimal_bytes = { 1e3, { " B", " kB", " MB", " GB", " TB", " PB" } };
static const Ladder binary_bytes = { 1024, { " B", " KiB", " MiB", " GiB", " TiB", " PiB" } };
static const Ladder counts = { 1e3, { "", "k", "M", "G", "T", "P" } };

static void append_scientific(GString *out, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_formatd(text, sizeof text, "%.2e", number));
}

/* Three digits, or four when the first is a 1, so that a change of a fraction of a percent can be seen. */
static void append_digits(GString *out, double number, double reference)
{
    double size = fabs(number);
    if (size == 0) {
        g_string_append_c(out, '0');
    } else if (size >= 1e7 || size < 2e-4) {
        append_scientific(out, number);
    } else {
        /* The sides of a row get the same decimals while that leaves each 3 or 4 digits. */
        double own = 2 - floor(log10(size)), shared = reference > 0 ? 2 - floor(log10(reference / 2)) : own;
        decimal_append_fixed(out, number, (int)fmax(CLAMP(shared, own, own + 1), 0));
    }
}

static void append_on_ladder(GString *out, const Ladder *ladder, double value, double reference, bool whole)
{
    unsigned rung = 0;
    for (; ladder->names[rung + 1] && reference >= 999.5; rung++) {
        value /= ladder->step;
        reference /= ladder->step;
    }
    if (whole && rung == 0 && fabs(value) < 1e7)
        decimal_append_fixed(out, value, 0);
    else
        append_digits(out, value, reference);
    g_string_append(out, ladder->names[rung]);
}

/* As in "M keys/sec" and "GFLOPS", where a second multiple would only confuse. */
static bool starts_with_multiple(const char *spelling)
{
    return *spelling && strchr("kKMGT", *spelling) && !g_ascii_islower(spelling[1]);
}

char *figure_value(double value, const char *unit, double reference)
{
    unit = unit ? unit : "";
    Unit parsed = unit_parse(unit);
    if (!isfinite(parsed.quantity == QUANTITY_OTHER ? value : value * parsed.scale))
        return g_strdup(UNKNOWN);
    bool whole = value == round(value) && reference == round(reference);
    /* Far from the reference, a shared scale would cost more digits than it is worth. */
    if (!(fabs(value) < 1000 * fabs(reference) && fabs(reference) < 1000 * fabs(value)))
        reference = value;
    reference = fabs(reference);

    GString *out = g_string_new(NULL);
    if (parsed.quantity == QUANTITY_TIME) {
        append_on_ladder(out, &times, value * parsed.scale, reference * parsed.scale, false);
    } else if (parsed.quantity == QUANTITY_BYTES) {
        append_on_ladder(out, parsed.binary ? &binary_bytes : &decimal_bytes, value * parsed.scale,
                         reference * parsed.scale, whole);
        g_string_append(out, parsed.is_rate ? "/s" : "");
    } else {
        static const Ladder none = { 1, { "" } };
        bool as_it_is = reference < 1e4 || parsed.scale != 1 || starts_with_multiple(unit);
        append_on_ladder(out, as_it_is ? &none : &counts, value, reference, whole);
        if (*unit)
            g_string_append_printf(out, " %s", unit);
    }
    return g_string_free(out, false);
}

char *figure_bytes(double bytes)
{
    GString *out = g_string_new(NULL);
    decimal_append_fixed(out, bytes, 0);
    for (gssize place = (gssize)out->len - 3; place > 0; place -= 3)
        g_string_insert_c(out, place, ',');
    return g_string_free(g_string_append(out, " B"), false);
}

double figure_reference(double a, double b)
{
    return a == 0 || b == 0 ? fmax(fabs(a), fabs(b)) : fmin(fabs(a), fabs(b));
}

static char *percent_with_sign(double share, const char *plus)
{
    double percent = 100 * share, size = fabs(percent);
    if (!isfinite(percent))
        return g_strdup(UNKNOWN);
    GString *out = g_string_new(size < 0.05 ? "" : percent > 0 ? plus : "-");
    if (size >= 1e7)
        append_scientific(out, size);
    else
        decimal_append_fixed(out, size, size < 999.95);
    g_string_append_c(out, '%');
    return g_string_free(out, false);
}

char *figure_percent(double share)
{
    return percent_with_sign(share, "");
}

char *figure_change(double change)
{
    return percent_with_sign(change, "+");
}

char *figure_factor(double factor)
{
    if (!(factor >= 0 && factor < 1e15))
        return g_strdup(UNKNOWN);
    GString *out = g_string_new(NULL);
    decimal_append_fixed(out, factor, (factor < 9.995) + (factor < 49.95));
    return g_string_free(g_string_append(out, "×"), false);
}

char *figure_duration(double seconds)
{
    if (!(seconds >= 0 && seconds < 1e9))
        return g_strdup(UNKNOWN);
    GString *out = g_string_new(NULL);
    if (seconds > 0 && seconds < 0.095) {
        decimal_append_fixed(out, ceil(seconds * 1000), 0);
        g_string_append(out, " ms");
    } else if (seconds < 99.5) {
        decimal_append_fixed(out, seconds, seconds < 9.95);
        g_string_append(out, " s");
    } else if (seconds < 90 * 60) {
        decimal_append_fixed(out, seconds / 60, 0);
        g_string_append(out, " min");
    } else {
        decimal_append_fixed(out, seconds / 3600, 1);
        g_string_append(out, " h");
    }
    return g_string_free(out, false);
}
