/* Every reader, for the table in table.c. */
#pragma once

#include "report/formats/source.h"

extern const Reader ab_reader;
extern const Reader asv_reader;
extern const Reader autocannon_reader;
extern const Reader benchdnn_reader;
extern const Reader benchmark_ips_console_reader;
extern const Reader benchmark_ips_json_reader;
extern const Reader benchmarkdotnet_reader;
extern const Reader benchmarkjs_reader;
extern const Reader bmf_reader;
extern const Reader cargo_reader;
extern const Reader catch2_console_reader;
extern const Reader catch2_xml_reader;
extern const Reader compute_benchmarks_console_reader;
extern const Reader compute_benchmarks_csv_reader;
extern const Reader criterion_reader;
extern const Reader csv_reader;
extern const Reader deno_reader;
extern const Reader divan_reader;
extern const Reader gbench_console_reader;
extern const Reader gbench_csv_reader;
extern const Reader gbench_json_reader;
extern const Reader go_json_reader;
extern const Reader go_reader;
extern const Reader gungraun_console_reader;
extern const Reader gungraun_json_reader;
extern const Reader hey_reader;
extern const Reader hyperfine_csv_reader;
extern const Reader hyperfine_json_reader;
extern const Reader jmh_csv_reader;
extern const Reader jmh_json_reader;
extern const Reader json_reader;
extern const Reader julia_reader;
extern const Reader k6_points_reader;
extern const Reader k6_reader;
extern const Reader luau_reader;
extern const Reader mitata_reader;
extern const Reader mitata_table_reader;
extern const Reader nanobench_csv_reader;
extern const Reader nanobench_json_reader;
extern const Reader nanobench_table_reader;
extern const Reader nvbench_reader;
extern const Reader primbench_csv_reader;
extern const Reader primbench_json_reader;
extern const Reader pyperf_reader;
extern const Reader pytest_codspeed_reader;
extern const Reader pytest_reader;
extern const Reader regex_reader;
extern const Reader size_limit_reader;
extern const Reader sycl_bench_console_reader;
extern const Reader sycl_bench_csv_reader;
extern const Reader tinybench_json_reader;
extern const Reader tinybench_table_reader;
extern const Reader tvm_reader;
extern const Reader vitest_early_reader;
extern const Reader vitest_reader;
extern const Reader vitest_report_reader;
extern const Reader wrk_reader;

/* These read nothing, and say what to do about a harness's default output. */
extern const Reader asv_console_advice;
extern const Reader autocannon_console_advice;
extern const Reader deno_console_advice;
extern const Reader jmh_console_advice;
extern const Reader k6_console_advice;
