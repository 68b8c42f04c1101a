    build: |
      # Aligned functions keep an edit to one from moving the others across cache lines. -g1 is for profiles.
      export CFLAGS="$CFLAGS -g1 -falign-functions=64" CXXFLAGS="$CXXFLAGS -g1 -falign-functions=64"
      cmake -S . -B .benchbot/build -DCMAKE_BUILD_TYPE=Release@OPTIONS@
      cmake --build .benchbot/build --parallel "$(nproc)" --target @TARGET@
