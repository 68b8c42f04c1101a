#include "bot/config/keys.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "bot/config/matrix.h"
#include "report/util/error.h"

const char *const method_names[] = { "alternate", "together", "instructions", NULL };

#define CHOICES(function, ...)                                                                                         \
    static const char *const *function(void)                                                                           \
    {                                                                                                                  \
        static const char *const choices[] = { __VA_ARGS__, NULL };                                                    \
        return choices;                                                                                                \
    }

CHOICES(fail_on_choices, "error", "regression", "never")
CHOICES(comment_choices, "always", "on-change", "never")
CHOICES(summary_choices, "best", "median", "mean")
CHOICES(auto_choices, "auto", "never")
CHOICES(take_choices, "every", "first", "last", "numbered")
CHOICES(decimal_choices, ".", ",")

static const char *const *method_choices(void)
{
    return method_names;
}

static const char *const *better_choices(void)
{
    return better_names;
}

#define KEY(key_name, key_kind, type, field) .name = (key_name), .kind = (key_kind), .offset = offsetof(type, field)

enum { MAX_THRESHOLD_PERCENT = 10000 };

static const Key pattern_keys[] = {
    { KEY("match", KIND_REGEX, Pattern, match), .source = FROM_HEAD_AS_NAME,
      .help = "a regular expression that captures the figure", .required = true },
    { KEY("name", KIND_TEXT, Pattern, name), .source = FROM_HEAD_AS_NAME,
      .help = "the benchmark's name; may refer to captures as $1 or ${size}" },
    { KEY("unit", KIND_TEXT, Pattern, unit), .help = "the figure's unit" },
    { KEY("better", KIND_CHOICE, Pattern, better), .help = "which direction is good", .choices = better_choices },
    { KEY("group", KIND_TEXT, Pattern, group), .source = FROM_HEAD, .help = "the benchmark's group" },
    { KEY("metric", KIND_TEXT, Pattern, metric), .help = "makes the figure a secondary metric of this name" },
    { KEY("take", KIND_CHOICE, Pattern, take), .help = "which matches count", .initial = "every",
      .choices = take_choices },
    { KEY("scale", KIND_NUMBER, Pattern, scale), .help = "multiplies the figure", .initial = "1" },
    { KEY("default", KIND_AMOUNT, Pattern, fallback), .help = "the figure when the pattern matches nothing" },
    { 0 },
};

static const Key column_keys[] = {
    { KEY("name", KIND_TEXTS, Columns, name), .source = FROM_HEAD, .help = "the columns that make up the name" },
    { KEY("params", KIND_TEXTS, Columns, params), .source = FROM_HEAD, .help = "the columns that hold parameters" },
    { KEY("value", KIND_TEXT, Columns, value), .help = "the column of the figure" },
    { KEY("unit", KIND_TEXT, Columns, unit), .help = "the column of the unit" },
    { KEY("spread", KIND_TEXT, Columns, spread), .help = "the column of the standard deviation" },
    { KEY("group", KIND_TEXT, Columns, group), .source = FROM_HEAD, .help = "the column of the group" },
    { KEY("status", KIND_TEXT, Columns, status), .source = FROM_HEAD,
      .help = "the column that tells of skips and failures" },
    { KEY("reason", KIND_TEXT, Columns, reason), .source = FROM_HEAD, .help = "the column that gives their reason" },
    { 0 },
};

static const Key rule_keys[] = {
    { KEY("match", KIND_REGEX, Rule, match), .help = "a regular expression for benchmark names", .required = true },
    { KEY("for", KIND_TEXT, Rule, subject), .help = "the metric that the other keys apply to, such as p99" },
    { KEY("was", KIND_TEXT, Rule, was), .help = "the benchmark's earlier name" },
    { KEY("limit", KIND_AMOUNT, Rule, limit), .help = "the worst value allowed, such as 50 ms" },
    { KEY("min-change", KIND_AMOUNT, Rule, min_change), .help = "smaller differences are not flagged, such as 1 KiB" },
    { KEY("threshold", KIND_PERCENT, Rule, threshold), .help = "their own threshold", .most = MAX_THRESHOLD_PERCENT },
    { KEY("ignore", KIND_FLAG, Rule, ignore), .help = "leave them out of the report" },
    { KEY("better", KIND_CHOICE, Rule, better), .help = "which direction is good", .choices = better_choices },
    { KEY("metric", KIND_TEXT, Rule, metric), .help = "the metric that decides, such as cpu_time" },
    { 0 },
};

