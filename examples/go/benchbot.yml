# Built once, so that a launch does not link the tests again.
build: go test -c -o words.test
overlay: [words_test.go]
budget: 20s
suites:
  - name: words
    run: ./words.test -test.run='^$' -test.bench="${BENCHBOT_FILTER:-.}" -test.benchmem -test.benchtime=30ms
