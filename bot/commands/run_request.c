#include "bot/commands/run_request.h"

#include "bot/process/interrupt.h"
#include "bot/process/supervisor.h"
#include "bot/run/trusted_config.h"

enum { MAX_SHARDS = 256 };

static bool parse_shard(const char *text, RunContext *context, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    return (g_strv_length(parts) == 2 && option_number("shard", parts[1], 1, MAX_SHARDS, &context->shard_count, NULL) &&
            option_number("shard", parts[0], 1, context->shard_count, &context->shard, NULL)) ||
           input_error(error, "--shard takes I/N with I from 1 to N, like 2/4, not '%s'", text);
}

bool run_request_init(RunRequest *request, const Options *options, GError **error)
{
    *request = (RunRequest){
        .context = { .platform = options->platform ? g_utf8_make_valid(options->platform, -1) : NULL },
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .seed = g_random_int(),
        .store = options_for_store(options, options->save != NULL),
        .baselines = options->baselines,
        .confirm = options->confirm,
        .save = options->save,
    };
    if (!option_number("seed", options->seed, 0, G_MAXUINT, &request->seed, error) ||
        (options->shard && !parse_shard(options->shard, &request->context, error)))
        return false;
    if (options->command && (!options->command[0] || !*options->command[0]))
        return input_error(error, "give the command to time after '--'");
    if (options->confirm && (!options->baselines || options->both_sides))
        return input_error(
            error,
            "--confirm checks what looks changed against stored runs; give --baseline NAME, and no --both-sides");
    interrupt_catch();
    return supervisor_start(error);
}

bool run_request_configure(RunRequest *request, const Options *options, GError **error)
{
    ConfigRequest wanted = options_for_config(options);
    request->config = trusted_config_load(&request->sources, &wanted, &request->context, request->warnings, error);
    return request->config != NULL;
}
