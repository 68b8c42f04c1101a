  - name: @TARGET@
    build: cmake -S @FOLDER@ -B build -DCMAKE_BUILD_TYPE=Release@OPTIONS@ && cmake --build build --parallel "$(nproc)" --target @TARGET@
    run: $(find build -type f -name @TARGET@) '*,[!benchmark]' --reporter xml --benchmark-samples 10 --benchmark-warmup-time 20 --benchmark-resamples 100
    format: catch2