static bool check_pattern(const void *object, GError **error)
{
    const Pattern *pattern = object;
    if (pattern->fallback && !pattern->metric && !pattern_has_fixed_name(pattern))
        return input_error(error, "a pattern with a 'default' needs a 'metric', or a 'name' that refers to no capture");
    return g_regex_get_capture_count(pattern->match) > 0 ||
           input_error(error, "this pattern captures nothing; put the figure in brackets, like 'took ([0-9.]+) ms'");
}

static bool check_rule(const void *object, GError **error)
{
    const Rule *rule = object;
    return !rule->subject || !rule->metric ||
           input_error(error,
                       "'metric' chooses the figure that decides, so it cannot be 'for' another; write two rules");
}

static bool check_launching(const Suite *suite, GError **error)
{
    if (!suite->run && !suite->sizes)
        return input_error(error, "a suite needs 'run': the command of one launch");
    if (suite->sizes &&
        (suite->run || suite->service || suite->prepare || suite->output || suite->format || suite->patterns))
        return input_error(
            error, "the suite '%s' has 'sizes', so it launches and reads nothing; make the rest a suite of its own",
            suite->name);
    if (suite->ready && !suite->service)
        return input_error(error, "the suite '%s' has 'ready', but no 'service' to wait for", suite->name);
    if (suite->service && suite->method != METHOD_ALTERNATE)
        return input_error(
            error, "the suite '%s' has a service, which needs the machine to itself; give it 'method: alternate'",
            suite->name);
    return matrix_variant_count(suite->matrix) <= MATRIX_MAX_VARIANTS ||
           input_error(error, "the matrix of '%s' has more than the limit of %d combinations", suite->name,
                       MATRIX_MAX_VARIANTS);
}

static bool check_suite(const void *object, GError **error)
{
    const Suite *suite = object;
    if (!check_launching(suite, error))
        return false;
    if (suite->sizes)
        return true;
    bool has_patterns = suite->patterns && suite->patterns->len > 0;
    const char *format_name = !suite->format && has_patterns ? "regex" : suite->format;
    const Format *format = format_name ? format_find(format_name) : NULL;
    bool is_regex = g_strcmp0(format_name, "regex") == 0;
    if (is_regex && !has_patterns)
        return input_error(error, "the suite '%s' has the format regex, so it needs 'patterns'", suite->name);
    if (has_patterns && format && !is_regex)
        return input_error(error, "the suite '%s' has 'patterns', which only the format regex uses", suite->name);
    if (suite->output && g_strcmp0(suite->format, FORMAT_COMMAND) == 0)
        return input_error(error, "the suite '%s' has the format command, which reads no 'output'", suite->name);
    /* What matches is deleted before each launch. */
    if (suite->output && strpbrk(suite->output, "*?[{") && (*suite->output == '/' || strstr(suite->output, "..")))
        return input_error(error, "the 'output' of the suite '%s' is a glob, so it must stay inside the suite's folder",
                           suite->name);
    if (suite->method == METHOD_INSTRUCTIONS && g_strcmp0(suite->format, FORMAT_COMMAND) != 0)
        return input_error(error,
                           "the method instructions counts a whole command, so the suite '%s' needs 'format: command'",
                           suite->name);
    if (suite->method == METHOD_TOGETHER && suite->output && *suite->output == '/')
        return input_error(error, "with the method together, both sides would write '%s'; give a relative 'output'",
                           suite->output);
    return true;
}

static const Section pattern_section = { "a pattern", pattern_keys, &(const Pattern){ 0 }, sizeof(Pattern),
                                         check_pattern };
static const Section rule_section = { "a rule", rule_keys, &(const Rule){ .threshold = NAN }, sizeof(Rule),
                                      check_rule };
static const Section columns_section = { .name = "columns", .keys = column_keys };

