#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>

uint64_t hash_of(uint64_t x, long size);
uint64_t count_in(int shard);

TEST_CASE("work")
{
    BENCHMARK("hash 500")
    {
        return hash_of(1, 500);
    };
    BENCHMARK("hash 2000")
    {
        return hash_of(1, 2000);
    };
    BENCHMARK("count")
    {
        return count_in(0);
    };
}
