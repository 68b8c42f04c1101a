#include "report/render/cause_text.h"

#include <math.h>
#include <string.h>

#include "report/render/figures.h"
#include "report/render/labels.h"
#include "report/util/secrets.h"

/* With less of the change than this in any one function, it is spread thin. */
static const double leading_part = 1.0 / 3;

Change change_of_report(const Report *report)
{
    /* A working tree's lines are in no commit. */
    return (Change){ report, report->head.label ? NULL : report->head.commit,
                     is_of_pull_request(report) ? "this PR" : "the head" };
}

/* The run's page lies below the repository's. */
static char *link_to(const Change *change, const Function *function)
{
    const char *run_url = change->report->context.run_url, *file = function->file;
    const char *end = run_url && url_is_plain(run_url) ? strstr(run_url, "/actions/runs/") : NULL;
    if (!end || !change->commit || !file || strstr(file, "..") || strlen(file) > MAX_FUNCTION_NAME_BYTES)
        return NULL;
    g_autofree char *path = g_uri_escape_string(file, "/", false);
    g_autofree char *lines = function->line > 0
                                 ? g_strdup_printf("#L%u-L%u", function->line, MAX(function->line, function->last_line))
                                 : g_strdup("");
    return secret_may_be_in(file)
               ? NULL
               : g_strdup_printf("%.*s/blob/%s/%s%s", (int)(end - run_url), run_url, change->commit, path, lines);
}

void write_function(Writer writer, const Change *change, const Function *function)
{
    bool can_link = writer.dialect == DIALECT_MARKDOWN || writer.dialect == DIALECT_CELL;
    g_autofree char *link = can_link && *function->name ? link_to(change, function) : NULL;
    write_own(writer, link ? "[" : "");
    write_name(writer, function->name);
    if (link) {
        write_format(writer, "](%s)", link);
    } else if (function->file) {
        g_autofree char *place =
            function->line > 0 ? g_strdup_printf("%s:%u", function->file, function->line) : g_strdup(function->file);
        write_own(writer, " (");
        write_name(writer, place);
        write_own(writer, ")");
    }
}

static bool is_time(const Row *row)
{
    return g_str_equal(row->unit, "ns") && row->better == BETTER_LOWER;
}

void write_cause_time(Writer writer, const Row *row, const Cause *cause, SideIndex side)
{
    double value = side == SIDE_BASE ? cause->base : cause->head;
    if (is_time(row))
        write_figure(writer, figure_value(value, row->unit, fmax(cause->base, cause->head)));
    else
        write_figure(writer, figure_percent(side == SIDE_BASE ? value / row->base.value
                                                              : value / row->head.value / row->relative));
}

void write_cause_difference(Writer writer, const Row *row, const Cause *cause)
{
    double extra = is_time(row) ? cause->head - cause->base
                                : cause->head / row->head.value / row->relative - cause->base / row->base.value;
    write_figure(writer, is_time(row) ? figure_value(fabs(extra), row->unit, fmax(cause->base, cause->head))
                                      : figure_percent(fabs(extra)));
    write_own(writer, extra < 0 ? " less" : " more");
}

static const Cause *first_cause(const Row *row)
{
    const Cause *cause = row->explanation.causes->len > 0 ? row->explanation.causes->pdata[0] : NULL;
    return cause && row_cause_part(row, cause) > 0 ? cause : NULL;
}

const Cause *leading_cause(const Row *row)
{
    static const double clearly_more = 0.2;
    const Cause *first = first_cause(row), *charged = &row->explanation.with_libraries;
    bool is_better = charged->function.name &&
                     row_cause_part(row, charged) > (first ? row_cause_part(row, first) : 0) + clearly_more;
    return is_better ? charged : first;
}

static void write_amount(Writer writer, const Row *row, double part)
{
    const char *which = row->verdict == VERDICT_REGRESSED ? "extra" : "saved";
    double whole = fabs(row->head.value - row->base.value);
    if (part > 0.95)
        write_own(writer, "about all");
    else if (is_time(row))
        write_figure(writer, figure_value(part * whole, row->unit, whole));
    else
        write_format(writer, "%.0f%%", 100 * part);
    write_format(writer, " of the %s ", which);
    if (is_time(row))
        write_figure(writer, figure_value(whole, row->unit, whole));
    else
        write_own(writer, "time");
}

static void write_relation(Writer writer, const Change *change, const Cause *cause)
{
    if (cause->former_name) {
        write_own(writer, ", formerly ");
        write_name(writer, cause->former_name);
    }
    if (cause->caller.name) {
        write_own(writer, ", called from ");
        write_function(writer, change, &cause->caller);
    }
    if (cause->inlined.name) {
        write_own(writer, ", which inlines ");
        write_function(writer, change, &cause->inlined);
    }
}

