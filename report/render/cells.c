#include "report/render/cells.h"

#include <math.h>
#include <string.h>

#include "charts/bars.h"
#include "report/render/figures.h"
#include "report/render/labels.h"

enum { BARS_WIDTH = 10 };

#define BARS_TITLE "Gain or loss"

void write_column_title(Writer writer, const Table *table, const Column *column)
{
    static const char *const titles[COLUMN_NOTE + 1] = {
        [COLUMN_PLATFORM] = "Platform", [COLUMN_SUITE] = "Suite",   [COLUMN_NAME] = "Benchmark",
        [COLUMN_FAMILY] = "Benchmark",  [COLUMN_METRIC] = "Metric", [COLUMN_BASE] = "Base",
        [COLUMN_CHANGE] = "Change",     [COLUMN_NOTE] = "Note",     [COLUMN_RELATIVE] = "Relative perf",
        [COLUMN_LABEL] = "Label",       [COLUMN_BARS] = BARS_TITLE,
    };
    const Report *report = table->outline->report;
    if (column->kind == COLUMN_PARAM) {
        write_prose(writer, column->key);
    } else if (column->kind == COLUMN_OTHER) {
        write_revision_name(writer, report->baselines->pdata[column->index], "Older");
        write_own(writer, " (drift)");
    } else if (column->kind == COLUMN_HEAD) {
        write_own(writer, is_of_pull_request(report) && !writer_is_terminal(writer) ? "This PR" : "Head");
    } else if (titles[column->kind]) {
        write_own(writer, titles[column->kind]);
    }
}

/* Among three columns or more, and not when all are equal. */
static bool is_best(const Row *row, double value)
{
    double lowest = fmin(row->base.value, row->head.value), highest = fmax(row->base.value, row->head.value);
    bool has_other = false;
    for (unsigned i = 0; i < row->others->len; i++) {
        has_other |= isfinite(row_other(row, i));
        lowest = fmin(lowest, row_other(row, i));
        highest = fmax(highest, row_other(row, i));
    }
    return has_other && lowest < highest && value == (row->better == BETTER_HIGHER ? highest : lowest);
}

static void write_value(Writer writer, const Row *row, double value)
{
    bool best = is_best(row, value);
    if (best) {
        write_style_start(writer, STYLE_STRONG);
        write_own(writer, writer_is_terminal(writer) ? "*" : "");
    }
    write_figure(writer, figure_value(value, row->unit, figure_reference(row->base.value, row->head.value)));
    if (best)
        write_style_end(writer, STYLE_STRONG);
}

static void write_aside(Writer writer, const char *before, char *figure, const char *after)
{
    write_own(writer, " ");
    write_style_start(writer, STYLE_FAINT);
    write_format(writer, "%s%s%s", before, figure, after);
    write_style_end(writer, STYLE_FAINT);
    g_free(figure);
}

static void write_side(Writer writer, const Table *table, const Row *row, const Side *side)
{
    if (side->present && side->status != STATUS_OK) {
        write_own(writer, status_names[side->status]);
        return;
    }
    write_value(writer, row, side->value);
    /* Pairing cancels most of a side's noise, so there it would only cast false doubt on the interval. */
    bool shows_noise =
        table->group ? table_has(table, COLUMN_PARAM) || row->evidence != EVIDENCE_PAIRED : !row->base.present;
    if (shows_noise && side->noise >= 0.0005 && isfinite(side->value))
        write_aside(writer, "±", figure_percent(side->noise), "");
}

static void write_other(Writer writer, const Row *row, unsigned index)
{
    double value = row_other(row, index), drift = (row->head.value - value) / fabs(value);
    write_value(writer, row, value);
    if (isfinite(drift))
        write_aside(writer, "(now ", change_in_words(row, drift), ")");
}

static void write_interval(Writer writer, const Row *row)
{
    double below = row->change - row->low, above = row->high - row->change, margin = fmax(below, above);
    if (!isfinite(100 * below) || !isfinite(100 * above) || margin < 0.0005)
        return;
    if (row_is_flagged(row) && !isnan(row_factor(row)) && row->low > -1) {
        g_autofree char *least = figure_factor(row->change > 0 ? 1 + row->low : 1 / (1 + row->high));
        g_autofree char *most = figure_factor(row->change > 0 ? 1 + row->high : 1 / (1 + row->low));
        if (strcmp(least, most) != 0)
            write_aside(writer, "(", g_strconcat(least, " to ", most, NULL), ")");
        return;
    }
    /* The wider half can stand for both, if they are alike and it would not bring zero into the interval. */
    bool adds_zero = row->low * row->high > 0 && margin >= fabs(row->change);
    if (fabs(above - below) <= fmax(0.05, margin / 4) && !adds_zero) {
        char *percent = figure_percent(margin);
        percent[strlen(percent) - 1] = '\0';
        write_aside(writer, "±", percent, "");
        return;
    }
    /* A word has given the direction, so the ends need none of their own. */
    bool unsigned_ends = row->low * row->high > 0;
    g_autofree char *low =
        unsigned_ends ? figure_percent(fmin(fabs(row->low), fabs(row->high))) : change_in_words(row, row->low);
    g_autofree char *high =
        unsigned_ends ? figure_percent(fmax(fabs(row->low), fabs(row->high))) : change_in_words(row, row->high);
    write_aside(writer, "(", g_strconcat(low, " to ", high, NULL), ")");
}

