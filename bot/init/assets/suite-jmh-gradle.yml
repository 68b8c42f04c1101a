  - name: jmh-gradle
    build: ./gradlew --no-daemon jmhJar
    run: java -jar @FOLDER@/build/libs/*-jmh.jar -f 1 -wi 3 -w 300ms -i 3 -r 200ms -rf json -rff results.json
    output: results.json
    format: jmh
