#include "report/model/units.h"

#include <math.h>
#include <string.h>

const char *const better_names[] = { "", "lower", "higher", NULL };

typedef struct {
    const char *spellings[9];
    Quantity quantity;
    bool binary;
    double scale;
} KnownUnit;

static const KnownUnit known_units[] = {
    { { "ns", "nsec", "nsecs", "nanosecond", "nanoseconds" }, QUANTITY_TIME, false, 1 },
    { { "us", "µs", "μs", "usec", "usecs", "µsec", "microsecond", "microseconds" }, QUANTITY_TIME, false, 1e3 },
    { { "ms", "msec", "msecs", "millisecond", "milliseconds" }, QUANTITY_TIME, false, 1e6 },
    { { "s", "sec", "secs", "second", "seconds" }, QUANTITY_TIME, false, 1e9 },
    { { "ps", "picosecond", "picoseconds" }, QUANTITY_TIME, false, 1e-3 },
    { { "min", "mins", "minute", "minutes" }, QUANTITY_TIME, false, 60e9 },
    { { "h", "hr", "hour", "hours" }, QUANTITY_TIME, false, 3600e9 },
    { { "B", "byte", "bytes" }, QUANTITY_BYTES, false, 1 },
    { { "kB", "KB", "kbytes", "kilobyte", "kilobytes" }, QUANTITY_BYTES, false, 1e3 },
    { { "MB", "megabyte", "megabytes" }, QUANTITY_BYTES, false, 1e6 },
    { { "GB", "gigabyte", "gigabytes" }, QUANTITY_BYTES, false, 1e9 },
    { { "TB", "terabyte", "terabytes" }, QUANTITY_BYTES, false, 1e12 },
    { { "KiB" }, QUANTITY_BYTES, true, 0x1p10 },
    { { "MiB" }, QUANTITY_BYTES, true, 0x1p20 },
    { { "GiB" }, QUANTITY_BYTES, true, 0x1p30 },
    { { "TiB" }, QUANTITY_BYTES, true, 0x1p40 },
};

static const KnownUnit *find_known(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known_units); i++) {
        for (const char *const *spelling = known_units[i].spellings; *spelling; spelling++) {
            /* Case matters only in the symbols of sizes, where "Mb" is bits. */
            bool exact = known_units[i].quantity == QUANTITY_BYTES && strlen(*spelling) <= 2;
            if ((exact ? strcmp(word, *spelling) : g_ascii_strcasecmp(word, *spelling)) == 0)
                return &known_units[i];
        }
    }
    return NULL;
}

/* Abbreviations that have "per second" or "per minute" in them, in any case. */
static bool is_rate_word(const char *word)
{
    static const char *const rates[] = { "hz",  "bps",  "ibps", "cps",  "cups", "dmips", "flops", "fps",
                                         "ips", "iops", "lups", "nps",  "opm",  "pps",   "qpm",   "qps",
                                         "rpm", "rps",  "sps",  "teps", "tpm",  "tps",   "wps" };
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++)
        if (g_ascii_strcasecmp(word, rates[i]) == 0)
            return true;
    return false;
}

/* A plain "ops" may as well be a count, but "OPS" and "Mops" are not used for one. */
static bool names_rate(const char *word)
{
    bool has_multiple = *word && strchr("kmgtp", g_ascii_tolower(*word));
    const char *stem = has_multiple ? word + 1 + (word[1] == ' ') : word;
    return is_rate_word(stem) || strcmp(word, "OPS") == 0 || (has_multiple && g_ascii_strcasecmp(stem, "ops") == 0);
}

