/* Matching stored results with the head's. Other tools leave out the package, target or test case with which benchbot
 * begins a name, so an imported name also matches the one name of the head that ends with it. And a stored name
 * lacks the secrets that the head's may hold. */
#pragma once

#include "report/model/result.h"

typedef struct {
    GHashTable *results; /* from a Result.key as it is stored, or the end of one, to the Result of the head */
    bool has_secrets;    /* some name of the head does */
} NameIndex;

void name_index_clear(NameIndex *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NameIndex, name_index_clear)

/* Borrows from `head`. */
NameIndex name_index_of(const ResultSet *head);

/* How many of the stored results the head has too. */
unsigned name_index_count_shared(NameIndex *index, const ResultSet *stored, bool imported);

/* Adds to `to` the stored results that it lacks, under the head's names; with `only_shared`, those that the head has.
 */
void name_index_copy_results(NameIndex *index, const ResultSet *stored, bool imported, bool only_shared, ResultSet *to);
