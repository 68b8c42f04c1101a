#include "bot/harness/harness.h"

#include "report/compare/measurements.h"
#include "report/util/text.h"

/* For POSIX, C++, Go, Rust, Java and JavaScript alike. C++ libraries refuse an escaped "]" or "}". */
#define REGEX_SPECIAL "[\\\\.[(){*+?^$|]"
#define ESCAPED "\\\\\\0"

/* pytest's -k has no escapes, and looks for words within names. So a name is asked for by its words. */
#define PYTEST_WORD "A-Za-z0-9_\\[\\].+-"
#define PYTEST_GAP "(?:[^" PYTEST_WORD "]|(?<![" PYTEST_WORD "])(?:and|or|not)(?![" PYTEST_WORD "]))+"

static const FilterSyntax by_regex = { "^(", "|", ")$", { { REGEX_SPECIAL, ESCAPED } } };
static const FilterSyntax by_words = { .open = "", " ", "" };
/* Go matches each part between slashes by itself. */
static const FilterSyntax by_go_parts = { "^", "$|^", "$", { { REGEX_SPECIAL, ESCAPED }, { "/", "$/^" } } };
/* Up to version 4, vitest's -t sees the parts of a name with only a space between them. */
static const FilterSyntax by_vitest_path = { "^ ?(", "|", ")$", { { REGEX_SPECIAL, ESCAPED }, { " > ", "( >)? " } } };
static const FilterSyntax by_catch2_cases = { "", ",", "", { { "[\\\\,[\\]*~\"]", ESCAPED } } };
/* A method's arguments follow its name. */
static const FilterSyntax by_method_globs = { .open = "", "* ", "*" };
static const FilterSyntax by_pytest_words = {
    "(", ") or (", ")", { { "^" PYTEST_GAP "|" PYTEST_GAP "\\z", "" }, { PYTEST_GAP, " and " } }
};

#define CRITERION_FRAME "\\bcriterion::(bencher|routine)::"
#define DIVAN_FRAME "\\bdivan::bench(mark)?::"

static const Harness harnesses[] = {
    /* It overshoots its minimum by 40%, and first spends about one repetition on finding the number of iterations. */
    { "gbench", &by_regex, "^benchmark::.*(::Run|RunInThread)$|^\\[libbenchmark", .runtime = RUNTIME_NATIVE,
      .length = { 0.01, 0.15, "--benchmark_min_time=@ --benchmark_repetitions=3", { 0.2 } },
      .profile_length = "--benchmark_min_time=0.1 --benchmark_repetitions=1",
      .plain_length = "--benchmark_min_time=0.05 --benchmark_repetitions=1", .may_share_cpu = true,
      .filters_by_name = true },
    { "catch2", &by_catch2_cases, "^Catch::Benchmark::.*(repeater|Chronometer::measure)", .runtime = RUNTIME_NATIVE,
      .length.options = "--benchmark-samples 10", .plain_length = "--benchmark-samples @" },
    /* With the collections and the ramp before it, a sample takes about 2 ms. */
    { "go", &by_go_parts, "^testing\\.\\(\\*B\\)\\.(runN|RunParallel)", .runtime = RUNTIME_GO,
      .length = { 0.012, 0.06, "-test.cpu 1 -test.benchtime 400us -test.count @", { 500 } },
      .profile_length = "-test.cpu 1 -test.benchtime 150ms -test.count 1",
      .plain_length = "-test.benchtime 50ms -test.count 1", .may_share_cpu = true },
    { "cargo", &by_regex, CRITERION_FRAME "|" DIVAN_FRAME, .runtime = RUNTIME_NATIVE },
    { "criterion", &by_regex, CRITERION_FRAME, .runtime = RUNTIME_NATIVE,
      .length = { 0.016, 0.06, "--warm-up-time @ --measurement-time @ --sample-size @", { 0.25, 0.75, 1250 } },
      .profile_length = "--warm-up-time 0.01 --measurement-time 0.2 --sample-size 20",
      .plain_length = "--warm-up-time 0.01 --measurement-time 0.06 --sample-size 10", .may_share_cpu = true },
    /* It takes whole seconds only. */
    { "criterion-0.3", &by_regex, CRITERION_FRAME, .runtime = RUNTIME_NATIVE,
      .length = { 2, 2, .options = "--warm-up-time 1 --measurement-time 1" } },
    /* Left alone, it stops after 100 samples: too soon for a quick benchmark, and too late for a slow one. */
    { "divan", &by_regex, DIVAN_FRAME, .runtime = RUNTIME_NATIVE,
      .length = { 0.016, 0.06, "--min-time @ --max-time @", { 1, 1 } },
      .profile_length = "--min-time 0.2 --max-time 0.2", .plain_length = "--min-time 0.08 --max-time 0.08",
      .may_share_cpu = true },
    { "libtest", &by_words, "^test::bench::", .runtime = RUNTIME_NATIVE },
    { "pytest", &by_pytest_words, "/pytest_benchmark/", .runtime = RUNTIME_PYTHON,
      .length = { 0.01, 0.05, "--benchmark-max-time=@", { 1 } }, .profile_length = "--benchmark-max-time=0.5",
      .plain_length = "--benchmark-max-time=0.1", .may_share_cpu = true },
    { "pytest-codspeed", &by_pytest_words, "/pytest_codspeed/", .runtime = RUNTIME_PYTHON },
    /* In milliseconds. The warm-up is as long again, and sorting the samples takes three times as long as both. */
    { "tinybench", &by_regex, "/tinybench/", .runtime = RUNTIME_NODE, .length = { 0.04, 0.4, "@", { 125 } },
      .profile_length = "400", .plain_length = "60", .may_share_cpu = true },
    { "vitest", &by_vitest_path, "/tinybench/", .runtime = RUNTIME_NODE, .length = { 0.04, 0.4, "@", { 125 } },
      .profile_length = "400", .plain_length = "60", .may_share_cpu = true },
    { "benchmarkjs", &by_regex, "/benchmark/benchmark\\.js$", .runtime = RUNTIME_NODE,
      .length = { 0.1, 0.3, "@", { 0.5 } }, .profile_length = "0.5", .plain_length = "0.15" },
    { "jmh", &by_regex, .runtime = RUNTIME_OTHER },
    { "benchmarkdotnet", &by_method_globs, .runtime = RUNTIME_OTHER },
};

