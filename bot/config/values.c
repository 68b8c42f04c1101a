#include "bot/config/values.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "report/model/report.h"
#include "report/util/error.h"
#include "report/util/text.h"

static bool parse_choice(const Key *key, const char *text, unsigned *index, GError **error)
{
    const char *const *choices = key->choices();
    for (*index = 0; choices[*index]; ++*index)
        if (g_ascii_strcasecmp(choices[*index], text) == 0)
            return true;
    g_autofree char *suggestion = text_suggestion(text, choices);
    return input_error(error, "unknown %s '%s'; %s", key->name, text, suggestion);
}

static bool parse_flag(const char *text, bool *flag, GError **error)
{
    g_autofree char *word = g_ascii_strdown(text, -1);
    *flag = g_strv_contains((const char *[]){ "true", "yes", "on", NULL }, word);
    return *flag || g_strv_contains((const char *[]){ "false", "no", "off", NULL }, word) ||
           input_error(error, "'%s' is neither true nor false", text);
}

static bool parse_count(const Key *key, const char *text, unsigned *count, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, (guint64)key->least, (guint64)key->most, &number, NULL))
        return input_error(error, "%s takes a whole number from %g to %g, not '%s'", key->name, key->least, key->most,
                           text);
    *count = (unsigned)number;
    return true;
}

static bool parse_percent(const Key *key, const char *text, double *share, GError **error)
{
    char *end = NULL;
    double percent = g_ascii_strtod(text, &end);
    /* A bare 0.05 could mean 5% or 0.05%. */
    if (end == text || (strcmp(end + strspn(end, " "), "%") != 0 && strcmp(text, "0") != 0))
        return input_error(error, "'%s' is not a percentage; write it with its sign, like 2%% or 0.5%%", text);
    if (!(percent >= key->least && percent <= key->most))
        return input_error(error, "%s goes from %g%% to %g%%, not '%s'", key->name, key->least, key->most, text);
    *share = percent / 100;
    return true;
}

static bool parse_duration(const char *text, double *seconds, GError **error)
{
    *seconds = 0;
    for (const char *rest = text; *rest;) {
        char *end = NULL;
        double amount = g_ascii_strtod(rest, &end);
        const char *word = end + strspn(end, " ");
        g_autofree char *unit = g_strndup(word, strcspn(word, " .0123456789"));
        double factor = unit_factor(g_ascii_strcasecmp(unit, "m") == 0 ? "min" : unit, "s");
        if (end == rest || !(amount * factor >= 0))
            return input_error(error, "'%s' is not a duration; give its unit, like 90s, 10m or 1h30m", text);
        *seconds += amount * factor;
        rest = word + strlen(unit);
    }
    return (*seconds > 0 && isfinite(*seconds)) || input_error(error, "'%s' leaves no time; give more than 0", text);
}

static bool check_path(const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_path_is_absolute(text) || g_strv_contains((const char *const *)parts, ".."))
        return input_error(error, "'%s' is outside the checkout; give a path from its root, without '..'", text);
    return true;
}

bool value_append(void *object, const Key *key, const char *text, GError **error)
{
    if (key->kind == KIND_PATHS && !check_path(text, error))
        return false;
    strv_append(&KEY_FIELD(char **, object, key), text);
    return true;
}

static bool append_names(void *object, const Key *key, const char *text, GError **error)
{
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    for (char **name = names; *name; name++)
        if (*g_strstrip(*name) && !value_append(object, key, *name, error))
            return false;
    return true;
}

