  # Replace this suite with one like those below, and run 'benchbot init' again.
  - name: example
    run: echo "say in benchbot.yml what to measure" >&2; exit 1
    format: command

  # Time any command:
  # - name: cli
  #   build: make
  #   run: ./tool big-input.txt
  #   format: command
  #   method: together # far less noise, for single-threaded work that keeps the CPU busy

  # Read what a harness prints. Most formats are detected; add `output: FILE` if it writes a file:
  # - name: micro
  #   build: make bench
  #   run: ./bench --short

  # Pick figures out of any text:
  # - name: load
  #   run: ./load-test
  #   format: regex
  #   patterns:
  #     - {name: requests, match: '([0-9.]+) requests/s', unit: req/s}
