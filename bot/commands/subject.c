#include "bot/commands/subject.h"

#include <sched.h>
#include <string.h>

#include "bot/git/changes.h"
#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "bot/secrets.h"
#include "report/util/text.h"

enum { MAX_SHARDS = 256 };

static bool parse_shard(const char *text, Report *report, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    return (g_strv_length(parts) == 2 && option_number("shard", parts[1], 1, MAX_SHARDS, &report->shard_count, NULL) &&
            option_number("shard", parts[0], 1, report->shard_count, &report->shard, NULL)) ||
           input_error(error, "--shard takes I/N with I from 1 to N, like 2/4, not '%s'", text);
}

bool subject_init(Subject *subject, const Options *options, GError **error)
{
    subject->report = report_new();
    subject->report->platform = options->platform ? g_utf8_make_valid(options->platform, -1) : NULL;
    unsigned seed = g_random_int();
    if (!option_number("seed", options->seed, 0, G_MAXUINT, &seed, error) ||
        (options->shard && !parse_shard(options->shard, subject->report, error)))
        return false;
    if (options->command && (!options->command[0] || !*options->command[0]))
        return input_error(error, "give the command to time after '--'");
    subject->random = g_rand_new_with_seed(seed);
    interrupt_catch();
    subject->workshop = workshop_new(error);
    return subject->workshop != NULL;
}

void subject_clear(Subject *subject)
{
    report_free(subject->report);
    g_clear_pointer(&subject->random, g_rand_free);
    checkouts_clear(&subject->checkouts);
    config_free(subject->config);
    sources_clear(&subject->sources);
    g_clear_pointer(&subject->workshop, workshop_free);
}

/* NULL for a bare repository. */
static const char *workspace_root(const Sources *sources)
{
    return git_repository_workdir(sources->workspace ? sources->workspace : sources->repository);
}

/* The configuration's path from the root of the repository; NULL when it lies outside. */
static char *tracked_path(const Sources *sources, const Options *options)
{
    if (!options->config)
        return g_strdup(CONFIG_FILE_NAME);
    const char *root = workspace_root(sources);
    g_autofree char *absolute = g_canonicalize_filename(options->config, NULL);
    return root && g_str_has_prefix(absolute, root) ? g_strdup(absolute + strlen(root)) : NULL;
}

static Config *load_config(const Sources *sources, const Options *options, const char *tracked, GError **error)
{
    /* A pull request's workspace may be on any commit, so even --config names a file of the head there. */
    bool from_commit = tracked && !sources->head_is_working_tree && (!options->config || sources->target);
    g_autoptr(GString) text = from_commit ? commit_read_text(sources->head, tracked) : NULL;
    if (!text && from_commit && sources->target)
        text = commit_read_text(sources->target, tracked);
    if (text)
        return config_parse(text->str, tracked, error);
    if (options->config)
        return config_load(options->config, error);

    g_autofree char *path = g_build_filename(workspace_root(sources) ? workspace_root(sources) : ".", tracked, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        input_error(error, "there is no " CONFIG_FILE_NAME " at the root of the repository; write one with "
                           "'benchbot init', or time one command with 'benchbot run -- COMMAND'");
        return NULL;
    }
    text = text_read_file(path, error);
    return text ? config_parse(text->str, tracked, error) : NULL;
}

static void adopt_target_thresholds(Subject *subject, const char *tracked)
{
    g_autoptr(GString) text =
        tracked && subject->sources.target ? commit_read_text(subject->sources.target, tracked) : NULL;
    if (!text)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) trusted = config_parse(text->str, tracked, &error);
    /* The pull request may be the one that mends it. */
    if (!trusted)
        report_warn(subject->report, "The head's thresholds apply, as the target branch's cannot be read: %s",
                    error->message);
    else if (config_adopt_thresholds(subject->config, trusted))
        report_warn(subject->report,
                    "The head's threshold, rules, fail-on or false-alarm-rate in %s differ from the "
                    "target branch's. The target branch's apply.",
                    tracked);
}

static bool check_cpu(const Suite *suite, GError **error)
{
    cpu_set_t allowed;
    if (suite->cpu == CPU_ANY || sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_ISSET(suite->cpu, &allowed))
        return true;
    return input_error(error, "the suite '%s' is pinned to CPU %u, which is not one of the %d that this job may use",
                       suite->name, suite->cpu, CPU_COUNT(&allowed));
}

bool subject_configure(Subject *subject, const Options *options, GError **error)
{
    bool has_file = !options->command || options->config;
    g_autofree char *tracked = has_file ? tracked_path(&subject->sources, options) : NULL;
    Config *config = subject->config =
        has_file ? load_config(&subject->sources, options, tracked, error) : config_new();
    if (!config)
        return false;
    if (options->command)
        config_use_command(config, options->command);
    if (config->suites->len == 0)
        return input_error(error,
                           "%s:1:1: there is no suite; add one under 'suites', with a 'name' and a command to 'run'",
                           options->config ? options->config : tracked);
    adopt_target_thresholds(subject, tracked);

    Report *report = subject->report;
    subject->has_several_suites = config->suites->len > 1;
    if (!config_select_suites(config, options->suites, MAX(1, report->shard), MAX(1, report->shard_count), error) ||
        !config_apply_options(config, options, error))
        return false;
    report->false_alarm_rate = config->false_alarm_rate;
    for (unsigned i = 0; i < config->suites->len; i++) {
        const Suite *suite = config->suites->pdata[i];
        secret_register_variables(suite->env);
        if (!check_cpu(suite, error))
            return false;
    }
    return true;
}

bool subject_check_out(Subject *subject, GError **error)
{
    const Sources *sources = &subject->sources;
    Report *report = subject->report;
    report->base.commit = commit_id_text(sources->base);
    report->head.commit = commit_id_text(sources->head);
    subject->site = (Site){ subject->workshop, &subject->checkouts, subject->config };
    if (subject->config->suites->len == 0)
        return true;

    g_autofree char *base = sources->base ? g_strdup_printf("%.7s and ", report->base.commit) : g_strdup("");
    log_info("Checking out %s%.*s", base, sources->head_is_working_tree ? -1 : 7,
             sources->head_is_working_tree ? "the working tree" : report->head.commit);
    if (!checkouts_create(&subject->checkouts, sources, subject->workshop, report, error))
        return false;
    if (subject->checkouts.head_is_dirty)
        report->head.label = g_strdup("working tree");
    return changes_apply_overlay(&subject->checkouts, subject->config->overlay, report, error);
}
