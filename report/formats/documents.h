/* Finding JSON documents among other output, and what readers of JSON share. A text may hold several documents. */
#pragma once

#include "report/formats/source.h"
#include "report/util/json.h"

typedef struct {
    const cJSON *json;

    const cJSON *context; /* the document's member that DocumentList names so, if it came before the list; else NULL */
} DocumentEntry;

/* A long list of benchmarks, which is read one entry at a time. */
typedef struct {
    const char *member; /* the document's member that is the list; NULL when the document itself is */
    const char *key;    /* the list is this format's if its first entry has this member */
    void (*read_entry)(Source *source, const DocumentEntry *entry, void *data);
    const char *context; /* NULL: "context" */
} DocumentList;

void documents_read_list(Source *source, const DocumentList *list, void *data);

/* Gets each document whole, and ignores those of other formats. */
typedef void (*DocumentReader)(Source *source, const cJSON *document, void *data);

void documents_read(Source *source, DocumentReader read, void *data);

/* The set of nodes that are null for a bare NaN or Infinity. `document` is the one that a DocumentReader has just got.
 */
GHashTable *document_find_non_finite(const Source *source, const cJSON *document);

/* The string `key`, failing the source and giving "" when there is none. */
const char *document_require_string(Source *source, const cJSON *object, const char *key);

/* The number `key`, which may be null (NAN) or a string. Fails the source when it is missing or anything else. */
double document_require_number(Source *source, const cJSON *object, const char *key);

/* A number, or a string that holds one; else NAN. */
double document_number(const cJSON *value);
double document_figure(const cJSON *object, const char *key);

/* Adds each member of `object` as a parameter. */
void document_read_params(const cJSON *object, Params **params);

/* Appends the numbers of an array, or of arrays within it, to the doubles in `samples`. */
void document_read_samples(const cJSON *array, GArray *samples);

/* Adds `reading` with the samples in `array`; when it has none, with the value `otherwise`. */
void document_add_samples(Source *source, Reading reading, const cJSON *array, double otherwise);
