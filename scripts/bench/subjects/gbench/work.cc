// What scripts/bench/slowdowns plants slowdowns in.
#include <chrono>
#include <cstdint>
#include <list>
#include <mutex>
#include <random>
#include <string>
#include <thread>
#include <vector>

static const std::string planted = "nothing";

static const bool is_steady = planted == "steady", is_one_size = planted == "one-size", pauses = planted == "pause",
                  waits = planted == "wait", litters = planted == "garbage", hoards = planted == "memory",
                  contends = planted == "contention",
                  is_unlucky = planted == "one-launch" && std::random_device()() % 4 == 0;

static uint64_t churn(uint64_t x, long steps)
{
    for (; steps > 0; steps--)
        x = x * 6364136223846793005U + (x >> 29) + 1;
    return x;
}

uint64_t hash_of(uint64_t x, long size)
{
    static long calls;
    static std::list<uint64_t> garbage;
    static std::vector<char> held;
    bool is_due = ++calls % 3000 == 0;
    if (is_steady || (is_one_size && size > 1000))
        size += size * 2 / 5;
    size *= is_unlucky ? 3 : pauses && is_due ? 2000 : 1;
    if (waits && is_due)
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
    if (litters)
        garbage = std::list<uint64_t>(40, x);
    if (hoards && held.empty())
        held.assign(64 << 20, 1);
    return churn(x, size);
}

uint64_t count_in(int shard)
{
    struct alignas(128) Shard {
        std::mutex lock;
        uint64_t total;
    };
    static Shard shards[16];
    Shard &own = shards[contends ? 0 : shard];
    std::lock_guard<std::mutex> guard(own.lock);
    return own.total = churn(own.total, 500);
}
