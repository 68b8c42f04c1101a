#include <benchmark/benchmark.h>

#include <numeric>

#include "../src/fields.h"

template <typename Work> static void add(const char *name, Work work)
{
    benchmark::RegisterBenchmark(name, [work](benchmark::State &state) {
        for (auto _ : state)
            benchmark::DoNotOptimize(work());
    });
}

int main(int argc, char **argv)
{
    std::vector<int> numbers(1000);
    std::iota(numbers.begin(), numbers.end(), 52000);
    const std::string line = join_numbers(numbers), quoted = quote(line);
    const std::vector<std::string_view> fields = split(line);

    add("parse/fields", [&] { return split(line); });
    add("parse/numbers", [&] { return sum_numbers(line); });
    add("parse/quoted", [&] { return unquote(quoted); });
    add("write/fields", [&] { return join(fields); });
    add("write/numbers", [&] { return join_numbers(numbers); });
    add("write/quoted", [&] { return quote(line); });

    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