static const Key suite_keys[] = {
    { KEY("name", KIND_TEXT, Suite, name), .source = FROM_HEAD_AS_NAME, .help = "the suite's name", .required = true },
    { KEY("run", KIND_TEXT, Suite, run), .source = FROM_HEAD_AS_NAME, .help = "the command of one launch" },
    { KEY("sizes", KIND_PATHS, Suite, sizes),
      .help = "in place of run: files or globs, each file being a benchmark in bytes" },
    { KEY("matrix", KIND_MATRIX, Suite, matrix),
      .help = "variables with their values; the suite is measured under each combination" },
    { KEY("setup", KIND_TEXT, Suite, setup), .source = FROM_HEAD,
      .help = "a command to run once, before the first launch" },
    { KEY("teardown", KIND_TEXT, Suite, teardown), .source = FROM_HEAD,
      .help = "a command to run once, however the run ends" },
    { KEY("prepare", KIND_TEXT, Suite, prepare), .source = FROM_HEAD,
      .help = "a command to run before each launch, untimed" },
    { KEY("service", KIND_TEXT, Suite, service), .source = FROM_HEAD,
      .help = "a server that listens on BENCHBOT_PORT during each launch" },
    { KEY("ready", KIND_TEXT, Suite, ready), .source = FROM_HEAD,
      .help = "a command that succeeds once the service is ready" },
    { KEY("ready-timeout", KIND_DURATION, Suite, ready_timeout_s), .source = FROM_HEAD,
      .help = "the longest that the service may take to get ready", .initial = "30s" },
    { KEY("build", KIND_TEXT, Suite, build), .source = FROM_HEAD,
      .help = "a command to run once a side, after the shared build" },
    { KEY("dir", KIND_PATH, Suite, dir), .source = FROM_HEAD, .help = "the folder in which its commands run" },
    { KEY("output", KIND_TEXT, Suite, output), .source = FROM_HEAD,
      .help = "a file or glob to read instead of standard output" },
    { KEY("format", KIND_WORD, Suite, format), .source = FROM_HEAD,
      .help = "the results' format; detected when left out", .choices = format_names },
    { KEY("unit", KIND_TEXT, Suite, unit), .help = "the unit of figures that come without one" },
    { KEY("decimal", KIND_WORD, Suite, decimal), .help = "the decimal mark, where it is ambiguous",
      .choices = decimal_choices },
    { KEY("patterns", KIND_SECTIONS, Suite, patterns), .source = FROM_HEAD, .help = "for the format regex",
      .section = &pattern_section },
    { KEY("columns", KIND_SECTION, Suite, columns), .source = FROM_HEAD, .help = "for the format csv",
      .section = &columns_section },
    { KEY("filter-separator", KIND_TEXT, Suite, filter_separator), .source = FROM_HEAD,
      .help = "makes BENCHBOT_FILTER a list of names with this between them" },
    { KEY("profile", KIND_TEXT, Suite, profile), .source = FROM_HEAD,
      .help = "a command that prints folded stacks of the benchmark in BENCHBOT_FILTER" },
    { KEY("explain", KIND_CHOICE, Suite, explain), .source = FROM_HEAD, .help = "whether to profile what was flagged",
      .initial = "auto", .choices = auto_choices, .inherited = true },
    { KEY("layout-check", KIND_CHOICE, Suite, layout_check),
      .help = "whether to build again with aligned functions, to check what was flagged", .initial = "auto",
      .choices = auto_choices, .inherited = true },
    { KEY("machine", KIND_TEXT, Suite, machine),
      .help = "a command whose output, such as a device and its driver, joins the kind of machine", .inherited = true },
    { KEY("env", KIND_ENV, Suite, env), .source = FROM_HEAD, .help = "variables for the commands", .inherited = true },
    { KEY("timeout", KIND_DURATION, Suite, timeout_s), .source = FROM_HEAD,
      .help = "the longest that one launch may take", .initial = "1h", .inherited = true },
    { KEY("rounds", KIND_COUNT, Suite, rounds), .help = "at most this many launches of each side", .initial = "60",
      .least = 1, .most = 1000, .inherited = true },
    { KEY("warmup", KIND_COUNT, Suite, warmup), .help = "launches of each side that are not counted", .initial = "1",
      .most = 100, .inherited = true },
    { KEY("method", KIND_CHOICE, Suite, method),
      .help = "one side after the other, both at once on one CPU, or counting instructions", .initial = "alternate",
      .choices = method_choices, .inherited = true },
    { KEY("cpu", KIND_COUNT, Suite, cpu), .help = "pin launches to this CPU", .most = 1023, .inherited = true },
    { KEY("threshold", KIND_PERCENT, Suite, threshold), .source = FROM_TARGET_ALWAYS,
      .help = "the smallest change worth reporting", .initial = "2%", .most = MAX_THRESHOLD_PERCENT,
      .inherited = true },
    { KEY("better", KIND_CHOICE, Suite, better), .help = "which direction is good, where the unit does not tell",
      .choices = better_choices, .inherited = true },
    { KEY("metric", KIND_TEXT, Suite, metric), .help = "the metric that decides, such as cpu_time", .inherited = true },
    { KEY("watch", KIND_NAMES, Suite, watch), .help = "further metrics that can regress, such as allocs/op",
      .inherited = true },
    { KEY("summary", KIND_CHOICE, Suite, summary), .help = "which of a launch's repetitions stands for it",
      .initial = "best", .choices = summary_choices, .inherited = true },
    { KEY("group-by", KIND_NAMES, Suite, group_by), .source = FROM_HEAD, .help = "the parameters to group by",
      .inherited = true },
    { 0 },
};

