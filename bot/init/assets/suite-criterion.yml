  - name: criterion
    dir: @FOLDER@
    build: cargo bench --bench '*' --no-run
    run: cargo bench --bench '*' -- --warm-up-time 0.1 --measurement-time 0.2 --sample-size 10 --nresamples 1000 --noplot
    format: cargo
