    # Aligned functions (Go 1.25 and later) keep an edit to one from moving the others across cache lines.
    build: go test -c@OPTIONS@ -o benchbot.test $(go tool link 2>&1 | grep -q funcalign && echo -ldflags=-funcalign=64)
    run: >-
      ./benchbot.test -test.run '^$' -test.bench "${BENCHBOT_FILTER:-.}" -test.benchmem
      @LENGTH@
    format: go
