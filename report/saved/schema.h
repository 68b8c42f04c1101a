/* The JSON report's members and where each lives in the model. Writing and reading follow the same tables. */
#pragma once

#include "report/model/report.h"

/* Raised only when a member changes its meaning; new members need no new schema. */
enum { REPORT_SCHEMA = 1 };

enum { MAX_SAVED_SUITES = 10 * 1000, MAX_SAVED_BASELINES = 100, MAX_SAVED_STEPS = 1000 };

typedef enum {
    FIELD_TEXT,     /* char * */
    FIELD_TEXTS,    /* GPtrArray of strings */
    FIELD_NUMBER,   /* double */
    FIELD_NUMBERS,  /* GArray of doubles */
    FIELD_INTERVAL, /* two doubles in a row */
    FIELD_COUNT,    /* unsigned */
    FIELD_FLAG,     /* bool */
    FIELD_CHOICE,   /* an enum, which indexes `names` */
    FIELD_PARAMS,   /* Params * */
    FIELD_OBJECT,   /* a struct, described by `fields` */
    FIELD_SIDE,     /* Side; null unless it is present */
    FIELD_GEOMEAN,  /* Geomean; null when there is none */
    FIELD_NAMED,    /* a struct, like FIELD_OBJECT, that is absent while its first member, a string, is NULL */
    FIELD_LIST,     /* GPtrArray of structs, described by `fields` */
} FieldType;

typedef enum {
    FIELD_OPTIONAL,       /* left out when it is unknown or empty */
    FIELD_ALWAYS,         /* written even then */
    FIELD_REQUIRED,       /* a report without it is refused */
    FIELD_DERIVED,        /* always written and never read */
    FIELD_DERIVED_IF_ANY, /* the same, but left out when it is absent */
} FieldPresence;

typedef struct Field {
    const char *key; /* NULL ends a table */
    size_t offset;
    FieldType type;
    FieldPresence presence;
    const char *const *names;
    const struct Field *fields;
    void *(*add)(void *owner);      /* appends a blank entry to a list of the struct that the table describes */
    bool (*is_valid)(const char *); /* of a text that is not free */
    const char *expected;           /* what `is_valid` accepts, for a message */
    bool is_exact;                  /* a text in which no secret is looked for */
    unsigned limit;                 /* of a list's entries */
} Field;

extern const Field report_fields[];

/* Of Report.bisection. They stand among the report's own members. */
extern const Field bisection_fields[];
