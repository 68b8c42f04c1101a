#include "bot/run/trusted_config.h"

#include <sched.h>
#include <string.h>

#include "bot/config/keys.h"
#include "bot/config/matrix.h"
#include "bot/config/trust.h"
#include "bot/git/commit_files.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

/* The configuration's path from the root of the repository; NULL when it lies outside. */
static char *tracked_path(const Sources *sources, const char *named)
{
    if (!named)
        return g_strdup(CONFIG_FILE_NAME);
    const char *root = sources_user_root(sources);
    g_autofree char *absolute = g_canonicalize_filename(named, NULL);
    return root && g_str_has_prefix(absolute, root) ? g_strdup(absolute + strlen(root)) : NULL;
}

static Config *load_config(const Sources *sources, const char *named, const char *tracked, GError **error)
{
    /* A pull request's workspace may be on any commit, so even --config names a file of the head there. */
    bool from_commit = tracked && !sources->head_is_working_tree && (!named || sources->target);
    g_autoptr(GString) text = NULL;
    if (from_commit && (!commit_files_read(sources->head, tracked, &text, error) ||
                        (!text && sources->target && !commit_files_read(sources->target, tracked, &text, error))))
        return NULL;
    if (text)
        return config_parse(text->str, tracked, error);
    if (named)
        return config_load(named, error);

    g_autofree char *path =
        g_build_filename(sources_user_root(sources) ? sources_user_root(sources) : ".", tracked, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        input_error(error, "there is no " CONFIG_FILE_NAME " at the root of the repository; write one with "
                           "'benchbot init', or time one command with 'benchbot run -- COMMAND'");
        return NULL;
    }
    text = text_read_file(path, error);
    return text ? config_parse(text->str, tracked, error) : NULL;
}

static bool adopt_target_keys(Config *config, const Sources *sources, const char *tracked, GPtrArray *warnings,
                              GError **error)
{
    g_autoptr(GString) text = NULL;
    if (tracked && sources->target && !commit_files_read(sources->target, tracked, &text, error))
        return false;
    g_autoptr(GError) fault = NULL;
    g_autoptr(Config) target = text ? config_parse(text->str, tracked, &fault) : NULL;
    /* The pull request may be the one that mends it. */
    if (fault)
        texts_add(warnings, "The head's settings apply, as the target branch's cannot be read: %s", fault->message);
    else if (target)
        config_adopt_trusted(config, target, warnings);
    return true;
}

static bool check_cpu(const Suite *suite, GError **error)
{
    cpu_set_t allowed;
    if (suite->cpu == CPU_ANY || sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_ISSET(suite->cpu, &allowed))
        return true;
    return input_error(error, "the suite '%s' is pinned to CPU %u, which is not one of the %d that this job may use",
                       suite->name, suite->cpu, CPU_COUNT(&allowed));
}

Config *trusted_config_load(const Sources *sources, const ConfigRequest *request, const RunContext *context,
                            GPtrArray *warnings, GError **error)
{
    bool has_file = !request->command || request->path;
    g_autofree char *tracked = has_file ? tracked_path(sources, request->path) : NULL;
    g_autoptr(Config) config = has_file ? load_config(sources, request->path, tracked, error) : config_new();
    if (!config || !adopt_target_keys(config, sources, tracked, warnings, error))
        return NULL;
    if (request->command)
        config_use_command(config, request->command);
    if (config->suites->len == 0) {
        input_error(error, "%s:1:1: there is no suite; add one under 'suites', with a 'name' and a command to 'run'",
                    request->path ? request->path : tracked);
        return NULL;
    }
    config_expand_matrices(config);
    if (!config_select_suites(config, request->suites, MAX(1, context->shard), MAX(1, context->shard_count), error) ||
        !config_override(config, request, error))
        return NULL;
    for (unsigned i = 0; i < config->suites->len; i++) {
        const Suite *suite = config->suites->pdata[i];
        secret_register_variables(suite->env);
        if (!suite_section.check(suite, error) || !check_cpu(suite, error))
            return NULL;
    }
    return g_steal_pointer(&config);
}
