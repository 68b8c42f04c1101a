budget: 1m
build: cc -O2 -g server.c -o server
suites:
  - name: server
    # benchbot starts this for each launch, and waits until the port accepts a connection.
    service: ./server "$BENCHBOT_PORT"
    run: wrk --threads 1 --connections 2 --duration 1s --latency "http://127.0.0.1:$BENCHBOT_PORT/primes"
    watch: [p99]
