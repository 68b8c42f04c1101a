/* Matching stored results with the head's. Other tools leave out the package, target or test case with which benchbot
 * begins a name, so an imported name also matches the one name of the head that ends with it. */
#pragma once

#include "report/model/result.h"

/* From a Result.key, or the end of one, to the Result of the head. */
typedef GHashTable NameIndex;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NameIndex, g_hash_table_unref)

/* Borrows from `head`, which may be NULL. */
NameIndex *name_index_new(const ResultSet *head);

/* How many of the stored results the head has too. */
unsigned name_index_count_shared(NameIndex *index, const ResultSet *stored, bool imported);

/* Adds to `to` the stored results that it lacks, under the head's names; with `only_shared`, those that the head has.
 */
void name_index_copy_results(NameIndex *index, const ResultSet *stored, bool imported, bool only_shared, ResultSet *to);