const Harness *harness_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(harnesses); i++)
        if (g_strcmp0(harnesses[i].name, name) == 0)
            return &harnesses[i];
    return NULL;
}

char *harness_filter_of(const Harness *harness, const char *const *selectors)
{
    const FilterSyntax *syntax = harness ? harness->filter : &by_regex;
    g_auto(GStrv) names = g_strdupv((char **)selectors);
    for (size_t i = 0; i < G_N_ELEMENTS(syntax->rewrites) && syntax->rewrites[i].pattern; i++) {
        g_autoptr(GRegex) regex = g_regex_new(syntax->rewrites[i].pattern, G_REGEX_RAW, 0, NULL);
        for (char **name = names; *name; name++)
            text_replace(name, g_regex_replace(regex, *name, -1, 0, syntax->rewrites[i].replacement, 0, NULL));
    }
    g_autofree char *choices = g_strjoinv(syntax->between, names);
    return g_strconcat(syntax->open, choices, syntax->close, NULL);
}

char *harness_filter(const Harness *harness, const char *separator, const GPtrArray *benchmarks)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree const char **selectors = g_new0(const char *, 2 * (size_t)benchmarks->len + 1);
    for (unsigned i = 0; i < benchmarks->len; i++) {
        const Benchmark *benchmark = benchmarks->pdata[i];
        const char *own[] = { benchmark_selector(benchmark), benchmark->former_selector, NULL };
        for (const char **selector = own; *selector; selector++)
            if (g_hash_table_add(seen, (char *)*selector))
                selectors[g_hash_table_size(seen) - 1] = *selector;
    }
    return separator ? g_strjoinv(separator, (char **)selectors) : harness_filter_of(harness, selectors);
}

char *harness_plain_length(const Harness *harness, const GPtrArray *benchmarks)
{
    static const double each_ns = 50e6, most_launch_ns = 10e9, fewest_samples = 10;
    if (!harness || !harness->plain_length)
        return NULL;
    /* One count serves all benchmarks, so the slow ones limit what the quick ones get. */
    double least_ns = each_ns, sum_ns = 0;
    for (unsigned i = 0; i < benchmarks->len; i++) {
        double sample_ns = ((const Benchmark *)benchmarks->pdata[i])->sample_ns;
        least_ns = sample_ns > 0 ? MIN(least_ns, sample_ns) : least_ns;
        sum_ns += sample_ns;
    }
    g_autofree char *count =
        g_strdup_printf("%.0f", MAX(fewest_samples, MIN(each_ns / least_ns, most_launch_ns / MAX(1, sum_ns))));
    GString *options = g_string_new(harness->plain_length);
    g_string_replace(options, "@", count, 1);
    return g_string_free(options, false);
}

char *harness_length_options(const Harness *harness, double each_s)
{
    g_autoptr(GString) options = g_string_new(harness->length.options);
    for (size_t i = 0; i < G_N_ELEMENTS(harness->length.factors); i++) {
        double value = each_s * harness->length.factors[i];
        g_autofree char *number = value < 1 ? g_strdup_printf("%.2g", value) : g_strdup_printf("%.0f", value);
        g_string_replace(options, "@", number, 1);
    }
    return harness->plain_length ? g_strdup_printf("${BENCHBOT_LENGTH:-%s}", options->str) : g_strdup(options->str);
}
