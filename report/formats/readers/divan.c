/* Divan's console output: a tree of names, and beside it the columns fastest, slowest, median, mean, samples, iters. */
#include "report/formats/readers/divan.h"

#include <math.h>
#include <string.h>

#include "report/formats/names.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/rust_panic.h"
#include "report/formats/readers/spaces.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef struct {
    char *name;
    long column; /* of its branch, in characters */
    bool is_last;
} Node;

/* A benchmark's name is printed before it runs, and its cells after whatever it printed itself. */
typedef enum { LEAF_NONE, LEAF_NAMED, LEAF_PRINTING, LEAF_MEASURED } LeafState;

struct DivanOutput {
    Source *source;
    char *program;
    char *target;     /* NULL outside a table */
    long cell_column; /* where the first cell starts, unless a long name pushes it on */
    GArray *path;     /* Node, down to the latest row */
    LeafState leaf;
    char *panic;       /* of that leaf; it may be caught, so only a missing result makes it a failure */
    char *instance;    /* of that leaf, for its further figures */
    char *allocations; /* the kind that the rows under it have come to: "max_alloc" */
};

/* The groups of a row's expression. */
enum { ROW_START = 1, ROW_MEDIAN, ROW_UNIT, ROW_MEAN, ROW_SAMPLES, ROW_ITERATIONS };

static const Node *node_at(const DivanOutput *divan, unsigned depth)
{
    return &g_array_index(divan->path, Node, depth);
}

static bool is_thread_count(const char *name)
{
    return g_str_has_prefix(name, "t=") && g_ascii_string_to_unsigned(name + 2, 10, 1, G_MAXUINT, NULL, NULL);
}

/* Numbers and thread counts follow a "/", as parameters. `selector` gets the path that Divan's filter matches. */
static char *compose_name(const DivanOutput *divan, GString *selector)
{
    GString *name = g_string_new(divan->target);
    g_string_assign(selector, divan->target);
    for (unsigned depth = 0; depth < divan->path->len; depth++) {
        const char *part = node_at(divan, depth)->name;
        bool is_threads = depth > 0 && is_thread_count(part);
        bool is_number = depth > 0 && g_ascii_string_to_signed(part, 10, G_MININT64, G_MAXINT64, NULL, NULL);
        g_string_append_printf(name, "%s%s", is_threads || is_number ? "/" : "::", part);
        if (!is_threads)
            g_string_append_printf(selector, "::%s", part);
    }
    return g_string_free(name, false);
}

/* Adds a figure of the latest leaf. */
static void add(DivanOutput *divan, Reading reading, double value)
{
    g_autoptr(GString) selector = g_string_new(NULL);
    g_autofree char *name = compose_name(divan, selector);
    g_autoptr(Params) params = NULL;
    g_autofree char *family = name_split_params(name, '=', &params);
    const char *group_end = strchr(name, '/') ? strchr(name, '/') : g_strrstr(name, "::");
    g_autofree char *group = g_strndup(name, (size_t)(group_end - name));
    reading.name = name;
    reading.family = family;
    reading.group = group;
    reading.selector = selector->str;
    reading.params = params;
    reading.secondary = reading.metric != NULL;
    if (!reading.secondary) {
        source_number_duplicate(divan->source, &reading);
        text_replace(&divan->instance, g_strconcat(reading.instance, " ", divan->program, NULL));
        text_replace(&divan->allocations, NULL);
        divan->leaf = reading.status == STATUS_OK ? LEAF_MEASURED : LEAF_NONE;
    }
    reading.instance = divan->instance;
    source_add_value(divan->source, reading, value);
}

static double ns_in(const char *unit)
{
    enum { HOURS_PER_DAY = 24 };
    return g_str_equal(unit, "m")   ? unit_factor("min", "ns")
           : g_str_equal(unit, "d") ? HOURS_PER_DAY * unit_factor("h", "ns")
                                    : unit_factor(unit, "ns");
}

static void add_time(DivanOutput *divan, char **row)
{
    enum { DIGITS_SHOWN = 4 };
    char *mean_unit = NULL;
    double ns = ns_in(row[ROW_UNIT]), mean = g_ascii_strtod(row[ROW_MEAN], &mean_unit);
    mean *= ns_in(g_strstrip(mean_unit));
    double value = number_english(row[ROW_MEDIAN]) * ns;
    if (isnan(value))
        source_fail_on_line(divan->source);
    /* Zeros at the end are left out: "13 ns" is 13.00. */
    double step = ns * pow(10, (double)strcspn(row[ROW_MEDIAN], ".") - DIGITS_SHOWN);
    double samples = number_english(row[ROW_SAMPLES]), iterations = number_english(row[ROW_ITERATIONS]);
    if (samples > 0)
        add(divan,
            (Reading){ .unit = "ns",
                       .mean = mean,
                       .step = step,
                       .timing = { iterations, samples, value * iterations / samples } },
            value);
    else
        add(divan, (Reading){ .status = STATUS_SKIPPED, .reason = "it took no samples" }, NAN);
}

