#include "bot/store/name_index.h"

#include <string.h>

#include "bot/store/action_names.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

/* A key orders the parameters by name, so their secrets are hidden before it is made. */
static char *key_as_stored(const Result *result)
{
    if (!secret_may_be_in(result->key))
        return g_strdup(result->key);
    g_autoptr(Params) params = params_without_secrets(result->params);
    g_autofree char *name = secret_redact(result->name), *family = secret_redact(result->family);
    g_autofree char *metric = secret_redact(result->metric);
    return result_key(name, family, params, metric);
}

NameIndex name_index_of(const ResultSet *head)
{
    NameIndex index = { .head = head, .results = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    for (unsigned i = 0; i < head->results->len; i++) {
        Result *result = head->results->pdata[i];
        char *key = key_as_stored(result);
        if (strcmp(key, result->key) != 0) {
            index.has_secrets = true;
            /* It may have been stored before that part of it was a secret. */
            g_hash_table_insert(index.results, g_strdup(result->key), result);
        }
        g_hash_table_insert(index.results, key, result);
    }
    return index;
}

void name_index_clear(NameIndex *index)
{
    g_hash_table_unref(index->results);
    g_clear_pointer(&index->namesakes, g_hash_table_unref);
}

static void index_namesakes(NameIndex *index)
{
    index->namesakes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < index->head->results->len; i++) {
        Result *result = index->head->results->pdata[i];
        g_autoptr(GPtrArray) keys = action_keys_of(result);
        for (unsigned j = 0; j < keys->len; j++) {
            g_autofree char *key = secret_redact(keys->pdata[j]);
            GPtrArray *namesakes = g_hash_table_lookup(index->namesakes, key);
            if (!namesakes)
                g_hash_table_insert(index->namesakes, g_steal_pointer(&key), namesakes = g_ptr_array_new());
            if (namesakes->len == 0 || namesakes->pdata[namesakes->len - 1] != result)
                g_ptr_array_add(namesakes, result);
        }
    }
}

/* From each key without its number to the highest number that it has. */
static GHashTable *count_namesakes(const ResultSet *stored)
{
    GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < stored->results->len; i++) {
        unsigned number = 1;
        char *key = result_key_without_number(stored->results->pdata[i], &number);
        unsigned count = MAX(number, GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)));
        g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
    }
    return counts;
}

typedef struct {
    const Result *in_head; /* NULL when it has none */
    bool is_by_order;
} Match;

static Match match_imported(const NameIndex *index, const ResultSet *stored, GHashTable *counts, const Result *result)
{
    unsigned number = 1;
    g_autofree char *key = result_key_without_number(result, &number);
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
    const Result *same = g_hash_table_lookup(index->results, result->key);
    const GPtrArray *namesakes = g_hash_table_lookup(index->namesakes, key);
    g_autofree char *parsed = namesakes ? NULL : action_key_with_parameters(result);
    namesakes = parsed ? g_hash_table_lookup(index->namesakes, parsed) : namesakes;
    unsigned in_head = namesakes ? namesakes->len : 0;

    if (count > 1 && in_head == count)
        return (Match){ namesakes->pdata[number - 1], namesakes->pdata[number - 1] != same };
    /* Which of several stored namesakes the head's only one is, nothing tells. */
    if (count > 1)
        return (Match){ in_head > 1 || number > 1 ? same : NULL, false };
    const Result *only = in_head == 1 ? namesakes->pdata[0] : NULL;
    return (Match){ same ? same : only && !result_set_find(stored, only->key) ? only : NULL, false };
}

/* A Match for each stored result. */
static Match *match_all(NameIndex *index, const ResultSet *stored, bool imported)
{
    if (imported && !index->namesakes)
        index_namesakes(index);
    g_autoptr(GHashTable) counts = imported ? count_namesakes(stored) : NULL;
    Match *matches = g_new(Match, stored->results->len);
    for (unsigned i = 0; i < stored->results->len; i++) {
        const Result *result = stored->results->pdata[i];
        matches[i] = imported ? match_imported(index, stored, counts, result)
                              : (Match){ g_hash_table_lookup(index->results, result->key), false };
    }
    return matches;
}

unsigned name_index_count_shared(NameIndex *index, const ResultSet *stored, bool imported)
{
    g_autofree Match *matches = match_all(index, stored, imported);
    unsigned count = 0;
    for (unsigned i = 0; i < stored->results->len; i++)
        count += matches[i].in_head != NULL;
    return count;
}

void name_index_copy_results(NameIndex *index, const ResultSet *stored, bool imported, bool only_shared, ResultSet *to)
{
    g_autofree Match *matches = match_all(index, stored, imported);
    bool has_warned = false;
    for (unsigned i = 0; i < stored->results->len; i++) {
        const Result *result = stored->results->pdata[i], *in_head = matches[i].in_head;
        const Result *named = in_head ? in_head : result;
        Reading reading = result_as_reading(result);
        reading.name = named->name;
        reading.family = named->family;
        reading.params = named->params;
        reading.metric = named->metric;
        /* It must not pass for a namesake that it was not matched with. */
        bool is_misleading = !in_head && g_hash_table_contains(index->results, result->key);
        if ((in_head || !only_shared) && !is_misleading && !result_set_find(to, named->key))
            result_set_add(to, &reading, NULL);
        if (matches[i].is_by_order && !has_warned)
            texts_add(to->warnings,
                      "benchmarks that were imported under one name, such as '%s', are matched in their order",
                      result->name);
        has_warned |= matches[i].is_by_order;
    }
}
