/* The command line. One table describes every option; each command names those it takes. */
#pragma once

#include "bot/ci/job.h"
#include "bot/run/result_files.h"
#include "bot/store/store.h"

/* An option that was not given is NULL, false or 0. Lists end with NULL. Everything is owned. */
typedef struct {
    char **arguments; /* never NULL */
    char **command;   /* what follows "--" */

    char *base, *head;
    gboolean no_merge_base, both_sides, confirm, bisect;
    gboolean dry_run, no_cache;
    char *config;
    char **suites;
    char *filter;
    char **env, **base_env, **head_env;
    char *seed, *shard, *platform;

    /* These override the configuration keys of the same name, and are checked with them. */
    char *rounds, *budget, *threshold, *false_alarm_rate, *method, *cpu, *build, *better, *group_by, *fail_on;
    char *input_format, *comment;

    char *save;
    char **baselines;
    char *store;
    gboolean push;
    char *keep, *older_than, *commit, *date, *html;

    char *json, *markdown;
    char *pr, *id, *author, *job_status;
    gboolean no_forks;
    char *action;
    char **build_options;
    gboolean no_trial, pages;
} Options;

typedef enum { OPTION_FLAG, OPTION_VALUE, OPTION_LIST } OptionKind;

typedef struct {
    const char *name;
    OptionKind kind;
    size_t offset;           /* in Options */
    const char *placeholder; /* NULL for a flag */
    const char *key;         /* of the configuration, if it overrides one */
    const char *help;
} OptionSpec;

/* Ends with a row whose name is NULL. */
extern const OptionSpec option_specs[];

/* `accepted` is a space-separated list of option names. `words` are those after the command's name. */
bool options_parse(Options *options, const char *accepted, char **words, GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* What the options ask of each part of the program, which sees no more of them. These borrow from `options`. */
ConfigRequest options_for_config(const Options *options);
StoreRequest options_for_store(const Options *options, bool writes);
bool options_for_job(const Options *options, JobRequest *request, GError **error);

/* For commands that launch nothing. */
bool options_load_file_settings(const Options *options, FileSettings *settings, GError **error);

/* Adds what a /benchmark comment asks for, over any filter and rounds. */
void options_add_request(Options *options, const Request *request);

/* Adds to `words` those of the options in `names` that were given, as they would be typed, but without secrets. */
void options_spell(const Options *options, const char *names, GStrvBuilder *words);

/* One line for each accepted option. */
char *options_help(const char *accepted);

/* Reads the value of the option `name` as a whole number. Leaves *number alone when `text` is NULL. */
bool option_number(const char *name, const char *text, unsigned least, unsigned most, unsigned *number, GError **error);
