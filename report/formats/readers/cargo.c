/* The output of `cargo bench`: the lines of libtest, Criterion, Divan and Gungraun, which one run can mix. */
#include <math.h>
#include <string.h>

#include "report/formats/names.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/cargo_targets.h"
#include "report/formats/readers/divan.h"
#include "report/formats/readers/gungraun.h"
#include "report/formats/readers/readers.h"
#include "report/formats/readers/rust_panic.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef struct {
    Source *source;
    char *target;   /* the bench target, which Cargo names on standard error; NULL when that was not kept */
    char *program;  /* tells apart targets of one name, or of no known name */
    char *name;     /* the benchmark last named */
    char *previous; /* the last line that was not blank */
    bool is_running;
    bool has_throughput; /* the benchmark last named */
    DivanOutput *divan;
    GungraunOutput *gungraun;
    unsigned failures;
} CargoOutput;

/* Adds a figure of the benchmark last named. */
static void add(CargoOutput *cargo, Reading reading, double value)
{
    g_autofree char *name = cargo->target ? g_strconcat(cargo->target, "::", cargo->name, NULL) : g_strdup(cargo->name);
    g_autoptr(Params) params = NULL;
    g_autofree char *family = name_split_params(name, '=', &params);
    const char *group_end = strchr(name, '/') ? strchr(name, '/') : g_strrstr(name, "::");
    g_autofree char *group = group_end ? g_strndup(name, (size_t)(group_end - name)) : NULL;
    reading.name = name;
    reading.family = family;
    reading.group = group;
    reading.selector = cargo->name;
    reading.params = params;
    reading.instance = cargo->program;
    reading.secondary = reading.metric != NULL;
    source_add_value(cargo->source, reading, value);
    cargo->is_running = false;
}

static void add_failure(CargoOutput *cargo, const char *message)
{
    g_autofree char *reason = message ? rust_panic_message(message) : NULL;
    add(cargo, (Reading){ .status = STATUS_FAILED, .reason = reason }, NAN);
}

/* libtest prints what failed tests wrote at its end. Each search may take the rest of the text, so they are few. */
static const char *find_panic(CargoOutput *cargo)
{
    enum { MOST_SEARCHES = 50 };
    g_autofree char *title = g_strdup_printf("---- %s stdout ----", cargo->name);
    const char *output = ++cargo->failures <= MOST_SEARCHES ? strstr(cargo->source->position, title) : NULL;
    return output ? strstr(output, RUST_PANIC_MARK) : NULL;
}

/* What follows "test NAME ... ", on that line or after what the benchmark printed. */
static void read_libtest_outcome(CargoOutput *cargo, const char *text)
{
    static Expression figures = {
        .source = "bench:\\s++([\\d,.]++) (\\S++) \\(\\+/- ([\\d,.]++)\\)(?: = ([\\d,.]++) (\\S++))?",
    };
    g_auto(GStrv) match = expression_match(&figures, text);
    if (match) {
        double value = number_english(match[1]);
        cargo->source->results->harness = "libtest";
        add(cargo,
            (Reading){
                .unit = match[2], .spread = number_english(match[3]) / value, .step = number_step(match[1], value) },
            value);
        if (*match[4])
            add(cargo, (Reading){ .metric = "throughput", .unit = match[5] }, number_english(match[4]));
    } else if (strcmp(text, "FAILED") == 0) {
        add_failure(cargo, find_panic(cargo));
    } else if (strcmp(text, "ok") == 0 || g_str_has_prefix(text, "ok ") || g_str_has_prefix(text, "ignored")) {
        cargo->is_running = false;
    } else if (g_str_has_prefix(text, "bench:")) {
        source_fail_on_line(cargo->source);
    }
}

#define ESTIMATE "\\s*+([\\d.]++)\\s++([^\\s\\]]++)"

/* Criterion gives a long name a line of its own, and a name may look like anything. */
static bool is_name_alone(const CargoOutput *cargo, const char *line)
{
    const char *next = cargo->source->next_line + strspn(cargo->source->next_line, "\n");
    return (cargo->is_running && strcmp(line, cargo->name) == 0) ||
           (*line && *line != ' ' && *next == ' ' && g_str_has_prefix(next + strspn(next, " "), "time:   ["));
}

/* A benchmark can count both bytes and elements, and then has a line for each. */
static const char *name_throughput(CargoOutput *cargo, const char *unit)
{
    bool is_first = !cargo->has_throughput;
    cargo->has_throughput = true;
    return is_first                                      ? "throughput"
           : unit_parse(unit).quantity == QUANTITY_BYTES ? "byte_throughput"
                                                         : "element_throughput";
}