bool value_set(void *object, const Key *key, const char *text, GError **error)
{
    value_clear(object, key);
    if (!*text)
        return input_error(error, "'%s' has no value; give one, or leave it out", key->name);

    unsigned index = 0;
    switch (key->kind) {
    case KIND_TEXT:
    case KIND_PATH:
        KEY_FIELD(char *, object, key) = g_strdup(text);
        return key->kind == KIND_TEXT || check_path(text, error);
    case KIND_URL:
        KEY_FIELD(char *, object, key) = g_strdup(text);
        return (url_is_plain(text) && !strchr(text, '#')) ||
               input_error(error, "'%s' takes an address with no '#' in it, like https://example.com/project/",
                           key->name);
    case KIND_AMOUNT:
        KEY_FIELD(char *, object, key) = g_strdup(text);
        return g_regex_match_simple("^-?\\d++(\\.\\d++)?+(e[+-]?\\d++)?+ *+(?![\\d.,])", text, 0, 0) ||
               input_error(error, "%s takes a number and its unit, like 50 ms or 1.5 MB, not '%s'", key->name, text);
    case KIND_WORD:
        if (!parse_choice(key, text, &index, error))
            return false;
        KEY_FIELD(char *, object, key) = g_strdup(key->choices()[index]);
        return true;
    case KIND_CHOICE:
        return parse_choice(key, text, &KEY_FIELD(unsigned, object, key), error);
    case KIND_FLAG:
        return parse_flag(text, &KEY_FIELD(bool, object, key), error);
    case KIND_COUNT:
        return parse_count(key, text, &KEY_FIELD(unsigned, object, key), error);
    case KIND_NUMBER: {
        double *number = &KEY_FIELD(double, object, key);
        return (text_to_number(text, number) && isfinite(*number) && *number > 0) ||
               input_error(error, "%s takes a number above 0, like 1000 or 0.001, not '%s'", key->name, text);
    }
    case KIND_PERCENT:
        return parse_percent(key, text, &KEY_FIELD(double, object, key), error);
    case KIND_DURATION:
        return parse_duration(text, &KEY_FIELD(double, object, key), error);
    case KIND_REGEX:
        return (KEY_FIELD(GRegex *, object, key) = pattern_compile(text, error)) != NULL;
    case KIND_TEXTS:
    case KIND_PATHS:
        return value_append(object, key, text, error);
    case KIND_NAMES:
        return append_names(object, key, text, error);
    default:
        g_assert_not_reached();
    }
}

bool value_set_variable(char ***env, const char *name, const char *value, GError **error)
{
    if (!*name || strpbrk(name, "= \t\n"))
        return input_error(error, "'%s' cannot be the name of a variable", name);
    *env = g_environ_setenv(*env, name, value, true);
    return true;
}

static void values_clear(void *object, const Section *section)
{
    for (const Key *key = section->keys; key->name; key++)
        value_clear(object, key);
}

void value_clear(void *object, const Key *key)
{
    switch (key->kind) {
    case KIND_TEXT:
    case KIND_PATH:
    case KIND_URL:
    case KIND_AMOUNT:
    case KIND_WORD:
        g_clear_pointer(&KEY_FIELD(char *, object, key), g_free);
        break;
    case KIND_REGEX:
        g_clear_pointer(&KEY_FIELD(GRegex *, object, key), g_regex_unref);
        break;
    case KIND_TEXTS:
    case KIND_NAMES:
    case KIND_PATHS:
    case KIND_ENV:
    case KIND_MATRIX:
        g_clear_pointer(&KEY_FIELD(char **, object, key), g_strfreev);
        break;
    case KIND_SECTION:
        values_clear(&KEY_FIELD(char, object, key), key->section);
        break;
    case KIND_SECTIONS:
        g_clear_pointer(&KEY_FIELD(GPtrArray *, object, key), g_ptr_array_unref);
        break;
    default:
        break;
    }
}

/* Precedes each object, so that one function can free them all. */
typedef union {
    const Section *section;
    max_align_t alignment;
} Header;

void *values_new(const Section *section)
{
    Header *header = g_malloc(sizeof *header + section->size);
    header->section = section;
    void *object = memcpy(header + 1, section->blank, section->size);
    for (const Key *key = section->keys; key->name; key++)
        if (key->initial && !value_set(object, key, key->initial, NULL))
            g_assert_not_reached();
    return object;
}

static void own_values(void *object, const Section *section)
{
    for (const Key *key = section->keys; key->name; key++) {
        void **field = &KEY_FIELD(void *, object, key);
        if (key->kind == KIND_SECTION)
            own_values(field, key->section);
        else if (key->kind <= KIND_WORD)
            *field = g_strdup(*field);
        else if (key->kind == KIND_REGEX && *field)
            g_regex_ref(*field);
        else if (key->kind == KIND_SECTIONS && *field)
            g_ptr_array_ref(*field);
        else if (key->kind >= KIND_TEXTS)
            *field = g_strdupv(*field);
    }
}

void *values_copy(const void *object)
{
    const Header *header = (const Header *)object - 1;
    Header *copy = g_memdup2(header, sizeof *header + header->section->size);
    own_values(copy + 1, header->section);
    return copy + 1;
}

void values_free(void *object)
{
    Header *header = (Header *)object - 1;
    values_clear(object, header->section);
    g_free(header);
}
