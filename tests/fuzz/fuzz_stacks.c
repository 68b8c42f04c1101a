/* Whatever a sampler prints must give an explanation within the limits. */
#include "bot/explain/stacks.h"
#include "report/compare/explanation.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = fuzz_text(data, size);
    g_autoptr(Profile) profile = profile_new();
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    stacks_read_folded(&(StackReading){ profile, SIDE_BASE, "/base", changed, "^run$" }, text->str);
    stacks_read_folded(&(StackReading){ profile, SIDE_HEAD, "/head", changed, "^run$" },
                       g_utf8_offset_to_pointer(text->str, g_utf8_strlen(text->str, -1) / 2));
    profile->rounds = 1;
    if (profile_samples(profile, SIDE_BASE) == 0 || profile_samples(profile, SIDE_HEAD) == 0)
        return 0;
    Explanation explanation = { 0 };
    explanation_make(&explanation, profile,
                     &(Row){ .base.value = 1, .head.value = 2, .relative = 0.5, .low = 0.9, .high = 1.1 });
    g_assert_true(explanation.causes->len <= MAX_CAUSES && explanation.stacks->len <= MAX_STACKS);
    for (unsigned i = 0; i < explanation.stacks->len; i++)
        g_assert_cmpuint(((const Stack *)explanation.stacks->pdata[i])->frames->len, <=, MAX_STACK_DEPTH);
    explanation_clear(&explanation);
    return 0;
}
