#include "bot/store/namesakes.h"

#include <string.h>

/* Of a name's parts, the first few may be missing. */
enum { MOST_PARTS_LEFT_OUT = 16 };

Namesakes *namesakes_new(const ResultSet *head)
{
    Namesakes *namesakes = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; head && i < head->results->len; i++) {
        Result *result = head->results->pdata[i];
        g_hash_table_insert(namesakes, result->key, result);
        char *end = result->key;
        for (unsigned parts = 0; parts < MOST_PARTS_LEFT_OUT && (end = strpbrk(end, "./:")); parts++) {
            end++;
            /* An end that two names share matches neither. */
            if (!result_set_find(head, end))
                g_hash_table_insert(namesakes, end, g_hash_table_contains(namesakes, end) ? NULL : result);
        }
    }
    return namesakes;
}

static const Result *find_namesake(Namesakes *namesakes, const ResultSet *stored, const Result *result, bool imported)
{
    const Result *namesake = g_hash_table_lookup(namesakes, result->key);
    if (!namesake || strcmp(namesake->key, result->key) == 0)
        return namesake;
    return imported && !result_set_find(stored, namesake->key) ? namesake : NULL;
}

unsigned namesakes_count(Namesakes *namesakes, const ResultSet *stored, bool imported)
{
    unsigned count = 0;
    for (unsigned i = 0; i < stored->results->len; i++)
        count += find_namesake(namesakes, stored, stored->results->pdata[i], imported) != NULL;
    return count;
}

void namesakes_copy(Namesakes *namesakes, const ResultSet *stored, bool imported, bool only_shared, ResultSet *to)
{
    for (unsigned i = 0; i < stored->results->len; i++) {
        const Result *result = stored->results->pdata[i];
        const Result *namesake = find_namesake(namesakes, stored, result, imported);
        const Result *named = namesake ? namesake : result;
        Reading reading = result_as_reading(result);
        reading.name = named->name;
        reading.family = named->family;
        reading.params = named->params;
        if ((namesake || !only_shared) && !result_set_find(to, named->key))
            result_set_add(to, &reading, NULL);
    }
}
