/* The report for a terminal, where the end is what stays on the screen: every row first, and the verdict last. */
#include "report/render/bisection_text.h"
#include "report/render/cells.h"
#include "report/render/grid.h"
#include "report/render/headline.h"
#include "report/render/labels.h"
#include "report/render/render.h"
#include "report/render/summary_text.h"
#include "report/render/sweep_text.h"

enum { ROWS_ON_A_SCREEN = 25, CHANGES_REPEATED = 15 };

typedef struct {
    const Outline *outline;
    Writer writer;
    unsigned width;
} Screen;

static Writer grid_writer(const Screen *screen, const Grid *grid)
{
    return (Writer){ grid->text, screen->writer.dialect };
}

static Grid *start_grid(const Screen *screen, const Table *table)
{
    Grid *grid = grid_new();
    Writer writer = grid_writer(screen, grid);
    for (unsigned i = 0; i < table->columns->len; i++) {
        const Column *column = table_column(table, i);
        grid_add_column(grid, (GridColumn){
                                  .right = column_is_numeric(column),
                                  .elastic = column->kind == COLUMN_NAME || column->kind == COLUMN_FAMILY ||
                                             column->kind == COLUMN_LABEL,
                                  .optional = column->kind == COLUMN_RELATIVE || column->kind == COLUMN_BARS,
                              });
        write_style_start(writer, STYLE_FAINT);
        write_column_title(writer, table, column);
        write_style_end(writer, STYLE_FAINT);
        grid_end_cell(grid);
    }
    return grid;
}

static void add_rows(const Screen *screen, Grid *grid, const Table *table, const GPtrArray *rows)
{
    for (unsigned i = 0; i < rows->len; i++) {
        for (unsigned j = 0; j < table->columns->len; j++) {
            write_cell(grid_writer(screen, grid), table, table_column(table, j), rows->pdata[i]);
            grid_end_cell(grid);
        }
    }
}

static void print_grid(const Screen *screen, Grid *grid)
{
    grid_print(grid, screen->writer.out, screen->width);
    write_own(screen->writer, "\n");
}

static void print_rows(const Screen *screen, const GPtrArray *rows, const char *group)
{
    if (rows->len == 0)
        return;
    g_autoptr(Table) table = table_new(screen->outline, rows, group);
    g_autoptr(Grid) grid = start_grid(screen, table);
    add_rows(screen, grid, table, rows);
    print_grid(screen, grid);
}

static void print_slices(const Screen *screen, const GPtrArray *slices)
{
    g_autoptr(Grid) grid = grid_new();
    Writer writer = grid_writer(screen, grid);
    for (SliceColumn column = 0; column < SLICE_COLUMNS; column++) {
        grid_add_column(grid, (GridColumn){ .right = column == SLICE_COUNT });
        write_styled(writer, STYLE_FAINT, slice_column_titles[column]);
        grid_end_cell(grid);
    }
    for (unsigned i = 0; i < slices->len; i++) {
        for (SliceColumn column = 0; column < SLICE_COLUMNS; column++) {
            write_slice_cell(writer, slices, i, column);
            grid_end_cell(grid);
        }
    }
    print_grid(screen, grid);
}

/* In one grid, so that small groups line up with each other. */
static void print_plain_groups(const Screen *screen, const GPtrArray *groups)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (unsigned i = 0; i < groups->len; i++)
        g_ptr_array_extend(rows, ((const Group *)groups->pdata[i])->compared, NULL, NULL);
    if (rows->len == 0)
        return;
    g_autoptr(Table) table = table_new(screen->outline, rows, NULL);
    g_autoptr(Grid) grid = start_grid(screen, table);
    bool has_headings = groups->len > 1 && groups->len < rows->len;
    for (unsigned i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        if (has_headings) {
            write_group_title(grid_writer(screen, grid), screen->outline, group);
            grid_end_heading(grid);
        }
        add_rows(screen, grid, table, group->compared);
    }
    print_grid(screen, grid);
}

static void print_groups(const Screen *screen)
{
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    for (unsigned i = 0; i < screen->outline->groups->len; i++) {
        Group *group = screen->outline->groups->pdata[i];
        if (group->slices->len == 0) {
            g_ptr_array_add(plain, group);
            continue;
        }
        write_group_title(screen->writer, screen->outline, group);
        write_own(screen->writer, "\n");
        print_rows(screen, group->compared, group->name);
        print_slices(screen, group->slices);
    }
    print_plain_groups(screen, plain);
}

