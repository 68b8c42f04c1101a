  - name: vitest
    dir: @FOLDER@
    build: @OPTIONS@
    # To shorten a launch, give each bench() the option {time: 100}.
    run: npx vitest bench --run --outputJson results.json
    output: results.json
    format: vitest
