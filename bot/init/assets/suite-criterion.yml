  - name: criterion
    dir: @FOLDER@
    build: cargo bench --bench '*' --no-run
    run: cargo bench --bench '*' -- --warm-up-time @OPTIONS@ --measurement-time @OPTIONS@ --sample-size 10 --nresamples 1000 --noplot
    format: cargo