static void add_throughput(DivanOutput *divan, const char *unit, double value)
{
    static const char prefixes[] = "KMGTP";
    const char *prefix = *unit ? strchr(prefixes, *unit) : NULL;
    const char *metric = g_str_has_suffix(unit, "item/s")   ? "items_per_second"
                         : g_str_has_suffix(unit, "char/s") ? "chars_per_second"
                         : g_str_has_suffix(unit, "Hz")     ? "cycles_per_second"
                                                            : NULL;
    if (metric)
        add(divan, (Reading){ .metric = metric, .unit = metric },
            prefix ? value * pow(1000, (double)(prefix - prefixes + 1)) : value);
    else
        add(divan, (Reading){ .metric = "throughput", .unit = unit }, value);
}

/* Under a benchmark come its counters, and then for each kind of allocation a title, a count and a size. */
static void read_further_row(DivanOutput *divan, char **row)
{
    static Expression title = { .source = "((?:max )?[a-z]++):$" };
    g_auto(GStrv) kind = expression_match(&title, row[ROW_START]);
    double value = number_english(row[ROW_MEDIAN]);
    if (kind) {
        text_replace(&divan->allocations, g_strdelimit(g_strdup(kind[1]), " ", '_'));
    } else if (isfinite(value) && divan->allocations) {
        g_autofree char *metric = g_strconcat(divan->allocations, *row[ROW_UNIT] ? "_size" : "_count", NULL);
        add(divan, (Reading){ .metric = metric, .unit = row[ROW_UNIT] }, value);
    } else if (isfinite(value)) {
        add_throughput(divan, row[ROW_UNIT], value);
    }
}

static void end_leaf(DivanOutput *divan)
{
    const char *failure = divan->panic ? divan->panic : "it ended without a result";
    if (divan->leaf == LEAF_NAMED)
        add(divan, (Reading){ .status = STATUS_SKIPPED, .reason = "it gave its Bencher nothing to run" }, NAN);
    else if (divan->leaf == LEAF_PRINTING)
        add(divan, (Reading){ .status = STATUS_FAILED, .reason = failure }, NAN);
    divan->leaf = LEAF_NONE;
    text_replace(&divan->panic, NULL);
}

static bool is_at_last_branch(const DivanOutput *divan)
{
    for (unsigned depth = 0; depth < divan->path->len; depth++)
        if (!node_at(divan, depth)->is_last)
            return false;
    return divan->path->len > 0;
}

static void end_table(DivanOutput *divan)
{
    end_leaf(divan);
    if (divan->target && !is_at_last_branch(divan)) {
        texts_add(divan->source->results->warnings, "the table of '%s' ends early, so benchmarks may be missing",
                  divan->target);
        divan->source->results->is_partial = true;
    }
    text_replace(&divan->target, NULL);
    g_array_set_size(divan->path, 0);
}

/* NULL unless `line` ends in the six columns. The first, which has no bar before it, is part of ROW_START. */
static char **match_row(const char *line)
{
#define CELL "(?:(?!│).)*+"
    static Expression row = {
        .source = "^(|.*?[^ ]) *+│" CELL "│ *+(?:([\\d.]++|inf|NaN) ?((?:(?!│)[^ ])*+))? *+│(" CELL
                  ")│ *+(\\d*+) *+│ *+(\\d*+)$",
    };
    return expression_match(&row, line);
}

/* Takes the name off `text`, which starts at `column`, and returns what the benchmark printed after it. A name may hold
 * any spaces, but those that pad it reach the first cell. */
static const char *cut_name(const DivanOutput *divan, char *text, long column)
{
    for (char *c = text; *c; c = g_utf8_next_char(c), column++) {
        if (column + 2 >= divan->cell_column && g_str_has_prefix(c, "  ")) {
            *c = '\0';
            return c + 1 + strspn(c + 1, " ");
        }
    }
    return "";
}

static void push_node(DivanOutput *divan, Node node)
{
    enum { MOST_LEVELS = 64 };
    while (divan->path->len > 0 && node_at(divan, divan->path->len - 1)->column >= node.column)
        g_array_set_size(divan->path, divan->path->len - 1);
    g_array_append_val(divan->path, node);
    if (divan->path->len > MOST_LEVELS)
        source_refuse(divan->source, "the tree is deeper than the limit of %d levels", MOST_LEVELS);
}

