#include "report/compare/profile.h"

#include <string.h>

static void sampled_function_free(void *pointer)
{
    SampledFunction *sampled = pointer;
    function_clear(&sampled->function);
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        g_free(sampled->seen[side].file);
    g_free(sampled);
}

static void sampled_stack_free(void *stack)
{
    g_ptr_array_unref(((SampledStack *)stack)->frames);
    g_free(stack);
}

Profile *profile_new(void)
{
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){
        g_ptr_array_new_with_free_func(sampled_function_free),
        g_ptr_array_new_with_free_func(sampled_stack_free),
        .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_frames = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
    };
    return profile;
}

void profile_free(Profile *profile)
{
    if (!profile)
        return;
    g_hash_table_unref(profile->by_name);
    g_hash_table_unref(profile->by_frames);
    g_ptr_array_unref(profile->stacks);
    g_ptr_array_unref(profile->functions);
    g_free(profile);
}

/* Long names differ anywhere, and end in what matters most. */
static char *shortened(const char *name)
{
    enum { KEPT_BYTES = MAX_FUNCTION_NAME_BYTES / 2 - 12 };
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    size_t length = strlen(valid);
    if (length <= MAX_FUNCTION_NAME_BYTES)
        return g_steal_pointer(&valid);
    return g_strdup_printf("%.*s…%08x…%s", (int)(g_utf8_prev_char(valid + KEPT_BYTES) - valid), valid,
                           g_str_hash(valid), g_utf8_prev_char(valid + length - KEPT_BYTES));
}

SampledFunction *profile_function(Profile *profile, const char *name, const char *scope)
{
    g_autofree char *key = g_strjoin("\n", name, scope, NULL);
    SampledFunction *sampled = g_hash_table_lookup(profile->by_name, key);
    if (sampled)
        return sampled;
    sampled = g_new0(SampledFunction, 1);
    sampled->function.name = shortened(name);
    g_ptr_array_add(profile->functions, sampled);
    g_hash_table_insert(profile->by_name, g_steal_pointer(&key), sampled);
    return sampled;
}

void profile_add(Profile *profile, SideIndex side, SampledFunction *const *frames, unsigned depth, double count)
{
    g_autoptr(GBytes) key = g_bytes_new((const void *)frames, depth * sizeof(void *));
    SampledStack *stack = g_hash_table_lookup(profile->by_frames, key);
    if (!stack) {
        stack = g_new0(SampledStack, 1);
        stack->frames = g_ptr_array_sized_new(depth);
        for (unsigned i = 0; i < depth; i++)
            g_ptr_array_add(stack->frames, frames[i]);
        g_ptr_array_add(profile->stacks, stack);
        g_hash_table_insert(profile->by_frames, g_steal_pointer(&key), stack);
    }
    stack->counts[side][profile->rounds] += count;
    profile->totals[side][profile->rounds] += count;
}

double profile_samples(const Profile *profile, SideIndex side)
{
    double total = 0;
    for (unsigned round = 0; round < profile->rounds; round++)
        total += profile->totals[side][round];
    return total;
}
