#include "bot/commands/options.h"

#include <stddef.h>
#include <string.h>

#include "report/util/error.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

#define FLAG(field) OPTION_FLAG, offsetof(Options, field), NULL, NULL
#define VALUE(field, placeholder) OPTION_VALUE, offsetof(Options, field), placeholder, NULL
#define OVERRIDE(field, placeholder, key) OPTION_VALUE, offsetof(Options, field), placeholder, key
#define LIST(field, placeholder) OPTION_LIST, offsetof(Options, field), placeholder, NULL

const OptionSpec option_specs[] = {
    { "base", VALUE(base, "REV"), "measure the merge base of REV and the head" },
    { "no-merge-base", FLAG(no_merge_base), "measure the base itself instead" },
    { "head", VALUE(head, "REV"), "the commit under test (default: the pull request, else the working tree)" },
    { "dry-run", FLAG(dry_run), "write nothing to GitHub or the store" },
    { "config", VALUE(config, "FILE"), "the configuration (default: benchbot.yml at the head's root)" },
    { "suite", LIST(suites, "NAME"), "only this suite; may be repeated" },
    { "filter", VALUE(filter, "REGEX"), "only benchmarks whose name matches" },
    { "env", LIST(env, "KEY=VALUE"), "a variable for builds and suites; may be repeated" },
    { "base-env", LIST(base_env, "KEY=VALUE"), "the same for the baseline alone, to compare compilers or flags" },
    { "head-env", LIST(head_env, "KEY=VALUE"), "the same for the head alone" },
    { "no-cache", FLAG(no_cache), "build from clean checkouts, even under 'cache: true'" },
    { "rounds", OVERRIDE(rounds, "N", "rounds"), "at most this many launches of each side" },
    { "budget", OVERRIDE(budget, "TIME", "budget"), "stop measuring after this long, such as 10m" },
    { "threshold", OVERRIDE(threshold, "PERCENT", "threshold"), "the smallest change worth reporting, such as 2%" },
    { "false-alarm-rate", OVERRIDE(false_alarm_rate, "PERCENT", "false-alarm-rate"),
      "how many unchanged pull requests may get an alarm" },
    { "method", OVERRIDE(method, "NAME", "method"), "alternate, together on one CPU, or instructions" },
    { "cpu", OVERRIDE(cpu, "N", "cpu"), "pin the suites to this CPU" },
    { "build", OVERRIDE(build, "COMMAND", "build"), "build each side with this command" },
    { "better", OVERRIDE(better, "DIRECTION", "better"), "lower or higher, where the unit does not tell" },
    { "group-by", OVERRIDE(group_by, "PARAMS", "group-by"), "group by these comma-separated parameters" },
    { "fail-on", OVERRIDE(fail_on, "WHEN", "fail-on"), "error, regression or never" },
    { "input-format", OVERRIDE(input_format, "NAME", "format"), "the results' format (default: detected)" },
    { "seed", VALUE(seed, "N"), "fix the order of launches" },
    { "shard", VALUE(shard, "I/N"), "take the Ith of N shares of the suites" },
    { "platform", VALUE(platform, "NAME"), "label the results of a matrix job" },
    { "save", VALUE(save, "NAME"), "store the head's results under this name" },
    { "baseline", LIST(baselines, "NAME"), "compare with stored results; may be repeated" },
    { "both-sides", FLAG(both_sides), "measure the baseline too, beside --baseline or --save" },
    { "confirm", FLAG(confirm), "measure both sides of what looks changed in stored runs" },
    { "bisect", FLAG(bisect), "also find the commit behind the biggest change" },
    { "store", VALUE(store, "DIR"), "keep results in a folder instead of the branch benchbot-data" },
    { "push", FLAG(push), "send the branch benchbot-data to origin" },
    { "keep", VALUE(keep, "N"), "keep the newest N runs" },
    { "older-than", VALUE(older_than, "DAYS"), "remove runs older than this many days" },
    { "commit", VALUE(commit, "REV"), "the commit that the imported file measured" },
    { "date", VALUE(date, "DATE"), "when the imported file was measured, in ISO 8601" },
    { "html", VALUE(html, "PATH"), "write flame graphs to this file; for history, the dashboard to this folder" },
    { "json", VALUE(json, "FILE"), "also write JSON; - is standard output" },
    { "markdown", VALUE(markdown, "FILE"), "also write the comment; - is standard output" },
    { "pr", VALUE(pr, "N"), "the pull request (default: from the event)" },
    { "comment", OVERRIDE(comment, "WHEN", "comment"), "always, on-change or never" },
    { "id", VALUE(id, "NAME"), "keep this job's comment and status apart from other jobs'" },
    { "author", VALUE(author, "LOGIN"), "whose comment to update, when the token cannot tell" },
    { "job-status", VALUE(job_status, "STATUS"), "how the measuring job ended: success, failure or cancelled" },
    { "no-forks", FLAG(no_forks), "refuse a pull request from a fork" },
    { "action", VALUE(action, "REF"), "the Action that the workflows use, as OWNER/REPO@REF" },
    { "build-option", LIST(build_options, "OPTION"),
      "an option for the build system, such as -DTESTS=OFF; may be repeated" },
    { "no-trial", FLAG(no_trial), "run nothing; guess the suites from the text of the files" },
    { "pages", FLAG(pages), "also publish the dashboard, in place of any GitHub Pages site" },
    { 0 },
};

