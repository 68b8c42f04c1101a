#include "report/render/sweep.h"

#include "report/compare/summarise.h"
#include "report/model/order.h"

enum { MAX_PARAMETERS = 12, MAX_VALUES = 40 };

static void slice_free(void *pointer)
{
    Slice *slice = pointer;
    g_ptr_array_unref(slice->rows);
    g_free(slice);
}

static int compare_slices(const void *a, const void *b)
{
    return natural_compare((*(Slice *const *)a)->value, (*(Slice *const *)b)->value);
}

static void add_slices(GPtrArray *slices, const GPtrArray *rows, const char *key)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(slice_free);
    g_autoptr(GHashTable) by_value = g_hash_table_new(g_str_hash, g_str_equal);
    bool summarises = false;
    for (unsigned i = 0; i < rows->len && found->len <= MAX_VALUES; i++) {
        const char *value = params_get(((const Row *)rows->pdata[i])->params, key);
        if (!value)
            continue;
        Slice *slice = g_hash_table_lookup(by_value, value);
        summarises |= slice != NULL;
        if (!slice) {
            slice = g_new(Slice, 1);
            *slice = (Slice){ .key = key, .value = value, .rows = g_ptr_array_new() };
            g_hash_table_insert(by_value, (char *)value, slice);
            g_ptr_array_add(found, slice);
        }
        g_ptr_array_add(slice->rows, rows->pdata[i]);
    }
    if (!summarises || found->len < 2 || found->len > MAX_VALUES)
        return;
    g_ptr_array_sort(found, compare_slices);
    g_ptr_array_extend_and_steal(slices, g_steal_pointer(&found));
}

GPtrArray *sweep_keys(const GPtrArray *rows, unsigned limit)
{
    GPtrArray *keys = g_ptr_array_new();
    for (unsigned i = 0; i < rows->len; i++) {
        const Params *params = ((const Row *)rows->pdata[i])->params;
        for (unsigned j = 0; j < params_count(params) && keys->len < limit; j++)
            if (!g_ptr_array_find_with_equal_func(keys, params_at(params, j)->key, g_str_equal, NULL))
                g_ptr_array_add(keys, params_at(params, j)->key);
    }
    return keys;
}

GPtrArray *sweep_slices(const GPtrArray *rows)
{
    GPtrArray *slices = g_ptr_array_new_with_free_func(slice_free);
    g_autoptr(GPtrArray) keys = sweep_keys(rows, MAX_PARAMETERS);
    for (unsigned i = 0; i < keys->len; i++)
        add_slices(slices, rows, keys->pdata[i]);
    for (unsigned i = 0; i < slices->len; i++) {
        Slice *slice = slices->pdata[i];
        slice->geomean = geomean_of(slice->rows);
        slice->tally = tally_rows(slice->rows);
    }
    return slices;
}
