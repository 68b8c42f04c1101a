#include "bot/config/trust.h"

#include <string.h>

#include "bot/config/keys.h"
#include "report/util/text.h"

typedef struct {
    const Config *target;
    GPtrArray *differing; /* the names of keys */
    GPtrArray *warnings;
    bool drops_suite;
} Adoption;

static size_t value_size(const Key *key)
{
    if (key->kind == KIND_FLAG)
        return sizeof(bool);
    if (key->kind == KIND_CHOICE || key->kind == KIND_COUNT)
        return sizeof(unsigned);
    return key->kind >= KIND_NUMBER && key->kind <= KIND_DURATION ? sizeof(double) : sizeof(void *);
}

static bool values_equal(const void *a, const void *b, const Key *key);

static bool entries_equal(const GPtrArray *a, const GPtrArray *b, const Section *section)
{
    if (!a || !b || a->len != b->len)
        return (a ? a->len : 0) == (b ? b->len : 0);
    for (unsigned i = 0; i < a->len; i++)
        for (const Key *key = section->keys; key->name; key++)
            if (!values_equal(a->pdata[i], b->pdata[i], key))
                return false;
    return true;
}

static bool values_equal(const void *a, const void *b, const Key *key)
{
    if (memcmp(&KEY_FIELD(char, a, key), &KEY_FIELD(char, b, key), value_size(key)) == 0)
        return true;
    if (key->kind >= KIND_CHOICE && key->kind <= KIND_DURATION)
        return false;
    const void *x = KEY_FIELD(void *, a, key), *y = KEY_FIELD(void *, b, key);
    if (key->kind == KIND_SECTIONS)
        return entries_equal(x, y, key->section);
    if (!x || !y)
        return false;
    if (key->kind == KIND_REGEX)
        return g_str_equal(g_regex_get_pattern(x), g_regex_get_pattern(y));
    return key->kind >= KIND_TEXTS ? g_strv_equal(x, y) : g_str_equal(x, y);
}

/* What the head had goes to the target, to be freed with it. */
static void take_value(Adoption *adoption, void *own, void *trusted, const Key *key)
{
    if (values_equal(own, trusted, key))
        return;
    texts_add(adoption->differing, "'%s'", key->name);
    max_align_t old;
    memcpy(&old, &KEY_FIELD(char, own, key), value_size(key));
    memcpy(&KEY_FIELD(char, own, key), &KEY_FIELD(char, trusted, key), value_size(key));
    if (key->source != FROM_TARGET_ALWAYS)
        memcpy(&KEY_FIELD(char, trusted, key), &old, value_size(key));
}

static void adopt_keys(Adoption *adoption, void *own, void *trusted, const Section *section);

/* Adopts from, and takes out of both lists, the entries that agree in `key`; with NULL, any. */
static void adopt_matching(Adoption *adoption, GPtrArray *own, GPtrArray *trusted, const Section *section,
                           const Key *key)
{
    for (unsigned i = 0; i < own->len;) {
        unsigned j = 0;
        while (j < trusted->len && key &&
               !(KEY_FIELD(void *, own->pdata[i], key) && values_equal(own->pdata[i], trusted->pdata[j], key)))
            j++;
        if (j < trusted->len)
            adopt_keys(adoption, g_ptr_array_remove_index(own, i), g_ptr_array_remove_index(trusted, j), section);
        else
            i++;
    }
}

static GPtrArray *borrow_entries(GPtrArray *entries)
{
    GPtrArray *borrowed = g_ptr_array_new();
    if (entries)
        g_ptr_array_extend(borrowed, entries, NULL, NULL);
    return borrowed;
}

/* Renaming an entry does not free it: one that matches none stands in for one that has gone. */
static void adopt_entries(Adoption *adoption, GPtrArray *own_entries, GPtrArray *trusted_entries,
                          const Section *section)
{
    g_autoptr(GPtrArray) own = borrow_entries(own_entries);
    g_autoptr(GPtrArray) trusted = borrow_entries(trusted_entries);
    for (const Key *key = section->keys; key->name; key++)
        if (key->source == FROM_HEAD_AS_NAME)
            adopt_matching(adoption, own, trusted, section, key);
    adopt_matching(adoption, own, trusted, section, NULL);
    if (section != &suite_section)
        return;
    for (unsigned i = 0; i < own->len; i++)
        for (const Key *key = section->keys; key->name; key++)
            if (key->source == FROM_TARGET_ALWAYS)
                take_value(adoption, own->pdata[i], adoption->target->defaults, key);
    adoption->drops_suite = trusted->len > 0;
    for (unsigned i = 0; i < trusted->len; i++)
        texts_add(adoption->warnings, "The head drops the suite '%s', so it is not measured.",
                  ((const Suite *)trusted->pdata[i])->name);
}

static void adopt_keys(Adoption *adoption, void *own, void *trusted, const Section *section)
{
    bool swaps_kind = section == &suite_section && !((Suite *)own)->sizes != !((Suite *)trusted)->sizes;
    for (const Key *key = section->keys; key->name; key++) {
        if (key->kind == KIND_SECTION)
            adopt_keys(adoption, &KEY_FIELD(char, own, key), &KEY_FIELD(char, trusted, key), key->section);
        else if (key->source < FROM_HEAD)
            take_value(adoption, own, trusted, key);
        else if (key->kind == KIND_SECTIONS)
            adopt_entries(adoption, KEY_FIELD(GPtrArray *, own, key), KEY_FIELD(GPtrArray *, trusted, key),
                          key->section);
    }
    Suite *suite = section == &suite_section && ((Suite *)own)->name ? own : NULL;
    /* Where only one of them has sizes, the target's way of getting figures comes whole. */
    for (const Key *key = section->keys; suite && swaps_kind && key->name; key++)
        if (key->source >= FROM_HEAD && key->kind != KIND_SECTION && !g_str_equal(key->name, "name"))
            take_value(adoption, own, trusted, key);
    /* The target's method may not go with the head's format. The default goes with all, and sees all. */
    if (suite && !section->check(own, NULL))
        suite->method = METHOD_ALTERNATE;
}

void config_adopt_trusted(Config *head, Config *target, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) differing = g_ptr_array_new_with_free_func(g_free);
    Adoption adoption = { target, differing, .warnings = warnings };
    adopt_keys(&adoption, head, target, &config_section);
    adopt_keys(&adoption, head->defaults, target->defaults, &suite_section);
    head->drops_suite = adoption.drops_suite;
    g_ptr_array_add(differing, NULL);
    g_autofree char *names = g_strjoinv(", ", (char **)differing->pdata);
    if (*names)
        texts_add(warnings,
                  "The head changes %s in the configuration. The target branch's settings apply until it is merged.",
                  names);
}
