#include "bot/store/loading.h"

static void *parse(void *data)
{
    Loading *loading = data;
    loading->run = stored_run_from_json(loading->text->str, &loading->failure);
    return NULL;
}

void loading_start(Loading *loading, StoreBackend *backend, const char *path)
{
    loading->text = backend->read(backend, path, &loading->failure);
    if (!loading->text)
        return;
    loading->parser = g_thread_try_new("parser", parse, loading, NULL);
    if (!loading->parser)
        parse(loading);
}

void loading_wait(Loading *loading)
{
    if (loading->parser)
        g_thread_join(g_steal_pointer(&loading->parser));
}

void loading_clear(Loading *loading)
{
    loading_wait(loading);
    if (loading->text)
        g_string_free(loading->text, true);
    stored_run_free(loading->run);
    g_clear_error(&loading->failure);
    *loading = (Loading){ 0 };
}
