  - name: @TARGET@
    build: |
      # Aligned functions keep an edit to one from moving the others across cache lines.
      export CFLAGS="$CFLAGS -falign-functions=64" CXXFLAGS="$CXXFLAGS -falign-functions=64"
      cmake -S @FOLDER@ -B build -DCMAKE_BUILD_TYPE=Release@OPTIONS@ && cmake --build build --parallel "$(nproc)" --target @TARGET@
    run: $(find build -type f -name @TARGET@) --benchmark_min_time=0.05 --benchmark_out=results.json
    output: results.json
    format: gbench
    # Recommended, unless the benchmarks wait or use threads: both sides share one CPU, and so the same noise.
    # method: together
