  - name: @TARGET@
    build: |
      # Aligned functions keep an edit to one from moving the others across cache lines.
      export CFLAGS="$CFLAGS -falign-functions=64" CXXFLAGS="$CXXFLAGS -falign-functions=64"
      cmake -S @FOLDER@ -B build -DCMAKE_BUILD_TYPE=Release@OPTIONS@ && cmake --build build --parallel "$(nproc)" --target @TARGET@
    run: $(find build -type f -name @TARGET@) '*,[!benchmark]' --reporter xml --benchmark-samples 10 --benchmark-warmup-time 20 --benchmark-resamples 100
    format: catch2
