    build: @BUILD@
    # Without -foe, a benchmark that throws would only be left out.
    run: java -jar @JAR@ "${BENCHBOT_FILTER:-.}" -foe true -f 1 -wi 3 -w 300ms -i 3 -r 200ms -rf json -rff results.json
    output: results.json
    format: jmh
