#include "report/render/labels.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "report/render/figures.h"

enum { SHORT_COMMIT_ID = 7 };

void append_count(GString *list, unsigned count, const char *what)
{
    if (count > 0)
        g_string_append_printf(list, "%s%u %s", list->len ? ", " : "", count, what);
}

bool is_of_pull_request(const Report *report)
{
    return report->context.pull_request > 0 || report->suites->len > 0;
}

static const char *plain_direction_word(Verdict direction)
{
    return direction == VERDICT_REGRESSED ? "worse" : "better";
}

const char *row_direction_word(const Row *row, Verdict direction)
{
    bool worse = direction == VERDICT_REGRESSED;
    Unit unit = unit_parse(row->unit);
    if (unit.is_rate ? row->better == BETTER_HIGHER : unit.quantity == QUANTITY_TIME && row->better == BETTER_LOWER)
        return worse ? "slower" : "faster";
    if (unit.quantity == QUANTITY_BYTES && !unit.is_rate && row->better == BETTER_LOWER)
        return worse ? "larger" : "smaller";
    return plain_direction_word(direction);
}

const char *rows_direction_word(const GPtrArray *rows, Verdict direction)
{
    const char *word = row_direction_word(rows->pdata[0], direction);
    for (unsigned i = 1; i < rows->len; i++)
        if (strcmp(word, row_direction_word(rows->pdata[i], direction)) != 0)
            return plain_direction_word(direction);
    return word;
}

bool row_is_worth_drawing(const Row *row)
{
    return row_is_compared(row) && row->base.present && !row->layout &&
           (row->primary ? row->certainty == CERTAINTY_KNOWN : row->verdict != VERDICT_INCONCLUSIVE);
}

void write_mark(Writer writer, Verdict verdict)
{
    static const struct {
        const char *emoji, *ascii;
        Style style;
    } marks[VERDICT_FAILED + 1] = {
        [VERDICT_REGRESSED] = { "🔴", "-", STYLE_BAD },
        [VERDICT_IMPROVED] = { "🟢", "+", STYLE_GOOD },
        [VERDICT_FAILED] = { "❌", "x", STYLE_BAD },
    };
    if (!marks[verdict].emoji)
        return;
    if (writer_is_terminal(writer))
        write_styled(writer, marks[verdict].style, marks[verdict].ascii);
    else
        write_own(writer, marks[verdict].emoji);
}

void append_changes(GString *list, const GPtrArray *rows, const Tally *tally)
{
    for (Verdict direction = VERDICT_REGRESSED; direction <= VERDICT_IMPROVED; direction++)
        if (tally->of[direction] > 0)
            append_count(list, tally->of[direction], rows_direction_word(rows, direction));
}

double row_factor(const Row *row)
{
    double factor = fmax(1 + row->change, 1 / (1 + row->change));
    return row->base.value > 0 && row->head.value > 0 && row->change > -1 && factor > 1.995 && factor < 1e7 ? factor
                                                                                                            : NAN;
}

char *row_worded_change(const Row *row, Verdict direction)
{
    const char *word = row_direction_word(row, direction);
    if (!isfinite(row->change))
        return g_strdup(word);
    g_autofree char *size = isnan(row_factor(row)) ? figure_percent(fabs(row->change)) : figure_factor(row_factor(row));
    return g_strconcat(size, " ", word, NULL);
}

char *change_in_words(const Row *row, double change)
{
    g_autofree char *size = figure_percent(fabs(change));
    if (!isfinite(change) || g_str_equal(size, "0.0%"))
        return g_steal_pointer(&size);
    bool is_worse = (change > 0) == (row->better != BETTER_HIGHER);
    return g_strconcat(size, " ", row_direction_word(row, is_worse ? VERDICT_REGRESSED : VERDICT_IMPROVED), NULL);
}

char *row_change_text(const Row *row)
{
    if (row->limit_state == LIMIT_CROSSED && !(row_slowdown(row) > 0 && isfinite(row->base.value)))
        return g_strdup("beyond its limit");
    return row_is_flagged(row) ? row_worded_change(row, row->verdict) : change_in_words(row, row->change);
}

void write_geomean_interval(Writer writer, const Geomean *geomean)
{
    g_autofree char *low = figure_percent(geomean->low), *high = figure_percent(geomean->high);
    if (isfinite(100 * geomean->low) && isfinite(100 * geomean->high) && strcmp(low, high) != 0)
        write_format(writer, " (%.*s–%s)", (int)strlen(low) - 1, low, high);
}

static void write_origin(Writer writer, const Group *group, size_t offset, const char *preposition)
{
    const char *origin = G_STRUCT_MEMBER(char *, group->compared->pdata[0], offset);
    if (origin && strcmp(origin, group->name) != 0 && !texts_differ(group->compared, offset)) {
        write_own(writer, preposition);
        write_name(writer, origin);
    }
}

void write_group_name(Writer writer, const Outline *outline, const Group *group)
{
    write_style_start(writer, STYLE_STRONG);
    if (*group->name)
        write_name(writer, group->name);
    else
        write_own(writer, "Ungrouped");
    write_style_end(writer, STYLE_STRONG);
    if (outline->several_suites && !((const Row *)group->compared->pdata[0])->variant)
        write_origin(writer, group, offsetof(Row, suite), " in ");
    if (outline->several_platforms)
        write_origin(writer, group, offsetof(Row, platform), " on ");
}

void write_group_title(Writer writer, const Outline *outline, const Group *group)
{
    const Geomean *geomean = &group->shown_geomean;
    unsigned count = group->compared->len;
    write_group_name(writer, outline, group);
    write_own(writer, ": ");
    if (geomean->count > 0 && !group->too_little_data) {
        write_figure(writer, figure_percent(geomean->relative));
        write_geomean_interval(writer, geomean);
        write_own(writer, " over ");
        if (geomean->count != count)
            write_format(writer, "%u of ", geomean->count);
    }
    write_format(writer, "%u benchmark%s", count, plural(count));
    append_changes(writer.out, group->compared, &group->tally);
}

void write_revision(Writer writer, const Revision *revision, const char *fallback)
{
    g_autofree char *commit = g_strndup(revision->commit, SHORT_COMMIT_ID);
    write_name(writer, revision->label);
    write_own(writer, revision->label && commit ? " at " : "");
    write_name(writer, commit);
    write_own(writer, revision->label || commit ? "" : fallback);
}

void write_revision_name(Writer writer, const Revision *revision, const char *fallback)
{
    write_revision(writer, revision->label ? &(Revision){ .label = revision->label } : revision, fallback);
}

void write_suite_name(Writer writer, const Outline *outline, const SuiteDetails *suite)
{
    write_name(writer, suite->name);
    if (outline->several_platforms && suite->platform) {
        write_own(writer, " on ");
        write_name(writer, suite->platform);
    }
}

const char *uncompared_word(Verdict verdict)
{
    return verdict == VERDICT_FAILED ? "failed on both sides" : verdict_names[verdict];
}

void write_uncompared_counts(Writer writer, const Outline *outline)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (Verdict verdict = VERDICT_FAILED; verdict >= VERDICT_ADDED; verdict--) {
        g_autoptr(GPtrArray) rows = outline_uncompared(outline, verdict);
        append_count(list, rows->len, uncompared_word(verdict));
    }
    write_own(writer, list->str);
}
