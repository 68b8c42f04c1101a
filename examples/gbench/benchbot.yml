# Aligned code keeps an edit to one function from moving the others across cache lines.
build: cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS='-g1 -falign-functions=64' && cmake --build build
overlay: [bench/]
budget: 20s
suites:
  - name: matrix
    run: build/matrix-bench --benchmark_format=json --benchmark_min_time=0.02 --benchmark_filter="$BENCHBOT_FILTER"
    method: together
