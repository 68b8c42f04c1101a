  - name: jmh
    build: mvn --batch-mode --quiet -DskipTests package
    run: java -jar @FOLDER@/target/benchmarks.jar -f 1 -wi 3 -w 300ms -i 3 -r 200ms -rf json -rff results.json
    output: results.json
    format: jmh