static void print_uncompared(const Screen *screen)
{
    for (Verdict verdict = VERDICT_ADDED; verdict <= VERDICT_FAILED; verdict++) {
        g_autoptr(GPtrArray) rows = outline_uncompared(screen->outline, verdict);
        if (rows->len > 0)
            write_format(screen->writer, "%u %s:\n", rows->len, uncompared_word(verdict));
        print_rows(screen, rows, NULL);
    }
}

static void repeat_changes(const Screen *screen)
{
    const GPtrArray *changes = screen->outline->changes;
    if (changes->len == 0 || screen->outline->report->tally.total <= ROWS_ON_A_SCREEN)
        return;
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    g_autoptr(GPtrArray) top = outline_top_changes(screen->outline, CHANGES_REPEATED, rest);
    write_own(screen->writer, rest->len ? "The biggest changes:\n" : "What changed:\n");
    print_rows(screen, top, NULL);
}

static void print_asides(const Screen *screen)
{
    for (unsigned i = 0; i < ASIDES; i++) {
        Aside aside = outline_aside(screen->outline, i);
        if (aside.rows->len > 0)
            write_format(screen->writer, "%s\n", aside.sentence);
        print_rows(screen, aside.rows, NULL);
    }
}

static void print_problems(const Screen *screen)
{
    const Outline *outline = screen->outline;
    Writer writer = screen->writer;
    write_own(writer, outline->newly_failing->len ? "Newly failing:\n" : "");
    print_rows(screen, outline->newly_failing, NULL);
    for (unsigned i = 0; i < outline->failures->len; i++) {
        const SuiteFailure *failure = outline->failures->pdata[i];
        write_failure(writer, outline, failure);
        write_own(writer, "\n");
        write_block(writer, failure->side->output);
        write_own(writer, "\n");
    }
}

static void print_sentences(Writer writer, const char *title, Style style, const GPtrArray *sentences)
{
    for (unsigned i = 0; i < sentences->len; i++) {
        write_styled(writer, style, title);
        write_prose(writer, sentences->pdata[i]);
        write_own(writer, "\n");
    }
}

static void print_summary(Writer writer, const Outline *outline)
{
    static void (*const sentences[])(Writer, const Outline *) = {
        write_run_summary, write_baseline_note, write_evidence, write_platform_geomeans, write_lead,
    };
    const Report *report = outline->report;
    print_sentences(writer, "Note: ", STYLE_FAINT, report->notes);
    print_sentences(writer, "Warning: ", STYLE_STRONG, report->warnings);
    for (unsigned i = 0; i < report->baselines->len; i++) {
        write_drift(writer, outline->report->baselines->pdata[i]);
        write_own(writer, "\n");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sentences); i++) {
        size_t start = writer.out->len;
        sentences[i](writer, outline);
        write_own(writer, writer.out->len > start ? "\n" : "");
    }

    write_whys(writer, outline);

    Style style = report->headline <= HEADLINE_REGRESSED  ? STYLE_BAD
                  : report->headline == HEADLINE_IMPROVED ? STYLE_GOOD
                                                          : STYLE_STRONG;
    write_own(writer, report->headline == HEADLINE_IN_DOUBT ? "In doubt: " : "");
    write_style_start(writer, style);
    write_headline(writer, outline, true);
    write_style_end(writer, style);
    write_own(writer, "\n");
    g_autofree char *steps = report->bisection ? bisection_steps_text(report->bisection) : NULL;
    write_format(writer, "%s%s", steps ? "\n" : "", steps ? steps : "");
    write_bisection(writer, report);
}

char *render_terminal(const Report *report, bool colour, unsigned width)
{
    g_autoptr(Outline) outline = outline_new(report);
    Screen screen = { outline, { g_string_new(NULL), colour ? DIALECT_ANSI : DIALECT_PLAIN }, width };
    print_groups(&screen);
    print_rows(&screen, outline->head_values, NULL);
    print_uncompared(&screen);
    repeat_changes(&screen);
    write_sweep_findings(screen.writer, outline);
    print_asides(&screen);
    print_problems(&screen);
    print_summary(screen.writer, outline);
    return g_string_free(screen.writer.out, false);
}
