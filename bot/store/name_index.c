#include "bot/store/name_index.h"

#include <string.h>

#include "report/util/secrets.h"

/* Of a name's parts, the first few may be missing. */
enum { MOST_PARTS_LEFT_OUT = 16 };

NameIndex name_index_of(const ResultSet *head)
{
    NameIndex index = { .results = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    for (unsigned i = 0; i < head->results->len; i++) {
        Result *result = head->results->pdata[i];
        g_autofree char *key = secret_redact(result->key);
        index.has_secrets |= strcmp(key, result->key) != 0;
        g_hash_table_insert(index.results, g_strdup(key), result);
        const char *end = key;
        for (unsigned parts = 0; parts < MOST_PARTS_LEFT_OUT && (end = strpbrk(end, "./:")); parts++) {
            end++;
            /* An end that two names share matches neither. */
            if (!result_set_find(head, end))
                g_hash_table_insert(index.results, g_strdup(end),
                                    g_hash_table_contains(index.results, end) ? NULL : result);
        }
    }
    return index;
}

void name_index_clear(NameIndex *index)
{
    g_hash_table_unref(index->results);
}

static const Result *find_in_head(NameIndex *index, const ResultSet *stored, const Result *result, bool imported)
{
    const Result *in_head = g_hash_table_lookup(index->results, result->key);
    g_autofree char *whole = in_head ? secret_redact(in_head->key) : NULL;
    if (!in_head || strcmp(whole, result->key) == 0)
        return in_head;
    return imported && !result_set_find(stored, in_head->key) ? in_head : NULL;
}

unsigned name_index_count_shared(NameIndex *index, const ResultSet *stored, bool imported)
{
    unsigned count = 0;
    for (unsigned i = 0; i < stored->results->len; i++)
        count += find_in_head(index, stored, stored->results->pdata[i], imported) != NULL;
    return count;
}

void name_index_copy_results(NameIndex *index, const ResultSet *stored, bool imported, bool only_shared, ResultSet *to)
{
    for (unsigned i = 0; i < stored->results->len; i++) {
        const Result *result = stored->results->pdata[i];
        const Result *in_head = find_in_head(index, stored, result, imported);
        const Result *named = in_head ? in_head : result;
        Reading reading = result_as_reading(result);
        reading.name = named->name;
        reading.family = named->family;
        reading.params = named->params;
        reading.metric = named->metric;
        if ((in_head || !only_shared) && !result_set_find(to, named->key))
            result_set_add(to, &reading, NULL);
    }
}
