/* The output of `go test -bench`, plain or wrapped by -json. */
#include <math.h>
#include <string.h>

#include "report/formats/names.h"
#include "report/formats/readers/readers.h"
#include "report/util/json.h"
#include "report/util/text.h"

typedef struct {
    Source *source;
    char *package;
    int procs;          /* the suffix that every name has, and that is dropped; 1 for none; 0 when they differ */
    char *running;      /* the benchmark that has been named and has no result yet */
    bool is_measuring;  /* its figures are due on the line of its name */
    char *log;          /* the last thing it logged */
    char *last_failure; /* for knowing its parents, which fail with it */
    bool has_summed_up; /* the package has printed its own "FAIL", which a crash would not */
    unsigned failed_packages, crashed_packages;
} GoOutput;

static size_t name_length(const char *line)
{
    static const char prefix[] = "Benchmark";
    return g_str_has_prefix(line, prefix) && !g_ascii_islower(line[strlen(prefix)]) ? strcspn(line, " \t") : 0;
}

/* Go ends a name with "-N" for GOMAXPROCS, unless that is 1. Gives N, and where that suffix starts. */
static int procs_of(const char *name, size_t *length)
{
    const char *dash = memrchr(name, '-', *length);
    size_t digits = dash ? strspn(dash + 1, "0123456789") : 0;
    if (digits == 0 || digits > 4 || dash + 1 + digits != name + *length || dash[1] == '0')
        return 1;
    *length = (size_t)(dash - name);
    return (int)g_ascii_strtoll(dash + 1, NULL, 10);
}

/* After a name of this length on the current line. With -v, a name first comes alone. */
static bool figures_are_due(const Source *source, size_t length)
{
    const char *after_name = source->position + length;
    return after_name[strspn(after_name, " ")] == '\t';
}

/* A suffix on every name is the machine's. Otherwise the run varies it, or the numbers are the names' own. */
static int find_common_procs(Source *source)
{
    int common = -1;
    for (const char *line; (line = source_next_line(source));) {
        size_t length = name_length(line);
        if (length == 0 || !(figures_are_due(source, length) || strstr(line, "/op")))
            continue;
        int procs = procs_of(line, &length);
        common = common < 0 || common == procs ? procs : 0;
    }
    source_rewind(source);
    return common < 0 ? 1 : common;
}

/* The pairs of a value and a unit that end a line, after the count of iterations. NULL when there are none. */
static char **find_figures(char **words)
{
    char **end = words + g_strv_length(words), **first = end;
    double number = 0;
    while (first - words >= 3 && text_to_number(first[-2], &number) && !text_to_number(first[-1], &number))
        first -= 2;
    /* After a panic, Go may print figures for zero iterations. */
    return first < end && text_to_number(first[-1], &number) && number > 0 ? first : NULL;
}

static void add_figures(Source *source, Reading reading, char **figures)
{
    char **primary = figures;
    for (char **pair = figures; *pair; pair += 2)
        if (strcmp(pair[1], "ns/op") == 0)
            primary = pair;
    reading.unit = primary[1];
    reading.timing.iterations = g_ascii_strtod(figures[-1], NULL);
    if (strcmp(primary[1], "ns/op") == 0)
        reading.timing.sample_ns = reading.timing.iterations * g_ascii_strtod(primary[0], NULL);
    source_add_printed(source, reading, primary[0], g_ascii_strtod(primary[0], NULL));
    for (char **pair = figures; *pair; pair += 2)
        if (pair != primary)
            source_add_metric(source, &reading, pair[1], pair[1], g_ascii_strtod(pair[0], NULL));
}

static bool is_known(const GoOutput *go, const char *name, size_t length)
{
    GHashTable *names = go->source->settings->known_names;
    g_autofree char *full =
        names ? g_strdup_printf("%s%s%.*s", go->package ? go->package : "", go->package ? "." : "", (int)length, name)
              : NULL;
    return names && g_hash_table_contains(names, full);
}

/* Adds the benchmark `name` with `figures`, or with the status in `reading`. */
static void finish(GoOutput *go, const char *name, Reading reading, char **figures)
{
    size_t length = strlen(name), base_length = length;
    int procs = procs_of(name, &base_length);
    /* Only a sub-benchmark's own name can hold a dash. */
    bool is_varied = go->procs == 0 && (!strchr(name, '/') || memchr(name, '=', base_length));
    bool drops_suffix = procs == go->procs;
    if (is_known(go, name, length) || is_known(go, name, base_length)) {
        drops_suffix = !is_known(go, name, length);
        is_varied &= !drops_suffix;
    }
    g_autofree char *base = g_strndup(name, drops_suffix || is_varied ? base_length : length);
    g_autoptr(Params) params = NULL;
    g_autofree char *family = name_split_params(base, '=', &params);
    g_autofree char *procs_text = g_strdup_printf("%d", procs);
    if (is_varied)
        params_set(&params, "procs", procs_text);

    const char *package = go->package ? go->package : "", *dot = go->package ? "." : "";
    g_autofree char *full_name = g_strconcat(package, dot, is_varied ? name : base, NULL);
    g_autofree char *full_family = g_strconcat(package, dot, family, NULL);
    reading.name = full_name;
    reading.family = full_family;
    reading.group = go->package;
    reading.selector = base;
    reading.params = params;
    if (figures)
        add_figures(go->source, reading, figures);
    else
        source_add(go->source, reading);
    g_clear_pointer(&go->running, g_free);
    g_clear_pointer(&go->log, g_free);
}

