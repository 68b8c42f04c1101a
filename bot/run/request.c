#include "bot/run/request.h"

void run_request_clear(RunRequest *request)
{
    git_commit_free(request->merge_base);
    sources_clear(&request->sources);
    config_free(request->config);
    run_context_clear(&request->context);
    g_clear_pointer(&request->warnings, g_ptr_array_unref);
}
