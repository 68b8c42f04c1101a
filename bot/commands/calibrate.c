#include "bot/run/calibrate.h"
#include "bot/commands/command.h"
#include "bot/commands/run_request.h"
#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "report/render/figures.h"
#include "report/render/grid.h"
#include "report/render/labels.h"

enum { DEFAULT_ROUNDS = 20 };

static void write_bias(Writer writer, const BenchmarkNoise *benchmark)
{
    if (benchmark->bias == 0)
        return;
    write_own(writer, "  False alarm: ");
    write_name(writer, benchmark->row->name);
    write_own(writer, " was ");
    write_figure(writer, row_change_text(benchmark->row));
    write_own(writer, " than itself, round after round.\n");
}

static void write_noise(GString *out, const MethodNoise *noise)
{
    if (!noise->measured || noise->benchmarks->len == 0)
        return;
    g_autoptr(Grid) grid =
        grid_new_titled((const char *[]){ "  Benchmark", ">Value", ">Noise", ">Smallest change shown", NULL });
    for (unsigned i = 0; i < noise->benchmarks->len; i++) {
        const BenchmarkNoise *benchmark = &g_array_index(noise->benchmarks, BenchmarkNoise, i);
        const Row *row = benchmark->row;
        g_autofree char *value = figure_value(row->head.value, row->unit, row->head.value);
        g_autofree char *share = figure_percent(benchmark->noise), *shown = figure_percent(benchmark->detectable);
        g_string_append(grid->text, "  ");
        grid_add_cell(grid, row->name);
        grid_add_cell(grid, value);
        grid_add_cell(grid, share);
        grid_add_cell(grid, shown);
    }
    g_string_append_printf(out, "\n  With the method %s: noise over %u rounds, and what a run of %u would show\n",
                           noise->measured->details->method, noise->measured->details->rounds,
                           noise->affordable_rounds);
    grid_print(grid, out, 0);
    for (unsigned i = 0; i < noise->benchmarks->len; i++)
        write_bias((Writer){ out, DIALECT_PLAIN }, &g_array_index(noise->benchmarks, BenchmarkNoise, i));
}

static void write_advice(GString *out, const Advice *advice)
{
    if (advice->rounds == 0) {
        g_string_append(out,
                        "\n  Its noise cannot be told from so few rounds; give it more with --rounds and --budget.\n");
        return;
    }
    g_autofree char *change = figure_percent(advice->change), *duration = figure_duration(advice->seconds);
    g_string_append_printf(out, "\n  Configure:\n    method: %-9s  # %s\n", method_names[advice->method],
                           advice->reason);
    g_string_append_printf(out, "    rounds: %-9u  # shows %s in the noisiest benchmark, in up to %s%s\n",
                           advice->rounds, change, duration,
                           advice->over_budget ? "; raise the budget, or shorten the launches" : "");
    g_autofree char *threshold = g_strdup_printf("%g%%", 100 * advice->threshold);
    if (advice->threshold > 0)
        g_string_append_printf(
            out, "    threshold: %-6s  # or remove what one side keeps: a random build, its path, a file outside it\n",
            threshold);
}

static void write_suite(Writer writer, const SuiteCalibration *suite)
{
    const SuiteSide *side =
        suite->first->details->head.error ? &suite->first->details->head : &suite->first->details->base;
    write_name(writer, suite->first->details->name);
    if (side->error) {
        log_info("%s", side->output ? side->output : "");
        write_own(writer, ": ");
        write_prose(writer, side->error);
        write_own(writer, "\n");
        return;
    }
    for (MethodId id = 0; id < METHOD_COUNT; id++)
        write_noise(writer.out, &suite->noise[id]);
    write_advice(writer.out, &suite->advice);
}

static ExitCode run(Options *options, GError **error)
{
    g_auto(RunRequest) request = { 0 };
    g_auto(Run) measuring = { 0 };
    if (!run_request_init(&request, options, error) || !sources_resolve_twice(&request.sources, options->head, error) ||
        !run_request_configure(&request, options, error) ||
        !run_open(&measuring, &request, request.config->cache, error))
        return EXIT_FAILED;
    g_auto(Calibration) calibration =
        calibrate(&measuring, options->rounds ? 0 : DEFAULT_ROUNDS, options->method != NULL);

    g_autoptr(GString) out = g_string_new(NULL);
    for (unsigned i = 0; i < calibration.suites->len; i++)
        write_suite((Writer){ g_string_append(out, i > 0 ? "\n" : ""), DIALECT_PLAIN },
                    &g_array_index(calibration.suites, SuiteCalibration, i));
    log_warnings(request.warnings);
    log_warnings(measuring.builds.warnings);
    for (MethodId id = 0; id < METHOD_COUNT; id++)
        if (calibration.reports[id])
            log_warnings(calibration.reports[id]->warnings);
    return output_text("-", out->str, error) && calibration.succeeded && !interrupt_pending() ? EXIT_DONE : EXIT_FAILED;
}

const Command calibrate_command = {
    .name = "calibrate",
    .usage = "[OPTION...]\n[OPTION...] [--build COMMAND] -- COMMAND...",
    .summary = "Run one commit against itself, to learn its noise and the settings that suit it",
    .options =
        "head dry-run no-cache config suite filter env rounds budget threshold false-alarm-rate method cpu build better input-format seed",
    .takes_command = true,
    .run = run,
};
