#include <benchmark/benchmark.h>

uint64_t hash_of(uint64_t x, long size);
uint64_t count_in(int shard);

static void hash(benchmark::State &state)
{
    uint64_t x = 0;
    while (state.KeepRunning())
        benchmark::DoNotOptimize(x = hash_of(x, state.range(0)));
}

static void count(benchmark::State &state)
{
    while (state.KeepRunning())
        benchmark::DoNotOptimize(count_in(state.thread_index()));
}

BENCHMARK(hash)->Arg(500)->Arg(2000);
BENCHMARK(count)->Threads(2)->UseRealTime();
