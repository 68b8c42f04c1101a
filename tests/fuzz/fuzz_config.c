#include "bot/config/config.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = fuzz_text(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) config = config_parse(text->str, "fuzz.yml", &error);
    g_assert(config ? !error : error && g_str_has_prefix(error->message, "fuzz.yml:"));
    return 0;
}
