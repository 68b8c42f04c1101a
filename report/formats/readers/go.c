/* The output of `go test -bench`, plain or wrapped by -json. */
#include <string.h>

#include "report/formats/names.h"
#include "report/formats/readers/go_lines.h"
#include "report/formats/readers/go_procs.h"
#include "report/formats/readers/readers.h"
#include "report/util/json.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef struct {
    Source *source;
    GoProcs *procs;
    bool has_tabs;   /* the text; without them, Go's figures cannot be told from a print's */
    bool is_verbose; /* Go then prints a name only once it has the figures */
    char *package;

    /* The benchmark that was named last. It is added when the next is, since a better line may follow its figures. */
    char *running;
    bool awaits_figures;
    char *figures;
    const char *figures_line;
    FiguresFit fit;
    char *log; /* the last thing it logged */

    char *last_failure; /* for knowing its parents, which fail with it */
    bool has_summed_up; /* the package has printed its own "FAIL", which a crash would not */
    unsigned failed_packages, crashed_packages;
} GoOutput;

static GoProcs *survey_procs(Source *source)
{
    GoProcs *procs = go_procs_new();
    go_procs_note_command(procs, source->settings->command);
    g_autofree char *announced = NULL;
    g_auto(GoLine) line = { 0 };
    while (go_line_next(source, &line)) {
        if (line.is_name_alone)
            text_replace(&announced, g_strdup(line.name));
        else if (line.name && (line.awaits_figures || line.figures))
            go_procs_note(procs, line.name, announced);
    }
    source_rewind(source);
    return procs;
}

static void add_figures(Source *source, Reading reading, const char *text)
{
    g_auto(GStrv) words = name_words(text);
    char **figures = words + 1, **primary = NULL;
    for (char **pair = figures; pair[0] && pair[1]; pair += 2)
        if (!primary || strcmp(pair[1], "ns/op") == 0)
            primary = pair;
    if (!primary) {
        source_fail_on_line(source);
        return;
    }
    reading.unit = primary[1];
    reading.timing.iterations = g_ascii_strtod(words[0], NULL);
    if (strcmp(primary[1], "ns/op") == 0)
        reading.timing.sample_ns = reading.timing.iterations * g_ascii_strtod(primary[0], NULL);
    source_add_printed(source, reading, primary[0], g_ascii_strtod(primary[0], NULL));
    for (char **pair = figures; pair[0] && pair[1]; pair += 2)
        if (pair != primary)
            source_add_metric(source, &reading, pair[1], pair[1], g_ascii_strtod(pair[0], NULL));
}

static char *with_package(const GoOutput *go, const char *name, size_t length)
{
    return g_strdup_printf("%s%s%.*s", go->package ? go->package : "", go->package ? "." : "", (int)length, name);
}

static bool is_known(const GoOutput *go, const char *name, size_t length)
{
    GHashTable *names = go->source->settings->known_names;
    g_autofree char *full = names ? with_package(go, name, length) : NULL;
    return names && g_hash_table_contains(names, full);
}

/* A launch of a few benchmarks tells less about their names than the whole one did. */
static GoName split_name(const GoOutput *go, const char *name)
{
    GoName split = go_procs_split(go->procs, name);
    size_t length = strlen(name), shorter = go_length_before_number(name);
    if (is_known(go, name, length))
        return split.kept_length == length ? split : (GoName){ length, length, 0 };
    return is_known(go, name, shorter) ? (GoName){ shorter, shorter, 0 } : split;
}

/* Adds the benchmark `name` with `figures`, or with the status in `reading`. */
static void add(GoOutput *go, const char *name, Reading reading, const char *figures)
{
    GoName split = split_name(go, name);
    g_autofree char *own_name = g_strndup(name, split.own_length);
    g_autoptr(Params) params = NULL;
    g_autofree char *family = name_split_params(own_name, '=', &params);
    g_autofree char *procs = g_strdup_printf("%u", split.varied);
    if (split.varied)
        params_set(&params, "procs", procs);

    g_autofree char *full_name = with_package(go, name, split.kept_length);
    g_autofree char *full_family = with_package(go, family, strlen(family));
    reading.name = full_name;
    reading.family = full_family;
    reading.group = go->package;
    reading.selector = own_name;
    reading.params = params;
    reading.timing.on_one_cpu = !split.varied && go_length_before_number(name) == strlen(name);
    if (figures)
        add_figures(go->source, reading, figures);
    else
        source_add(go->source, reading);
}

static void forget_running(GoOutput *go)
{
    g_clear_pointer(&go->running, g_free);
    g_clear_pointer(&go->figures, g_free);
    g_clear_pointer(&go->log, g_free);
    go->awaits_figures = false;
    go->fit = FIT_NONE;
}

static void end_running(GoOutput *go)
{
    const char *position = go->source->position;
    if (go->figures) {
        go->source->position = go->figures_line;
        add(go, go->running, (Reading){ 0 }, go->figures);
        go->source->position = position;
    } else if (go->awaits_figures) {
        source_fail(go->source, "the result of '%s' is cut off or mixed with other output", go->running);
    }
    forget_running(go);
}