/* "M keys", "million keys" and "Melem", but not "Messages". */
static const char *without_multiple(const char *word, double *scale)
{
    static const char *const joined_nouns[] = { "elem", "ops", "OPS",  "op",   "items", "keys",
                                                "b",    "bit", "bits", "FLOP", NULL };
    static const struct {
        const char *prefix;
        double scale;
    } multiples[] = { { "k", 1e3 },  { "K", 1e3 },        { "M", 1e6 },       { "G", 1e9 },
                      { "T", 1e12 }, { "thousand", 1e3 }, { "million", 1e6 }, { "billion", 1e9 } };
    for (size_t i = 0; i < G_N_ELEMENTS(multiples); i++) {
        if (!g_str_has_prefix(word, multiples[i].prefix))
            continue;
        const char *noun = word + strlen(multiples[i].prefix);
        if (*noun == ' ' || g_strv_contains(joined_nouns, noun) || is_rate_word(noun)) {
            *scale = multiples[i].scale;
            return noun + (*noun == ' ');
        }
    }
    return word;
}

static Unit parse_numerator(const char *word)
{
    const KnownUnit *known = find_known(word);
    if (known)
        return (Unit){ .quantity = known->quantity, .binary = known->binary, .scale = known->scale };

    Unit unit = { .quantity = QUANTITY_OTHER, .scale = 1 };
    g_strlcpy(unit.noun, without_multiple(word, &unit.scale), sizeof unit.noun);
    return unit;
}

/* Cuts `text` at its first "/" or "per", and returns what follows, or NULL. */
static char *split_denominator(char *text)
{
    static const char *const separators[] = { "/", "_per_", " per ", "-per-", " Per ", "Per" };
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        char *separator = strstr(text, separators[i]);
        /* "opsPerSecond", but not "Percent". */
        if (separator && !(*separators[i] == 'P' && !g_ascii_isupper(separator[strlen(separators[i])]))) {
            *separator = '\0';
            return g_strstrip(separator + strlen(separators[i]));
        }
    }
    return NULL;
}

/* As in "tokens/s/GPU" and "i/100ms". Cuts `denominators` up. */
static bool has_time_among(char *denominators)
{
    for (char *part = denominators, *rest = NULL; part; part = rest) {
        rest = split_denominator(part);
        const KnownUnit *known = find_known(g_strstrip(part + strspn(part, "0123456789")));
        if (known && known->quantity == QUANTITY_TIME)
            return true;
    }
    return false;
}

Unit unit_parse(const char *spelling)
{
    static const char *const per_call[] = { "op", "iter", "iteration", "call", "run", NULL };
    char text[sizeof((Unit){ 0 }).noun];
    if (g_strlcpy(text, spelling, sizeof text) >= sizeof text)
        return (Unit){ .quantity = QUANTITY_OTHER, .scale = NAN };

    char *denominator = split_denominator(text);
    Unit unit = parse_numerator(g_strstrip(text));
    if (!denominator || g_strv_contains(per_call, denominator)) {
        /* "flops/op" counts. */
        unit.is_rate = unit.noun[0] && !denominator && (is_rate_word(unit.noun) || names_rate(text));
        return unit;
    }
    const KnownUnit *per = find_known(denominator);
    if (!per || per->quantity != QUANTITY_TIME || unit.quantity == QUANTITY_TIME) {
        bool is_rate = unit.quantity != QUANTITY_TIME && has_time_among(denominator);
        unit = (Unit){ .quantity = QUANTITY_OTHER, .is_rate = is_rate, .scale = 1 };
        g_strlcpy(unit.noun, spelling, sizeof unit.noun);
        return unit;
    }
    unit.is_rate = true;
    unit.scale *= 1e9 / per->scale;
    return unit;
}

double unit_factor(const char *from, const char *to)
{
    if (strcmp(from, to) == 0)
        return 1;
    Unit source = unit_parse(from), target = unit_parse(to);
    bool alike =
        source.quantity == target.quantity && source.is_rate == target.is_rate && strcmp(source.noun, target.noun) == 0;
    return alike ? source.scale / target.scale : NAN;
}

double amount_in(const char *amount, const char *unit)
{
    char *end = NULL;
    double number = g_ascii_strtod(amount, &end);
    const char *own = end + strspn(end, " ");
    if (*own)
        return number * unit_factor(own, unit);
    return number == 0 || unit_parse(unit).quantity == QUANTITY_OTHER ? number : NAN;
}

Better unit_better(const char *spelling)
{
    return unit_parse(spelling).is_rate ? BETTER_HIGHER : BETTER_LOWER;
}