#define FIELD(type, options, spec) G_STRUCT_MEMBER(type, options, (spec)->offset)

static bool is_accepted(const char *accepted, const OptionSpec *spec)
{
    g_auto(GStrv) names = g_strsplit(accepted, " ", -1);
    return g_strv_contains((const char *const *)names, spec->name);
}

static GOptionContext *context_for(Options *options, const char *accepted)
{
    /* As file names, values are taken as they are instead of being converted from the locale. */
    static const GOptionArg kinds[] = { G_OPTION_ARG_NONE, G_OPTION_ARG_FILENAME, G_OPTION_ARG_FILENAME_ARRAY };
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, false);
    g_option_context_set_ignore_unknown_options(context, true);
    for (const OptionSpec *spec = option_specs; spec->name; spec++) {
        GOptionEntry entries[2] = {
            { .long_name = spec->name, .arg = kinds[spec->kind], .arg_data = &FIELD(char, options, spec) }
        };
        if (is_accepted(accepted, spec))
            g_option_context_add_main_entries(context, entries, NULL);
    }
    return context;
}

static bool refuse_option(const char *word, const char *accepted, GError **error)
{
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    g_auto(GStrv) names = g_strsplit(accepted, " ", -1);
    const char *closest = text_closest(name + strspn(name, "-"), (const char *const *)names);
    if (closest)
        return input_error(error, "unknown option '%s'; did you mean '--%s'?", name, closest);
    return input_error(error, "unknown option '%s'; --help lists those of this command", name);
}

bool options_parse(Options *options, const char *accepted, char **words, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "benchbot");
    for (; *words && strcmp(*words, "--") != 0; words++)
        g_strv_builder_add(builder, *words);
    if (*words)
        options->command = g_strdupv(words + 1);

    g_auto(GStrv) rest = g_strv_builder_end(builder);
    g_autoptr(GOptionContext) context = context_for(options, accepted);
    if (!g_option_context_parse_strv(context, &rest, error))
        return false;
    options->arguments = g_strdupv(rest + 1);
    for (char **word = options->arguments; *word; word++)
        if (**word == '-' && (*word)[1])
            return refuse_option(*word, accepted, error);
    return true;
}

void options_clear(Options *options)
{
    g_strfreev(options->arguments);
    g_strfreev(options->command);
    for (const OptionSpec *spec = option_specs; spec->name; spec++) {
        if (spec->kind == OPTION_VALUE)
            g_free(FIELD(char *, options, spec));
        else if (spec->kind == OPTION_LIST)
            g_strfreev(FIELD(char **, options, spec));
    }
    *options = (Options){ 0 };
}

