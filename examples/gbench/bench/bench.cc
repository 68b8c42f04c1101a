#include <benchmark/benchmark.h>

#include "matrix.h"

static Matrix ones(std::size_t size)
{
    return { size, std::vector<unsigned>(size * size, 1) };
}

static void BM_column_sums(benchmark::State &state)
{
    Matrix matrix = ones(state.range(0));
    for (auto _ : state)
        benchmark::DoNotOptimize(column_sums(matrix));
}
BENCHMARK(BM_column_sums)->ArgName("size")->Arg(64)->Arg(512);

static void BM_largest(benchmark::State &state)
{
    Matrix matrix = ones(256);
    for (auto _ : state)
        benchmark::DoNotOptimize(largest(matrix));
}
BENCHMARK(BM_largest);
