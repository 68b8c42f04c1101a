/* Every run that is imported must read back from the store. */
#include <stdlib.h>

#include "bot/store/action_history.h"
#include "bot/store/entry.h"
#include "tests/fuzz/fuzz.h"

static void store_and_read(StoredRun *run, G_GNUC_UNUSED void *unused)
{
    g_autoptr(Entry) entry = entry_for_run("main", run);
    g_autoptr(StoredRun) again = stored_run_from_json(entry->json, NULL);
    if (!again)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = fuzz_text(data, size);
    g_autoptr(GError) error = NULL;
    if (is_action_history(text->str) && !action_history_read(text, store_and_read, NULL, &error) && !error)
        abort();
    return 0;
}