/* A sentence of its own, which names the function unless the one before named no other. */
static void write_what_changed(Writer writer, const Change *change, const Cause *cause, bool names_others)
{
    const Function *last = cause->inlined.name  ? &cause->inlined
                           : cause->caller.name ? &cause->caller
                                                : &cause->function;
    if (!last->edited && !last->changed && !(last->file && last->line > 0))
        return;
    write_format(writer, " %c%s %s ", g_ascii_toupper(*change->noun), change->noun + 1,
                 last->edited ? "changes" : "does not edit");
    if (names_others || last != &cause->function)
        write_name(writer, last->name);
    else
        write_own(writer, "that function");
    write_own(writer, !last->edited && last->changed ? ", but it compiles differently." : ".");
}

void write_why(Writer writer, const Change *change, const Row *row)
{
    const Cause *cause = leading_cause(row), *first = first_cause(row);
    write_own(writer, "in ");
    write_name(writer, row->name);
    if (!cause) {
        write_format(writer, ", no function stands out from the noise of %u samples.", row->explanation.samples);
        return;
    }
    double part = row_cause_part(row, cause);
    write_own(writer, part < leading_part ? ", the change is spread thin: at most " : ", ");
    write_amount(writer, row, part);
    if (part >= leading_part && g_str_equal(cause->function.name, FUNCTION_WAITING)) {
        write_own(writer, " is waiting: for a lock, a sleep, input or output, or the kernel.");
        return;
    }
    write_own(writer, part < leading_part ? " is in any one function, " : " is in ");
    write_function(writer, change, &cause->function);
    write_relation(writer, change, cause);
    if (cause != first)
        write_own(writer, ", counting the library code that it calls");
    bool names_library =
        cause != first && first && !first->function.file && g_strcmp0(first->caller.name, cause->function.name) == 0;
    if (names_library) {
        write_own(writer, ", chiefly ");
        write_name(writer, first->function.name);
    }
    write_own(writer, ".");
    write_what_changed(writer, change, cause, names_library);
}

static const char *leader_of(const Row *row)
{
    const Cause *cause = leading_cause(row);
    return cause && row_cause_part(row, cause) >= leading_part ? cause->function.name : "";
}

static unsigned count_led_alike(const GPtrArray *rows, const Row *row)
{
    unsigned count = 0;
    for (unsigned i = 0; i < rows->len && *leader_of(row); i++) {
        const Row *other = rows->pdata[i];
        count += other != row && other->explanation.causes && other->verdict == row->verdict &&
                 g_str_equal(leader_of(other), leader_of(row));
    }
    return count;
}

static void write_size_parts(Writer writer, const Row *row)
{
    enum { MOST_NAMED = 3 };
    const GPtrArray *parts = row->explanation.parts;
    const SizePart *first = parts->pdata[0];
    write_own(writer, " in ");
    write_name(writer, row->name);
    for (unsigned i = 0; i < MIN(parts->len, MOST_NAMED); i++) {
        const SizePart *part = parts->pdata[i];
        double bytes = fabs(part->head - part->base);
        if (bytes < fabs(first->head - first->base) / 10)
            break;
        write_format(writer, "%s%s", i == 0 ? ", " : "; ", part->is_section ? "the section " : "");
        write_name(writer, part->name);
        write_own(writer, part->base == 0           ? " is new, with "
                          : part->head == 0         ? " is gone, with "
                          : part->head > part->base ? " grew by "
                                                    : " shrank by ");
        write_figure(writer, figure_value(bytes, "B", bytes));
    }
    write_own(writer, writer_is_terminal(writer) ? ".\n" : ".\n\n");
}

void write_whys(Writer writer, const Outline *outline)
{
    enum { MOST_SENTENCES = 3 };
    for (unsigned i = 0, written = 0; i < outline->changes->len && written < MOST_SENTENCES; i++) {
        const Row *row = outline->changes->pdata[i];
        if (row->explanation.parts && row->explanation.parts->len > 0) {
            write_styled(writer, STYLE_STRONG, "Why:");
            write_size_parts(writer, row);
            written++;
        }
    }
    Change change = change_of_report(outline->report);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    const Row *first = NULL;
    for (unsigned i = 0; i < outline->changes->len && g_hash_table_size(named) < MOST_SENTENCES; i++) {
        const Row *row = outline->changes->pdata[i];
        /* After a first answer, only further answers about the same direction are worth a sentence. */
        if (!row->explanation.causes || (first && (row->verdict != first->verdict || !*leader_of(row))) ||
            !g_hash_table_add(named, (char *)leader_of(row)))
            continue;
        first = first ? first : row;
        write_styled(writer, STYLE_STRONG, "Why:");
        write_own(writer, " ");
        write_why(writer, &change, row);
        unsigned alike = count_led_alike(outline->changes, row);
        if (alike > 0)
            write_format(writer, " The same %s leads in %u more benchmark%s.",
                         g_str_equal(leader_of(row), FUNCTION_WAITING) ? "cause" : "function", alike, plural(alike));
        write_own(writer, writer_is_terminal(writer) ? "\n" : "\n\n");
    }
}
