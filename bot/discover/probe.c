#include "bot/discover/probe.h"

#include <math.h>
#include <sched.h>
#include <string.h>

#include "assets/suite_gbench_yml.h"
#include "bot/build/script.h"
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
            "      - match: '@PATTERN@'\n"
            "        take: numbered # a name that comes again is another benchmark\n",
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

/* Its CPU time with a third of one CPU. Infinite unless it succeeds within that time. */
static double crowded_cpu_ns(const Search *search, const Recipe *recipe, const char *command, double timeout_s)
{
    const Suite suite = { .dir = (char *)recipe->folder };
    g_auto(Script) crowd = { 0 };
    g_auto(Script) program = { 0 };
    script_init(&crowd, search->copy, &suite, NULL, SCRIPT_BUILDS, "while :; do :; done & while :; do :; done");
    script_init(&program, search->copy, &suite, NULL, SCRIPT_BUILDS, command);
    crowd.spec.pinned = program.spec.pinned = true;
    crowd.spec.cpu = program.spec.cpu = (unsigned)MAX(0, sched_getcpu());
    program.spec.timeout_s = timeout_s;
    program.beside = background_start(&crowd.spec, &crowd.result);
    scripts_run(&program, 1);
    background_stop(program.beside);
    return program.result.failure ? INFINITY : program.result.cpu_ns;
}

/* Whether it does less work when it gets less of a CPU. Slower code would then take it no longer. */
static bool runs_for_fixed_time(const Search *search, const Recipe *recipe, const char *command,
                                const ChildResult *first)
{
    static const double least_telling_cpu_ns = 1e8, most_share = 0.6;
    if (first->cpu_ns < least_telling_cpu_ns)
        return false;
    double crowded_ns = crowded_cpu_ns(search, recipe, command, 1 + 2 * first->wall_ns / 1e9);
    if (crowded_ns > most_share * first->cpu_ns)
        return false;
    /* The first launch may have filled a cache. */
    g_auto(ChildResult) again = search_try(search, recipe->folder, command, LONGEST_LAUNCH_S);
    return again.cpu_ns >= least_telling_cpu_ns && crowded_ns <= most_share * again.cpu_ns;
}

static bool add_timed(Search *search, const Recipe *recipe, const char *name, const char *command,
                      const ChildResult *first)
{
    if (runs_for_fixed_time(search, recipe, command, first)) {
        texts_add(search->left_out,
                  "%s: '%s' runs for a fixed time, and prints no figure that benchbot knows; give it a suite with "
                  "'patterns'",
                  name, command);
        return false;
    }
    g_autofree char *run = yaml_scalar(command);
    search_add_built(search, &unknown_output, name, recipe, "@RUN@", run, NULL);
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
    if (!format)
        return add_table(search, recipe, name, command, result.out) ||
               add_timed(search, recipe, name, command, &result);
    g_autofree char *run = yaml_scalar(command);
    search_add_built(search, &known_output, name, recipe, "@FORMAT@", format->name, "@RUN@", run, NULL);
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
