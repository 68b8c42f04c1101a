#include "report/formats/several_files.h"

#include "report/util/text.h"

/* Without what counts repeats: the number of a run, a name that is only a number, or a time stamp. */
static char *without_repeat_number(const char *path)
{
    g_autoptr(GRegex) number =
        g_regex_new("(?:run|rep|repeat|repetition|trial|iter|iteration|round|attempt)[-_. ]?\\K\\d+|"
                    "(?<![^/])\\d+(?=[./]|$)|\\d(?:[-_T:.]?\\d){7,}",
                    G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(number, path, -1, 0, "", 0, NULL);
}

static bool add_result(ResultSet *all, const Result *result, const char *file, GError **error)
{
    Reading reading = result_as_reading(result);
    g_autofree char *name = file ? g_strdup_printf("%s (%s)", result->name, file) : NULL;
    g_autofree char *family = file ? g_strdup_printf("%s (%s)", result->family, file) : NULL;
    if (file) {
        reading.selector = result->selector ? result->selector : result->name;
        reading.name = name;
        reading.family = family;
    }
    return result_set_add(all, &reading, error);
}

bool files_join(const GPtrArray *sets, const GPtrArray *paths, ResultSet *all, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) file_of_key = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) namesakes = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < sets->len; i++) {
        const ResultSet *set = sets->pdata[i];
        g_ptr_array_add(files, without_repeat_number(paths->pdata[i]));
        for (unsigned j = 0; j < set->results->len; j++) {
            const Result *result = set->results->pdata[j];
            const char *other = g_hash_table_lookup(file_of_key, result->key);
            if (other && !g_str_equal(other, files->pdata[i]))
                g_hash_table_add(namesakes, result->name);
            g_hash_table_insert(file_of_key, result->key, files->pdata[i]);
        }
    }
    for (unsigned i = 0; i < sets->len; i++) {
        const ResultSet *set = sets->pdata[i];
        for (unsigned j = 0; j < set->results->len; j++) {
            const Result *result = set->results->pdata[j];
            if (!add_result(all, result, g_hash_table_contains(namesakes, result->name) ? files->pdata[i] : NULL,
                            error))
                return false;
        }
        texts_add_all(all->warnings, set->warnings);
        all->harness = all->harness ? all->harness : set->harness;
        all->device = all->device ? all->device : g_strdup(set->device);
        all->ran_to_end |= set->ran_to_end;
        all->is_partial |= set->is_partial;
    }
    return true;
}