static bool is_log_line(const char *line)
{
    return (*line == ' ' || *line == '\t') && memmem(line, strcspn(line, "\n"), ".go:", 4);
}

/* "--- FAIL: BenchmarkName". Its log comes before it with -v, and else after it. */
static bool read_verdict(GoOutput *go, const char *line)
{
    const char *failed = strstr(line, "--- FAIL: Benchmark"), *skipped = strstr(line, "--- SKIP: Benchmark");
    if ((!failed && !skipped) || *line == '{')
        return false;
    const char *start = (failed ? failed : skipped) + strlen("--- FAIL: ");
    g_autofree char *name = g_strndup(start, name_length(start));
    if (failed && go->last_failure && g_str_has_prefix(go->last_failure, name) && go->last_failure[strlen(name)] == '/')
        return true;
    if (failed)
        text_replace(&go->last_failure, g_strdup(name));
    const char *next_line = go->source->next_line + strspn(go->source->next_line, "\n");
    if (is_log_line(next_line))
        text_replace(&go->log, g_strndup(next_line, strcspn(next_line, "\n")));
    Reading reading = { .status = failed ? STATUS_FAILED : STATUS_SKIPPED,
                        .reason = go->log ? g_strstrip(go->log) : NULL };
    finish(go, name, reading, NULL);
    return true;
}

static bool is_crash(const char *text)
{
    return g_str_has_prefix(text, "panic: ") || g_str_has_prefix(text, "fatal error: ") ||
           g_str_has_prefix(text, "signal: ") || g_str_has_prefix(text, "exit status ");
}

/* What a benchmark prints comes between its name and its figures. */
static void read_running(GoOutput *go, const char *text, bool follows_name)
{
    g_auto(GStrv) words = name_words(text);
    char **figures = find_figures(words);
    bool is_whole = figures && (strstr(text, "/op") || (figures == words + 1 && (follows_name || strchr(text, '\t'))));
    if (is_whole && source_line_is_unfinished(go->source) && !strstr(text, "ns/op"))
        source_fail_on_line(go->source);
    else if (is_whole)
        finish(go, go->running, (Reading){ 0 }, figures);
    else if (is_crash(text + strspn(text, " \t")))
        finish(go, go->running, (Reading){ .status = STATUS_FAILED, .reason = text + strspn(text, " \t") }, NULL);
    else if (!follows_name && is_log_line(text))
        text_replace(&go->log, g_strdup(text));
}

static void require_result(GoOutput *go)
{
    if (go->running && go->is_measuring)
        source_fail(go->source, "the result of '%s' is cut off or mixed with other output", go->running);
}

static void read_line(GoOutput *go, const char *line)
{
    size_t length = name_length(line);
    go->has_summed_up |= strcmp(line, "FAIL") == 0;
    if (g_str_has_prefix(line, "FAIL\t")) {
        go->failed_packages++;
        go->crashed_packages += !go->has_summed_up;
        go->has_summed_up = false;
    }
    if (read_verdict(go, line))
        return;
    if (g_str_has_prefix(line, "pkg: ")) {
        text_replace(&go->package, g_strdup(line + strlen("pkg: ")));
    } else if (length > 0) {
        require_result(go);
        text_replace(&go->running, g_strndup(line, length));
        g_clear_pointer(&go->log, g_free);
        go->is_measuring = figures_are_due(go->source, length);
        read_running(go, line + length, true);
    } else if (go->running) {
        read_running(go, line, false);
    }
}

static void read_go(Source *source)
{
    GoOutput go = { .source = source, .procs = find_common_procs(source) };
    for (const char *line; (line = source_next_line(source));)
        read_line(&go, line);
    require_result(&go);
    source->results->ran_to_end = go.failed_packages > 0 && go.crashed_packages == 0;
    g_free(go.package);
    g_free(go.running);
    g_free(go.log);
    g_free(go.last_failure);
}

const Reader go_reader = { .read = read_go, .marks = { "/op", "goos: ", ": Benchmark" } };

static void read_events(Source *source)
{
    g_autoptr(GString) output = g_string_new(NULL);
    for (const char *line; (line = source_next_line(source));) {
        bool is_event = g_str_has_prefix(line, "{\"Time\":") || g_str_has_prefix(line, "{\"Action\":");
        g_autoptr(cJSON) event = is_event ? json_parse(line, NULL) : NULL;
        const char *text = json_string(event, "Output");
        if (is_event && !event)
            source_fail_on_line(source);
        if (text)
            g_string_append(output, text);
    }
    text_clean(output);
    g_auto(Source) unwrapped = source_init(output, source->settings, source->results);
    read_go(&unwrapped);
    source->found = unwrapped.found;
    if (unwrapped.error && !source->error)
        g_propagate_prefixed_error(&source->error, g_steal_pointer(&unwrapped.error), "in the output of its events, ");
}

const Reader go_json_reader = { .read = read_events, .marks = { "\"Action\":\"output\"" } };
