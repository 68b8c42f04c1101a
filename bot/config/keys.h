/* The table of configuration keys, from which reading, overriding, freeing and the JSON Schema all come. */
#pragma once

#include "bot/config/config.h"

typedef enum {
    KIND_TEXT,     /* char * */
    KIND_PATH,     /* char *, inside the checkout */
    KIND_URL,      /* char *, the address of a web page, with no fragment */
    KIND_AMOUNT,   /* char *, for amount_in */
    KIND_WORD,     /* char *, one of the choices */
    KIND_CHOICE,   /* an enum: the index of one of the choices */
    KIND_FLAG,     /* bool */
    KIND_COUNT,    /* unsigned */
    KIND_NUMBER,   /* double, above zero */
    KIND_PERCENT,  /* double: 2% is 0.02 */
    KIND_DURATION, /* double, in seconds */
    KIND_REGEX,    /* GRegex * */
    KIND_TEXTS,    /* char **, from a list or one text */
    KIND_NAMES,    /* the same, but one text is split at commas */
    KIND_PATHS,    /* char ** of paths inside the checkout */
    KIND_ENV,      /* char ** of "KEY=VALUE", from a mapping */
    KIND_MATRIX,   /* the same, from a mapping of lists */
    KIND_SECTION,  /* a struct, from a mapping */
    KIND_SECTIONS, /* GPtrArray * of structs, from a list of mappings */
} KeyKind;

/* Whose file a key comes from on a pull request. A key that says nothing bears on the verdict. */
typedef enum {
    FROM_TARGET,        /* but a suite or pattern that the target branch lacks keeps its own */
    FROM_TARGET_ALWAYS, /* such a suite takes the target branch's default; for numbers only */
    FROM_HEAD, /* it only says how to get the figures, or how to show them; a section's keys say for themselves */
    FROM_HEAD_AS_NAME, /* and it tells which of the target branch's entries this one is */
} KeySource;

typedef struct Section Section;

typedef struct {
    const char *name;
    size_t offset;
    const char *help;
    const char *initial;                 /* the default as it would be written; may be NULL */
    const char *const *(*choices)(void); /* NULL-terminated; an empty one stands for "not given" */
    double least, most;                  /* for counts and percentages */
    const Section *section;
    KeyKind kind;
    KeySource source;
    bool required;
    bool inherited; /* a suite's key that may also stand at the top, for all suites */
} Key;

struct Section {
    const char *name;  /* "a suite" */
    const Key *keys;   /* ends with a NULL name */
    const void *blank; /* an object before any key is set */
    size_t size;
    bool (*check)(const void *object, GError **error); /* of how the keys go together; may be NULL */
};

extern const Section config_section, suite_section;

/* NULL when the section has no such key. */
const Key *section_find(const Section *section, const char *name);

/* The words that may be written for a key that has choices; NULL-terminated. */
const char *const *key_choices(const Key *key);

#define KEY_FIELD(type, object, key) G_STRUCT_MEMBER(type, object, (key)->offset)
