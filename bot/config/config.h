/* benchbot.yml, with the command line's overrides. */
#pragma once

#include "report/compare/policy.h"
#include "report/formats/format.h"

#define CONFIG_FILE_NAME "benchbot.yml"
#define CPU_ANY G_MAXUINT

typedef enum { METHOD_ALTERNATE, METHOD_TOGETHER, METHOD_INSTRUCTIONS, METHOD_COUNT } MethodId;
typedef enum { EXPLAIN_AUTO, EXPLAIN_NEVER } ExplainMode;
typedef enum { LAYOUT_CHECK_AUTO, LAYOUT_CHECK_NEVER } LayoutCheck;
typedef enum { FAIL_ON_ERROR, FAIL_ON_REGRESSION, FAIL_ON_NEVER } FailOn;
typedef enum { COMMENT_ALWAYS, COMMENT_ON_CHANGE, COMMENT_NEVER } CommentMode;

/* Indexed by MethodId; NULL-terminated. */
extern const char *const method_names[];

/* The keys are described in keys.c. Strings and lists that were not given are NULL. */
typedef struct {
    char *name;
    char *run; /* NULL when it has sizes */
    char **sizes;
    char **matrix; /* "KEY=VALUE" for each value of each variable; a variant has one for each variable */
    char *build;
    char *setup, *teardown, *prepare;
    char *service, *ready;
    double ready_timeout_s;
    char *machine;
    char *dir;
    char *output;
    char **env; /* "KEY=VALUE" */
    double timeout_s;
    unsigned rounds, warmup, cpu;
    MethodId method;
    ExplainMode explain;
    LayoutCheck layout_check;
    char *profile;
    char *filter_separator;

    char *format;
    char *unit;
    char *decimal;
    GPtrArray *patterns; /* Pattern */
    Columns columns;

    double threshold;
    Better better;
    char *metric;
    char **watch;
    LaunchSummary summary;
    char **group_by;
} Suite;

typedef struct {
    char *build;
    double build_timeout_s;
    char *setup, *teardown;
    char **overlay;
    double budget_s;
    double false_alarm_rate;
    bool cache, skip_unchanged;
    char **keep;
    FailOn fail_on;
    CommentMode comment;
    char *dashboard;
    char *remark;
    GPtrArray *rules;  /* Rule; may be NULL */
    GPtrArray *suites; /* Suite */
    Suite *defaults;   /* what every suite starts from */
    char *filter_text; /* from the command line; may be NULL */
    GRegex *filter;
    bool drops_suite;        /* of the target branch's */
    bool lacks_suites;       /* some were not selected */
    bool had_several_suites; /* before any were selected, as is the next */
    char *suite_builds;      /* the folder, variables and build command of each, as one text */
} Config;

/* What an empty file gives: the defaults, and no suite. */
Config *config_new(void);
void config_free(Config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_free)

/* Mistakes are INPUT_ERRORs that start with "origin:line:column: ". `text` is cleaned. */
Config *config_parse(const char *text, const char *origin, GError **error);
Config *config_load(const char *path, GError **error);

/* Replaces the suites with one that times `words`: a shell command, or a program and its arguments. */
void config_use_command(Config *config, char **words);

typedef struct {
    const char *option; /* for messages */
    const char *key;    /* of the whole run, or of every suite */
    const char *text;
} Override;

enum { MAX_OVERRIDES = 16 };

/* What the caller wants changed. All is borrowed, and may be NULL. */
typedef struct {
    const char *path; /* of the file, instead of the usual one */
    char **command;   /* to time, instead of the suites */
    char **suites;
    Override overrides[MAX_OVERRIDES + 1]; /* end with a NULL key */
    char **env;
    const char *filter;
} ConfigRequest;

/* Applies its overrides, variables and filter. Whether a suite's keys still go together is for the caller to check. */
bool config_override(Config *config, const ConfigRequest *request, GError **error);

/* An unknown name is an INPUT_ERROR with a suggestion. */
Suite *config_find_suite(const Config *config, const char *name, GError **error);

/* Keeps the suites in `words` (NULL: all), and of those the share `shard` of `shard_count`, counted from 1. A name
 * stands for all its variants, and a word like "KEY=VALUE" keeps only the variants that have that value. */
bool config_select_suites(Config *config, char **words, unsigned shard, unsigned shard_count, GError **error);

/* These borrow from the configuration. */
Policy config_policy(const Config *config, const Suite *suite);
ReadSettings suite_read_settings(const Suite *suite, const char *root);
