/* Matching stored results with the head's. A stored name lacks the secrets that the head's may hold. An imported one
 * also matches the one result of the head that another tool would call so; where several have one name on both sides,
 * they match in their order. */
#pragma once

#include "report/model/result.h"

typedef struct {
    const ResultSet *head;
    GHashTable *results;   /* from a Result.key as it is stored to the Result of the head */
    GHashTable *namesakes; /* from each of action_keys_of to a GPtrArray of them; made when first needed */
    bool has_secrets;      /* some name of the head does */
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