/* `start` is a line up to its first bar, if it has the columns. Returns whether it is a branch of the tree. */
static bool read_branch(DivanOutput *divan, const char *start, char **row)
{
    static Expression branch = { .source = "^((?: |│)*+)(├|╰)─ (.*)" };
    static Expression first_cell = { .source = "^(.*?) (?:[\\d.]++ \\S++|(\\(ignored\\)))$" };
    g_auto(GStrv) parts = expression_match(&branch, start);
    if (!parts || (!row && divan->leaf != LEAF_NONE && is_at_last_branch(divan)))
        return false;
    end_leaf(divan);
    bool has_time = row && *row[ROW_SAMPLES];
    g_auto(GStrv) cell = has_time || g_str_has_suffix(start, ")") ? expression_match(&first_cell, parts[3]) : NULL;
    char *name = cell && row ? cell[1] : parts[3];
    long column = g_utf8_strlen(parts[1], -1);
    const char *printed = cut_name(divan, name, column + g_utf8_strlen("├─ ", -1));
    push_node(divan, (Node){ g_strdup(g_strchomp(name)), column, g_str_equal(parts[2], "╰") });
    if (row && cell && *cell[2])
        add(divan, (Reading){ .status = STATUS_SKIPPED, .reason = "it is marked as ignored" }, NAN);
    else if (has_time || !row)
        divan->leaf = *printed || source_line_is_unfinished(divan->source) ? LEAF_PRINTING : LEAF_NAMED;
    return true;
}

static void read_printed(DivanOutput *divan, const char *line)
{
    const char *panic = strstr(line, RUST_PANIC_MARK);
    if (panic && !divan->panic)
        text_replace(&divan->panic, rust_panic_message(strstr(divan->source->position, "panicked")));
    if (strstr(line, "warning: No benchmark function registered"))
        divan->leaf = LEAF_NAMED;
    else if (strstr(line, "error: bench failed"))
        end_table(divan);
}

static bool read_heading(DivanOutput *divan, const char *line)
{
    static Expression heading = {
        .source = "^( *+)(.*?)(?<![^ ])(([^ ]++) ++)fastest *+│ slowest *+│ median *+│ mean *+│ samples",
    };
    g_auto(GStrv) match = expression_match(&heading, line);
    if (!match)
        return false;
    /* Without standard error, it follows the name of a benchmark that panicked on the same line. */
    g_autofree char *before = g_strconcat(match[1], match[2], NULL);
    if (divan->target && read_branch(divan, before, NULL))
        divan->leaf = LEAF_PRINTING;
    end_table(divan);
    source_start_run(divan->source);
    divan->target = g_strdup(match[4]);
    divan->cell_column = (*match[2] ? 0 : g_utf8_strlen(match[1], -1)) + g_utf8_strlen(match[3], -1);
    return true;
}

bool divan_read_line(DivanOutput *divan, const char *line)
{
    g_autofree char *copy = NULL;
    line = line_with_plain_spaces(line, &copy);
    bool has_bar = strstr(line, "│");
    if (has_bar && read_heading(divan, line))
        return true;
    g_auto(GStrv) row = has_bar ? match_row(line) : NULL;
    if (!divan->target) {
        if (row && *row[ROW_SAMPLES] && strstr(row[ROW_START], "─ "))
            source_warn_unread(divan->source, "a table without its heading");
        return false;
    }
    bool is_branch = read_branch(divan, row ? row[ROW_START] : line, row);
    bool is_running = divan->leaf == LEAF_NAMED || divan->leaf == LEAF_PRINTING;
    if (is_running && row && *row[ROW_SAMPLES]) {
        add_time(divan, row);
    } else if (is_running) {
        divan->leaf = *line && !is_branch ? LEAF_PRINTING : divan->leaf;
        read_printed(divan, line);
    } else if (row && *row[ROW_SAMPLES]) {
        source_fail(divan->source, "these figures have no name before them");
    } else if (row && !is_branch && divan->leaf == LEAF_MEASURED) {
        read_further_row(divan, row);
    }
    return is_branch || row;
}

static void clear_node(void *node)
{
    g_free(((Node *)node)->name);
}

DivanOutput *divan_new(Source *source)
{
    DivanOutput *divan = g_new0(DivanOutput, 1);
    divan->source = source;
    divan->path = g_array_new(false, false, sizeof(Node));
    g_array_set_clear_func(divan->path, clear_node);
    return divan;
}

void divan_free(DivanOutput *divan)
{
    g_free(divan->program);
    g_free(divan->target);
    g_array_unref(divan->path);
    g_free(divan->panic);
    g_free(divan->instance);
    g_free(divan->allocations);
    g_free(divan);
}

void divan_start_program(DivanOutput *divan, const char *program)
{
    end_table(divan);
    text_replace(&divan->program, g_strdup(program));
}

void divan_finish(DivanOutput *divan)
{
    if (divan->leaf == LEAF_PRINTING && !divan->panic)
        source_fail(divan->source, "the output is cut off before the result of '%s'",
                    node_at(divan, divan->path->len - 1)->name);
    end_table(divan);
}