/* "NAME  time:   [low middle high]". A long name has the line before to itself. Changes are percentages, not this. */
static bool read_criterion(CargoOutput *cargo, const char *line)
{
    static Expression estimates = {
        .source = "^\\s*+(?:(.*?\\S)\\s++)?(time|thrpt):\\s++\\[" ESTIMATE ESTIMATE ESTIMATE "\\]$",
    };
    static Expression start = { .source = "(?:^|\\s)(?:time:   |thrpt:  )\\[\\s*+(?:[\\d.]++(?!%)|$)" };
    if (!strstr(line, "time:") && !strstr(line, "thrpt:"))
        return false;
    g_auto(GStrv) match = expression_match(&estimates, line);
    if (!match) {
        if (g_regex_match(expression_regex(&start), line, 0, NULL) && !g_str_has_prefix(line, "Benchmarking ") &&
            !is_name_alone(cargo, line))
            source_fail_on_line(cargo->source);
        return false;
    }
    bool is_time = strcmp(match[2], "time") == 0;
    if (is_time) {
        text_replace(&cargo->name, g_strdup(*match[1] ? match[1] : cargo->previous));
        cargo->has_throughput = false;
    }
    if (!cargo->name) {
        source_fail(cargo->source, "these figures have no name before them");
        return true;
    }
    double value = number_english(match[5]);
    double low = number_english(match[3]) * unit_factor(match[4], match[6]);
    double high = number_english(match[7]) * unit_factor(match[8], match[6]);
    const char *metric = is_time ? NULL : name_throughput(cargo, match[6]);
    add(cargo, (Reading){ .metric = metric, .unit = match[6], .spread = (high - low) / 2 / value }, value);
    return true;
}

/* For when the program has moved on, or died. */
static void end_running(CargoOutput *cargo)
{
    if (cargo->is_running)
        add_failure(cargo, "it ended without a result");
}

static void begin(CargoOutput *cargo, const char *name)
{
    end_running(cargo);
    text_replace(&cargo->name, g_strdup(name));
    cargo->is_running = true;
}

static void read_other_line(CargoOutput *cargo, const char *line)
{
    const char *panic = strstr(line, RUST_PANIC_MARK);
    if (g_str_has_prefix(line, "error: "))
        end_running(cargo);
    else if (cargo->is_running && panic)
        add_failure(cargo, cargo->source->position + (panic - line));
    else if (cargo->is_running)
        read_libtest_outcome(cargo, line);
    else if (strstr(line, "bench: ") && strstr(line, "/iter (+/- "))
        source_warn_unread(cargo->source, cargo->target ? cargo->target : "cargo bench");
}

static void read_line(CargoOutput *cargo, const char *line)
{
    static Expression test = { .source = "^\\s*+test (.*?\\S)\\s++\\.\\.\\.(?: (.*))?$" };
    static Expression progress = { .source = "^Benchmarking (.*?): Warming up for " };
    g_auto(GStrv) match = NULL;
    char *program = NULL, *target = cargo_target_of(line, &program);
    if (target) {
        end_running(cargo);
        text_replace(&cargo->program, program);
        text_replace(&cargo->target, target);
        divan_start_program(cargo->divan, program);
        gungraun_start_program(cargo->gungraun, program);
    } else if ((match = expression_match(&progress, line))) {
        begin(cargo, match[1]);
    } else if (divan_read_line(cargo->divan, line) || read_criterion(cargo, line) || is_name_alone(cargo, line) ||
               gungraun_read_line(cargo->gungraun, line)) {
        return;
    } else if (!cargo->target && g_str_has_prefix(line, "running ")) {
        text_replace(&cargo->program, g_strdup(line));
    } else if ((match = expression_match(&test, line))) {
        begin(cargo, match[1]);
        read_libtest_outcome(cargo, match[2]);
    } else {
        read_other_line(cargo, line);
    }
}

static void read_cargo(Source *source)
{
    g_autoptr(DivanOutput) divan = divan_new(source);
    g_autoptr(GungraunOutput) gungraun = gungraun_new(source);
    CargoOutput cargo = { .source = source, .divan = divan, .gungraun = gungraun };
    for (char *line; (line = source_next_line(source));) {
        read_line(&cargo, line);
        if (*line)
            text_replace(&cargo.previous, g_strdup(g_strchug(line)));
    }
    divan_finish(divan);
    gungraun_finish(gungraun);
    if (cargo.is_running)
        source_fail(source, "the output is cut off before the result of '%s'", cargo.name);
    g_free(cargo.target);
    g_free(cargo.program);
    g_free(cargo.name);
    g_free(cargo.previous);
}

const Reader cargo_reader = { .read = read_cargo,
                              .marks = { "bench: ", "time: ", "... FAILED", ": Warming up for ", "│ slowest" } };