/* "--- FAIL: BenchmarkName". Its log comes before it with -v, and else after it. */
static bool read_verdict(GoOutput *go, const char *line)
{
    const char *failed = strstr(line, "--- FAIL: Benchmark"), *skipped = strstr(line, "--- SKIP: Benchmark");
    bool is_inside_json = strstr(line, "\\n\"");
    if ((!failed && !skipped) || is_inside_json)
        return false;
    if (go->figures)
        end_running(go);
    const char *start = (failed ? failed : skipped) + strlen("--- FAIL: ");
    g_autofree char *name = g_strndup(start, go_name_length(start));
    if (failed && go->last_failure && g_str_has_prefix(go->last_failure, name) && go->last_failure[strlen(name)] == '/')
        return true;
    if (failed)
        text_replace(&go->last_failure, g_strdup(name));
    const char *next_line = go->source->next_line + strspn(go->source->next_line, "\n");
    if (go_starts_log(next_line))
        text_replace(&go->log, g_strndup(next_line, strcspn(next_line, "\n")));
    Reading reading = { .status = failed ? STATUS_FAILED : STATUS_SKIPPED,
                        .reason = go->log ? g_strstrip(go->log) : NULL };
    add(go, name, reading, NULL);
    forget_running(go);
    return true;
}

static bool is_crash(const char *text)
{
    return g_str_has_prefix(text, "panic: ") || g_str_has_prefix(text, "fatal error: ") ||
           g_str_has_prefix(text, "signal: ") || g_str_has_prefix(text, "exit status ");
}

/* Go itself ends its output with a line end. Other writers of its format may not, and have units of their own. */
static bool is_cut_off(const GoOutput *go, const GoLine *line)
{
    if (!source_line_is_unfinished(go->source) || strstr(line->figures, "ns/op"))
        return false;
    return strstr(go->source->text, "goos: ") || g_str_has_prefix("ns/op", strrchr(line->figures, ' ') + 1);
}

static void take_figures(GoOutput *go, const GoLine *line)
{
    bool may_be_its_own =
        line->fit == FIT_SPACES ? line->name || (!go->has_tabs && strstr(line->figures, "/op")) : go->awaits_figures;
    if (!may_be_its_own)
        return;
    if (line->fit == go->fit && !go->is_verbose)
        source_warn_unread(go->source, go->running);
    if (line->fit <= go->fit)
        return;
    if (is_cut_off(go, line))
        source_fail_on_line(go->source);
    text_replace(&go->figures, g_strdup(line->figures));
    go->fit = line->fit;
    go->figures_line = go->source->position;
}

/* Such as a result with a prefix on its line, whose tabs have become spaces. */
static void doubt_other_line(GoOutput *go, const GoLine *line)
{
    static Expression result = { .source = "(Benchmark[^a-z\\s]\\S*+)\\s++\\d++\\s++[\\d.,]++ ?ns/op" };
    g_auto(GStrv) match =
        strstr(line->text, "ns/op") && line_is_short(line->text) ? expression_match(&result, line->text) : NULL;
    if (match)
        source_warn_unread(go->source, match[1]);
    else if (line->fit == FIT_EXACT && !line->name && !go->awaits_figures && !go->is_verbose && go->running)
        source_warn_unread(go->source, go->running);
}

static void note_package_end(GoOutput *go, const char *text)
{
    go->has_summed_up |= strcmp(text, "FAIL") == 0;
    if (g_str_has_prefix(text, "FAIL\t")) {
        go->failed_packages++;
        go->crashed_packages += !go->has_summed_up;
        go->has_summed_up = false;
    }
}

/* A benchmark may print its own name while its figures are due. */
static bool starts_benchmark(const GoOutput *go, const GoLine *line)
{
    return line->name && (line->awaits_figures || !go->awaits_figures || go->figures);
}

static void read_line(GoOutput *go, const GoLine *line)
{
    note_package_end(go, line->text);
    if (g_str_has_prefix(line->text, "pkg: ")) {
        end_running(go);
        text_replace(&go->package, g_strdup(line->text + strlen("pkg: ")));
        return;
    }
    if (starts_benchmark(go, line)) {
        end_running(go);
        go->running = g_strdup(line->name);
        go->awaits_figures = line->awaits_figures;
        go->is_verbose |= line->is_name_alone;
    } else if (line->name) {
        doubt_other_line(go, line);
        return;
    }
    if (read_verdict(go, line->text))
        return;
    const char *message = line->rest + strspn(line->rest, " \t");
    if (go->running && !go->figures && is_crash(message)) {
        add(go, go->running, (Reading){ .status = STATUS_FAILED, .reason = message }, NULL);
        forget_running(go);
    } else if (go->running && line->figures) {
        take_figures(go, line);
    }
    if (!line->awaits_figures && !(line->name && line->figures))
        doubt_other_line(go, line);
}

static void read_go(Source *source)
{
    g_autoptr(GoProcs) procs = survey_procs(source);
    GoOutput go = { .source = source, .procs = procs, .has_tabs = strchr(source->text, '\t') != NULL };
    g_auto(GoLine) line = { 0 };
    while (go_line_next(source, &line)) {
        if (!line.is_log)
            read_line(&go, &line);
        else if (go_starts_log(line.text) && !go.figures)
            text_replace(&go.log, g_strdup(line.text));
    }
    end_running(&go);
    if (source->found > 0)
        source->results->ran_to_end = go.failed_packages > 0 && go.crashed_packages == 0;
    g_free(go.package);
    g_free(go.last_failure);
}

const Reader go_reader = { .read = read_go, .marks = { "Benchmark" } };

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
        if (event)
            source_mark_read(source);
    }
    text_clean(output);
    g_auto(Source) unwrapped = source_init(output, source->settings, source->results);
    read_go(&unwrapped);
    source->found = unwrapped.found;
    texts_add_all(source->doubts, unwrapped.doubts);
    if (unwrapped.error && !source->error)
        g_propagate_prefixed_error(&source->error, g_steal_pointer(&unwrapped.error), "in the output of its events, ");
}

const Reader go_json_reader = { .read = read_events, .marks = { "\"Action\":\"output\"" } };
