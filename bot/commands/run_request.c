#include "bot/commands/run_request.h"

#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "bot/process/supervisor.h"
#include "bot/run/trusted_config.h"
#include "report/util/secrets.h"

enum { MAX_SHARDS = 256, LONGEST_SILENCE_S = 25 };

static bool parse_shard(const char *text, RunContext *context, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    return (g_strv_length(parts) == 2 && option_number("shard", parts[1], 1, MAX_SHARDS, &context->shard_count, NULL) &&
            option_number("shard", parts[0], 1, context->shard_count, &context->shard, NULL)) ||
           input_error(error, "--shard takes I/N with I from 1 to N, like 2/4, not '%s'", text);
}

static bool check_variables(const char *option, char **variables, GError **error)
{
    for (char **variable = variables; variable && *variable; variable++)
        if (!g_regex_match_simple("^[A-Za-z_]\\w*=", *variable, G_REGEX_RAW, 0))
            return input_error(error, "--%s takes KEY=VALUE, not '%s'", option, *variable);
    secret_register_variables(variables);
    return true;
}

bool run_request_init(RunRequest *request, const Options *options, GError **error)
{
    *request = (RunRequest){
        .context = { .platform = options->platform ? g_utf8_make_valid(options->platform, -1) : NULL },
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .side_env = { options->base_env, options->head_env },
        .starts_clean = options->no_cache,
        .seed = g_random_int(),
        .store = options_for_store(options, options->save != NULL),
        .baselines = options->baselines,
        .confirm = options->confirm ? CONFIRM_ALWAYS : CONFIRM_NEVER,
        .save = options->save,
    };
    if (!option_number("seed", options->seed, 0, G_MAXUINT, &request->seed, error) ||
        (options->shard && !parse_shard(options->shard, &request->context, error)))
        return false;
    if (!check_variables("base-env", options->base_env, error) ||
        !check_variables("head-env", options->head_env, error))
        return false;
    if (options->command && (!options->command[0] || !*options->command[0]))
        return input_error(error, "give the command to time after '--'");
    if (options->confirm && (!options->baselines || options->both_sides))
        return input_error(
            error,
            "--confirm checks what looks changed against stored runs; give --baseline NAME, and no --both-sides");
    if (options->bisect && (options->base_env || options->head_env || options->save))
        return input_error(error,
                           "--bisect measures many commits alike, so it takes no --base-env, --head-env or --save");
    interrupt_catch();
    if (!supervisor_start(error))
        return false;
    log_keep_alive(LONGEST_SILENCE_S);
    return true;
}

bool run_request_configure(RunRequest *request, const Options *options, GError **error)
{
    ConfigRequest wanted = options_for_config(options);
    request->config = trusted_config_load(&request->sources, &wanted, &request->context, request->warnings, error);
    return request->config != NULL;
}
