#include "bot/commands/calibration.h"

#include <math.h>
#include <string.h>

#include "report/compare/planning.h"
#include "report/render/figures.h"
#include "report/render/grid.h"
#include "report/render/writer.h"
#include "report/stats/summary.h"

enum { FEWEST_ROUNDS = 8, MOST_ROUNDS = 200 };

static GPtrArray *compared_rows(const Trial *trial)
{
    GPtrArray *rows = g_ptr_array_new();
    for (unsigned i = 0; trial && i < trial->report->rows->len; i++) {
        Row *row = trial->report->rows->pdata[i];
        if (row->primary && row_is_compared(row) && g_strcmp0(row->suite, trial->details->name) == 0)
            g_ptr_array_add(rows, row);
    }
    return rows;
}

static unsigned affordable_rounds(const Calibration *calibration, const Trial *trial)
{
    return (unsigned)fmax(2, fmin(calibration->rounds, calibration->budget_s / trial->round_s - trial->suite->warmup));
}

static void add_cell(Grid *grid, const char *text)
{
    write_name((Writer){ grid->text, DIALECT_PLAIN }, text);
    grid_end_cell(grid);
}

static void print_table(const Calibration *calibration, const Trial *trial, GString *out)
{
    static const char *const titles[] = { "  Benchmark", "Value", "Noise", "Smallest change shown" };
    g_autoptr(GPtrArray) rows = compared_rows(trial);
    if (rows->len == 0)
        return;
    g_autoptr(Grid) grid = grid_new();
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        grid_add_column(grid, (GridColumn){ .right = i > 0 });
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        g_string_append(grid->text, titles[i]);
        grid_end_cell(grid);
    }

    unsigned rounds = affordable_rounds(calibration, trial);
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        double noise = row_pair_noise(row), detectable = change_detectable_in(rounds, noise, calibration->alpha);
        g_autofree char *value = figure_value(row->head.value, row->unit, row->head.value);
        g_autofree char *noise_text = figure_percent(noise);
        g_autofree char *shown = figure_percent(isnan(noise) ? NAN : fmax(row->threshold, detectable));
        g_string_append(grid->text, "  ");
        add_cell(grid, row->name);
        add_cell(grid, value);
        add_cell(grid, noise_text);
        add_cell(grid, shown);
    }
    g_string_append_printf(out, "\n  With the method %s: noise over %u rounds, and what a run of %u would show\n",
                           method_names[trial->method], trial->details->rounds, rounds);
    grid_print(grid, out, 0);
}

/* Of the trial's benchmarks; NAN when none has one. */
static void find_noise(const Trial *trial, double *typical, double *worst)
{
    g_autoptr(GPtrArray) rows = compared_rows(trial);
    g_autofree double *noises = g_new(double, rows->len);
    size_t count = 0;
    *worst = NAN;
    for (unsigned i = 0; i < rows->len; i++) {
        noises[count] = row_pair_noise(rows->pdata[i]);
        *worst = fmax(*worst, noises[count]);
        count += isfinite(noises[count]) != 0;
    }
    *typical = stats_median(noises, count);
}

/* Together sees less than alternate does, so it has to be clearly quieter. */
static const Trial *choose_method(const Calibration *calibration, const char **reason)
{
    const Trial *alternate = calibration->alternate, *together = calibration->together;
    double alternate_noise = NAN, together_noise = NAN, worst = NAN;
    find_noise(alternate, &alternate_noise, &worst);
    find_noise(together, &together_noise, &worst);
    if (!alternate) {
        *reason = trial_unlike_together(together) ? "as asked, though it does not suit this suite" : "as asked";
        return together;
    }
    if (together_noise < 0.8 * alternate_noise) {
        *reason = "it is CPU-bound on one thread, and quieter so; the sides must not share a port or a file";
        return together;
    }
    *reason = together                           ? "together is no quieter here"
              : !alternate->has_cpu_time         ? "its results have no CPU time"
              : trial_unlike_together(alternate) ? trial_unlike_together(alternate)
                                                 : "as asked";
    return alternate;
}

static void print_advice(const Calibration *calibration, GString *out)
{
    const char *reason = NULL;
    const Trial *trial = choose_method(calibration, &reason);
    double typical = NAN, worst = NAN;
    find_noise(trial, &typical, &worst);
    if (isnan(worst)) {
        g_string_append(out,
                        "\n  Its noise cannot be told from so few rounds; give it more with --rounds and --budget.\n");
        return;
    }

    /* A change at the threshold itself is flagged only every other time, however many rounds there are. */
    double goal = fmax(0.05, 2 * trial->suite->threshold);
    unsigned needed = rounds_to_detect(goal, worst, calibration->alpha, MOST_ROUNDS);
    unsigned rounds = needed > 0 ? MAX(needed, FEWEST_ROUNDS) : MOST_ROUNDS;
    g_autofree char *change =
        figure_percent(needed > 0 ? goal : change_detectable_in(rounds, worst, calibration->alpha));
    double needed_s = trial->round_s * (rounds + trial->suite->warmup);
    g_autofree char *duration = figure_duration(needed_s);
    g_string_append_printf(out, "\n  Configure:\n    method: %-9s  # %s\n", method_names[trial->method], reason);
    g_string_append_printf(out, "    rounds: %-9u  # shows %s in the noisiest benchmark, in up to %s%s\n", rounds,
                           change, duration,
                           needed_s > calibration->budget_s ? "; raise the budget, or shorten the launches" : "");
}

void calibration_print(const Calibration *calibration, GString *out)
{
    const Trial *first = calibration->alternate ? calibration->alternate : calibration->together;
    const SuiteDetails *details = first->details;
    Writer writer = { out, DIALECT_PLAIN };
    write_name(writer, details->name);
    const char *failure = details->head.error ? details->head.error : details->base.error;
    if (failure) {
        g_string_append(out, ": ");
        write_prose(writer, failure);
        g_string_append_c(out, '\n');
        return;
    }
    print_table(calibration, calibration->alternate, out);
    print_table(calibration, calibration->together, out);
    print_advice(calibration, out);
}