static void write_straddling(Writer writer, const Row *row)
{
    if (row->straddles)
        write_aside(writer, row_is_flagged(row) ? "(may be under " : "(may be over ",
                    g_strdup_printf("%g%%", 100 * row->threshold), ")");
}

static void write_bytes(Writer writer, const Row *row)
{
    double bytes = (row->head.value - row->base.value) * unit_factor(row->unit, "B");
    if (row->role == ROLE_SIZE && !(row->low < row->high) && fabs(bytes) >= 0.5 && fabs(bytes) < 1e15)
        write_aside(writer, bytes > 0 ? "(+" : "(-", figure_bytes(fabs(bytes)), ")");
}

static void write_change(Writer writer, const Row *row)
{
    if (!row_is_compared(row)) {
        write_own(writer, verdict_names[row->verdict]);
        return;
    }
    g_autofree char *change = row_change_text(row);
    if (row_is_flagged(row))
        write_styled(writer, row->verdict == VERDICT_REGRESSED ? STYLE_BAD : STYLE_GOOD, change);
    else
        write_own(writer, change);
    write_bytes(writer, row);
    write_interval(writer, row);
    write_straddling(writer, row);
}

static void write_bars(Writer writer, double gain)
{
    g_autoptr(GString) bars = g_string_new(NULL);
    bars_append(bars, 100 * gain, BARS_WIDTH);
    write_name(writer, bars->str);
}

static double gain_of(const Row *row)
{
    if (row_is_flagged(row) && isnan(row->change))
        return row->verdict == VERDICT_IMPROVED ? INFINITY : -INFINITY;
    return row->better == BETTER_HIGHER ? row->change : -row->change;
}

static void write_note(Writer writer, const Row *row)
{
    const char *note = row->note ? row->note : row->head.reason;
    if (row->former_name && row->primary) {
        write_own(writer, "was ");
        write_name(writer, row->former_name);
        write_own(writer, note || row->base.reason || row->limit_state > LIMIT_KEPT ? "; " : "");
    }
    if (row->limit_state > LIMIT_KEPT) {
        write_own(writer, row->better == BETTER_HIGHER ? "under its limit of " : "over its limit of ");
        write_figure(writer, figure_value(row->limit, row->unit, row->head.value));
        write_own(writer, row->limit_state == LIMIT_UNPROVED                       ? ", by no more than its noise"
                          : row->limit_state == LIMIT_ALREADY && row->base.present ? ", as on the baseline"
                                                                                   : "");
        write_own(writer, note || row->base.reason ? "; " : "");
    }
    if (!note && row->base.reason)
        write_own(writer, "on the baseline: ");
    write_prose(writer, note ? note : row->base.reason);
}

void write_cell(Writer writer, const Table *table, const Column *column, const Row *row)
{
    switch (column->kind) {
    case COLUMN_MARK:
        if (row->certainty == CERTAINTY_LOOKS_WORSE)
            write_own(writer, writer_is_terminal(writer) ? "?" : "⚠️");
        else if (row->primary)
            write_mark(writer, row->verdict);
        break;
    case COLUMN_PLATFORM:
        write_prose(writer, row->platform);
        break;
    case COLUMN_SUITE:
        write_figure(writer, row_without_variant(row, row->suite));
        break;
    case COLUMN_NAME:
        write_name(writer, name_in_group(row->name, table->group));
        break;
    case COLUMN_FAMILY:
        write_name(writer, name_in_group(row->family, table->group));
        break;
    case COLUMN_PARAM:
        write_prose(writer, params_get(row->params, column->key));
        break;
    case COLUMN_LABEL:
        write_prose(writer, row->label);
        break;
    case COLUMN_METRIC:
        write_prose(writer, row->metric);
        break;
    case COLUMN_OTHER:
        write_other(writer, row, column->index);
        break;
    case COLUMN_BASE:
        write_side(writer, table, row, &row->base);
        break;
    case COLUMN_HEAD:
        write_side(writer, table, row, &row->head);
        break;
    case COLUMN_CHANGE:
        write_change(writer, row);
        break;
    case COLUMN_RELATIVE:
        if (row_is_worth_drawing(row))
            write_figure(writer, figure_percent(row->relative));
        break;
    case COLUMN_BARS:
        if (row_is_worth_drawing(row))
            write_bars(writer, gain_of(row));
        break;
    case COLUMN_NOTE:
        write_note(writer, row);
        break;
    }
}

const char *const slice_column_titles[] = { "Parameter", "Value", "Benchmarks", "Geomean", BARS_TITLE, "Changed" };

void write_slice_cell(Writer writer, const GPtrArray *slices, unsigned index, SliceColumn column)
{
    const Slice *slice = slices->pdata[index];
    if (column == SLICE_KEY && (index == 0 || ((const Slice *)slices->pdata[index - 1])->key != slice->key)) {
        write_prose(writer, slice->key);
    } else if (column == SLICE_VALUE) {
        write_prose(writer, slice->value);
    } else if (column == SLICE_COUNT) {
        write_format(writer, "%u", slice->geomean.count);
    } else if (column == SLICE_GEOMEAN) {
        write_figure(writer, figure_percent(slice->geomean.relative));
        write_geomean_interval(writer, &slice->geomean);
    } else if (column == SLICE_BARS) {
        write_bars(writer, slice->geomean.relative - 1);
    } else if (column == SLICE_CHANGES) {
        g_autoptr(GString) changes = g_string_new(NULL);
        append_changes(changes, slice->rows, &slice->tally);
        write_own(writer, changes->str);
    }
}
