#include "bot/discover/probe.h"

#include <string.h>

#include "assets/suite_gbench_yml.h"
#include "bot/discover/table_pattern.h"
#include "bot/discover/template.h"
#include "bot/log.h"
#include "report/util/text.h"

enum { LONGEST_LAUNCH_S = 90 };

const SuiteKind gbench_kind = { "Google Benchmark", "gbench", .keys = asset_suite_gbench_yml };

static const SuiteKind known_output = { "a benchmark", .keys = "    run: @RUN@\n    format: @FORMAT@\n" };

static const SuiteKind table = {
    "a program that prints a table",
    .keys = "    run: @RUN@\n@SEPARATOR@"
            "    patterns: # each line that matches is a benchmark, such as \"@EXAMPLE@\"\n"
            "      - match: '@PATTERN@'\n",
};

static const SuiteKind unknown_output = {
    "a program to time",
    .keys =
        "    run: @RUN@\n    format: command # time the whole program, since it prints no figure that benchbot knows\n",
};

bool is_benchmark_name(const char *name)
{
    return g_regex_match_simple("bench|(?<![a-z])(?:perf(?:ormance)?|speed)(?:tests?)?(?![a-z])", name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

char *yaml_scalar(const char *text)
{
    g_autofree char *indented = template_fill(text, "\n", "\n      ", NULL);
    if (strchr(text, '\n'))
        return g_strconcat("|\n      ", indented, NULL);
    if (g_regex_match_simple("^[\\w./(](?:(?!: | #)[ -~])*(?<![: ])\\z", text, G_REGEX_RAW, 0))
        return g_strdup(text);
    g_autofree char *doubled = template_fill(text, "'", "''", NULL);
    return g_strconcat("'", doubled, "'", NULL);
}

/* NULL unless the text gives a figure. */
static const Format *format_of(const GString *text)
{
    g_autoptr(ResultSet) results = result_set_new();
    const Format *format = format_read(text, "the output", &(ReadSettings){ 0 }, results, NULL);
    for (unsigned i = 0; format && i < results->results->len; i++)
        if (((const Result *)results->results->pdata[i])->status == STATUS_OK)
            return format;
    return NULL;
}

static bool takes_names(const Search *search, const Recipe *recipe, const char *command, const TablePattern *pattern)
{
    if (g_strv_length(pattern->names) < 2)
        return false;
    for (char **name = pattern->names; *name; name++)
        if (!g_regex_match_simple("^\\w[\\w./-]*\\z", *name, G_REGEX_RAW, 0))
            return false;
    g_autofree char *selecting = g_strconcat(command, " ", pattern->names[1], NULL);
    g_auto(ChildResult) result = search_try(search, recipe->folder, selecting, LONGEST_LAUNCH_S);
    g_auto(GStrv) names = result.failure ? NULL : table_pattern_names(pattern->text, result.out);
    return names && g_strv_equal((const char *const *)names, (const char *[]){ pattern->names[1], NULL });
}

/* A second launch must give the same names, or they hold figures of their own. */
static bool add_table(Search *search, const Recipe *recipe, const char *name, const char *command, const GString *text)
{
    g_auto(TablePattern) pattern = table_pattern_propose(text);
    if (!pattern.text)
        return false;
    g_auto(ChildResult) again = search_try(search, recipe->folder, command, LONGEST_LAUNCH_S);
    g_auto(GStrv) names = again.failure ? NULL : table_pattern_names(pattern.text, again.out);
    if (!names || !g_strv_equal((const char *const *)names, (const char *const *)pattern.names))
        return false;
    bool selects = takes_names(search, recipe, command, &pattern);
    g_autofree char *whole = g_strconcat(command, selects ? " $BENCHBOT_FILTER" : "", NULL), *run = yaml_scalar(whole);
    g_autofree char *example =
        g_regex_match_simple("^[ -~]{1,60}\\z", *names, G_REGEX_RAW, 0) ? g_strdup(*names) : g_strdup("the first");
    search_add_built(search, &table, name, recipe, "@SEPARATOR@",
                     selects ? "    filter-separator: ' ' # it takes the names of the benchmarks to run\n" : "",
                     "@PATTERN@", pattern.text, "@RUN@", run, "@EXAMPLE@", example, NULL);
    return true;
}

bool probe_command(Search *search, const Recipe *recipe, const char *name, const char *command)
{
    log_activity("Running %s, to see what it prints", name);
    g_auto(ChildResult) result = search_try(search, recipe->folder, command, LONGEST_LAUNCH_S);
    if (result.failure) {
        g_autofree char *reason = failure_with_reason(result.failure, result.tail);
        texts_add(search->left_out, "%s: '%s' %s", name, command, reason);
        return false;
    }
    if (result.out->len == 0 && result.tail && *result.tail && !g_str_has_suffix(command, " 2>&1")) {
        g_autofree char *joined = g_strconcat(command, " 2>&1", NULL);
        return probe_command(search, recipe, name, joined);
    }
    const Format *format = format_of(result.out);
    g_autofree char *run = yaml_scalar(command);
    if (format)
        search_add_built(search, &known_output, name, recipe, "@FORMAT@", format->name, "@RUN@", run, NULL);
    else if (!add_table(search, recipe, name, command, result.out))
        search_add_built(search, &unknown_output, name, recipe, "@RUN@", run, NULL);
    return true;
}

/* A program may link the library and have a main of its own, so the library has to answer. */
static bool is_gbench(const Search *search, const Recipe *recipe, const char *program)
{
    enum { TIMEOUT_S = 20 };
    g_autofree char *command =
        g_strdup_printf("grep -qaE 'libbenchmark|benchmark_min_time' %s && %s --help 2>&1", program, program);
    g_auto(ChildResult) result = search_try(search, recipe->folder, command, TIMEOUT_S);
    return result.out && strstr(result.out->str, "--benchmark_filter");
}

bool probe_program(Search *search, const Recipe *recipe, const char *name, const char *program)
{
    if (is_gbench(search, recipe, program))
        search_add_built(search, &gbench_kind, name, recipe, "@PROGRAM@", program, NULL);
    else if (!probe_command(search, recipe, name, program))
        return false;
    g_autoptr(GPtrArray) sources = project_sources_of(search->project, program, "(^|/)");
    for (unsigned i = 0; i < sources->len; i++)
        search_add_source(search, sources->pdata[i]);
    return true;
}
