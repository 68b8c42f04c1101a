cmake_minimum_required(VERSION 3.16)
project(matrix CXX)
find_package(benchmark REQUIRED)

add_executable(matrix-bench bench/bench.cc matrix.cc)
target_include_directories(matrix-bench PRIVATE .)
target_link_libraries(matrix-bench PRIVATE benchmark::benchmark_main)