const Section suite_section = { "a suite", suite_keys, &(const Suite){ .cpu = CPU_ANY }, sizeof(Suite), check_suite };

static const Key config_keys[] = {
    { KEY("suites", KIND_SECTIONS, Config, suites), .source = FROM_HEAD, .help = "what to measure",
      .section = &suite_section },
    { KEY("build", KIND_TEXT, Config, build), .source = FROM_HEAD, .help = "a command to run once a side" },
    { KEY("build-timeout", KIND_DURATION, Config, build_timeout_s), .source = FROM_HEAD,
      .help = "the longest that one build may take", .initial = "2h" },
    { KEY("setup", KIND_TEXT, Config, setup), .source = FROM_HEAD,
      .help = "a command to run once, before the first launch" },
    { KEY("teardown", KIND_TEXT, Config, teardown), .source = FROM_HEAD,
      .help = "a command to run once, however the run ends" },
    { KEY("overlay", KIND_PATHS, Config, overlay), .help = "paths that the baseline takes from the head" },
    { KEY("budget", KIND_DURATION, Config, budget_s), .help = "the time for measuring; builds do not count",
      .initial = "10m" },
    { KEY("false-alarm-rate", KIND_PERCENT, Config, false_alarm_rate),
      .help = "the share of pull requests with no real change that may get an alarm", .initial = "1%", .least = 0.001,
      .most = 50 },
    { KEY("cache", KIND_FLAG, Config, cache), .help = "save the work of building between runs", .initial = "false" },
    { KEY("keep", KIND_PATHS, Config, keep),
      .help =
          "with cache, folders that go from one commit's build to the next, since their tool tracks all its inputs" },
    { KEY("skip-unchanged", KIND_FLAG, Config, skip_unchanged),
      .help = "do not measure a suite that uses nothing that differs between the sides", .initial = "false" },
    { KEY("fail-on", KIND_CHOICE, Config, fail_on), .help = "what makes the run fail", .initial = "error",
      .choices = fail_on_choices },
    { KEY("comment", KIND_CHOICE, Config, comment), .source = FROM_HEAD, .help = "when to comment", .initial = "always",
      .choices = comment_choices },
    { KEY("remark", KIND_TEXT, Config, remark), .help = "a sentence that every report shows under its verdict" },
    { KEY("dashboard", KIND_URL, Config, dashboard),
      .help = "where the history's dashboard is published, for the comment to link to" },
    { KEY("rules", KIND_SECTIONS, Config, rules), .help = "settings for single benchmarks", .section = &rule_section },
    { 0 },
};

const Section config_section = { "the configuration", config_keys, &(const Config){ 0 }, sizeof(Config), NULL };

const Key *section_find(const Section *section, const char *name)
{
    for (const Key *key = section->keys; key->name; key++)
        if (strcmp(key->name, name) == 0)
            return key;
    return NULL;
}

const char *const *key_choices(const Key *key)
{
    const char *const *choices = key->choices();
    return *choices[0] ? choices : choices + 1;
}
