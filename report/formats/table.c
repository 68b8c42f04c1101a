/* The table of result formats. */
#include <string.h>

#include "report/formats/format.h"
#include "report/formats/readers/readers.h"

/* In the order in which detection tries them: the particular before the general. */
static const Format formats[] = {
    { "gbench",
      "Google Benchmark's JSON, CSV or console output",
      true,
      { &gbench_json_reader, &gbench_csv_reader, &gbench_console_reader } },
    { "hyperfine",
      "the file from hyperfine --export-json or --export-csv",
      true,
      { &hyperfine_json_reader, &hyperfine_csv_reader } },
    { "pytest", "the file from pytest --benchmark-json", false, { &pytest_reader } },
    { "pytest-codspeed", "the file that pytest --codspeed writes into .codspeed", false, { &pytest_codspeed_reader } },
    { "mitata",
      "mitata's table, or the JSON from its run({ format: 'json' })",
      false,
      { &mitata_reader, &mitata_table_reader } },
    { "pyperf", "the file from pyperf's --output", false, { &pyperf_reader } },
    { "jmh",
      "the file from JMH's -rf json, csv or scsv",
      false,
      { &jmh_json_reader, &jmh_csv_reader, &jmh_console_advice } },
    { "benchmarkdotnet", "the file from BenchmarkDotNet's JSON exporter", false, { &benchmarkdotnet_reader } },
    { "vitest",
      "the file from vitest bench --outputJson, or from version 5 on --reporter=json",
      false,
      { &vitest_reader, &vitest_report_reader, &vitest_early_reader } },
    { "julia", "the file from BenchmarkTools.save", false, { &julia_reader } },
    { "nvbench", "the file from NVBench's --json", false, { &nvbench_reader } },
    { "primbench", "primbench's JSON or CSV", false, { &primbench_json_reader, &primbench_csv_reader } },
    { "deno", "the output of deno bench --json", false, { &deno_reader, &deno_console_advice } },
    { "nanobench",
      "nanobench's table, or what it renders with its JSON or CSV template",
      false,
      { &nanobench_json_reader, &nanobench_csv_reader, &nanobench_table_reader } },
    { "asv", "a commit's file in airspeed velocity's results folder", false, { &asv_reader, &asv_console_advice } },
    { "k6",
      "the JSON from k6's --summary-export, handleSummary or --out json",
      false,
      { &k6_points_reader, &k6_reader, &k6_console_advice } },
    { "wrk", "what wrk prints", false, { &wrk_reader } },
    { "hey", "the summary that hey prints", false, { &hey_reader } },
    { "ab", "what ApacheBench prints", false, { &ab_reader } },
    { "autocannon", "the output of autocannon --json", false, { &autocannon_reader, &autocannon_console_advice } },
    { "size-limit", "the output of size-limit --json", false, { &size_limit_reader } },
    { "benchmark-ips",
      "what benchmark-ips prints, or the file from its json!",
      false,
      { &benchmark_ips_json_reader, &benchmark_ips_console_reader } },
    { "tinybench",
      "the table from console.table(bench.table()), or the tasks as JSON",
      false,
      { &tinybench_json_reader, &tinybench_table_reader } },
    { "json", "a JSON array of objects with a name, a value and a unit", false, { &json_reader } },
    { "bmf", "Bencher Metric Format", false, { &bmf_reader } },
    { "go", "the output of go test -bench", false, { &go_json_reader, &go_reader } },
    { "divan", "the output of cargo bench with Divan", false, { &divan_reader } },
    { "gungraun",
      "the output of cargo bench with Gungraun or Iai-Callgrind, or their JSON summaries",
      false,
      { &gungraun_json_reader, &gungraun_console_reader } },
    { "cargo",
      "the output of cargo bench, with libtest, Criterion, Divan or Gungraun",
      false,
      { &cargo_reader, &divan_reader, &gungraun_console_reader } },
    { "criterion",
      "Criterion's benchmark.json and sample.json files, each pair in that order",
      false,
      { &criterion_reader } },
    { "catch2", "Catch2's console or XML output", false, { &catch2_xml_reader, &catch2_console_reader } },
    { "benchmarkjs", "the lines that Benchmark.js prints for each cycle", false, { &benchmarkjs_reader } },
    { "luau", "the output of Luau's bench.py", false, { &luau_reader } },
    { "benchdnn", "the output of benchdnn --mode=P", false, { &benchdnn_reader } },
    { "tvm", "the table that TVM's Hexagon benchmarks write", false, { &tvm_reader } },
    { "sycl-bench",
      "SYCL-Bench's CSV or console output",
      false,
      { &sycl_bench_csv_reader, &sycl_bench_console_reader } },
    { "compute-benchmarks",
      "compute-benchmarks' CSV or console output",
      false,
      { &compute_benchmarks_csv_reader, &compute_benchmarks_console_reader } },
    { "csv", "CSV or TSV whose header has the suite's 'columns', or else 'name' and 'value'", false, { &csv_reader } },
    { "regex", "whatever the suite's 'patterns' match", false, { &regex_reader } },
    { FORMAT_COMMAND, "nothing: benchbot times the command itself", true, { NULL } },
};

const Format *format_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (strcmp(formats[i].name, name) == 0)
            return &formats[i];
    return NULL;
}

const char *const *format_names(void)
{
    static const char *names[G_N_ELEMENTS(formats) + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        names[i] = formats[i].name;
    return names;
}
