# Aligned code keeps an edit to one function from moving the others in the caches. -g1 lets profiles see inlined calls.
build: c++ -std=c++17 -O2 -g1 -falign-functions=4096 -o fields-bench bench/bench.cc src/fields.cc -lbenchmark -pthread
overlay: [bench/]
budget: 25s
suites:
  - name: fields
    run: ./fields-bench --benchmark_format=json --benchmark_min_time=0.02 --benchmark_filter="$BENCHBOT_FILTER"
    method: together
