/* What a libFuzzer target is made of. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "report/util/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input as a parser would get it from a file. */
static inline GString *fuzz_text(const uint8_t *data, size_t size)
{
    GString *text = g_string_new_len((const char *)data, (gssize)size);
    text_clean(text);
    return text;
}