ConfigRequest options_for_config(const Options *options)
{
    ConfigRequest request = { options->config, options->command, options->suites, .env = options->env,
                              .filter = options->filter };
    Override *next = request.overrides;
    for (const OptionSpec *spec = option_specs; spec->name; spec++)
        if (spec->key && FIELD(char *, options, spec))
            *next++ = (Override){ spec->name, spec->key, FIELD(char *, options, spec) };
    g_assert(next <= request.overrides + MAX_OVERRIDES);
    return request;
}

StoreRequest options_for_store(const Options *options, bool writes)
{
    return (StoreRequest){ options->store, writes, options->push, options->dry_run };
}

bool options_for_job(const Options *options, JobRequest *request, GError **error)
{
    *request = (JobRequest){
        .base = options->base,
        .head = options->head,
        .id = options->id,
        .author = options->author,
        .config = options->config,
        .comment = options->comment,
        .job_status = options->job_status,
        .json = options->json,
        .markdown = options->markdown,
        .scope = options->filter || options->bisect ? SCOPE_PART
                 : options->suites                  ? SCOPE_SUITES
                                                    : SCOPE_ALL,
        .is_shard = options->shard != NULL,
        .dry_run = options->dry_run,
        .no_forks = options->no_forks,
        .stores = options->save || options->push,
    };
    return option_number("pr", options->pr, 1, G_MAXINT, &request->pull, error);
}

bool options_load_file_settings(const Options *options, FileSettings *settings, GError **error)
{
    ConfigRequest request = options_for_config(options);
    return file_settings_load(settings, &request, error);
}

void options_add_request(Options *options, const Request *request)
{
    for (char **suite = request->suites; suite && *suite; suite++)
        strv_add(&options->suites, *suite);
    for (char **baseline = request->baselines; baseline && *baseline; baseline++)
        strv_add(&options->baselines, *baseline);
    if (request->filter)
        text_replace(&options->filter, g_strdup(request->filter));
    options->bisect |= request->bisect;
    if (request->rounds)
        text_replace(&options->rounds, g_strdup(request->rounds));
}

void options_spell(const Options *options, const char *names, GStrvBuilder *words)
{
    for (const OptionSpec *spec = option_specs; spec->name; spec++) {
        if (!is_accepted(names, spec))
            continue;
        g_autofree char *option = g_strconcat("--", spec->name, NULL);
        if (spec->kind == OPTION_FLAG && FIELD(gboolean, options, spec))
            g_strv_builder_add(words, option);
        if (spec->kind == OPTION_VALUE && FIELD(char *, options, spec))
            g_strv_builder_add_many(words, option, FIELD(char *, options, spec), NULL);
        for (char **value = spec->kind == OPTION_LIST ? FIELD(char **, options, spec) : NULL; value && *value;
             value++) {
            g_autofree char *shown = strchr(*value, '=') ? secret_redact_variable(*value) : g_strdup(*value);
            g_strv_builder_add_many(words, option, shown, NULL);
        }
    }
}

char *options_help(const char *accepted)
{
    GString *help = g_string_new(NULL);
    for (const OptionSpec *spec = option_specs; spec->name; spec++) {
        g_autofree char *usage = g_strjoin(" ", spec->name, spec->placeholder, NULL);
        if (is_accepted(accepted, spec))
            g_string_append_printf(help, "  --%-25s %s\n", usage, spec->help);
    }
    return g_string_free(help, false);
}

bool option_number(const char *name, const char *text, unsigned least, unsigned most, unsigned *number, GError **error)
{
    guint64 parsed = 0;
    if (!text)
        return true;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &parsed, NULL))
        return input_error(error, "--%s takes a whole number from %u to %u, not '%s'", name, least, most, text);
    *number = (unsigned)parsed;
    return true;
}
