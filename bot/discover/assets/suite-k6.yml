    service: PORT=$BENCHBOT_PORT npm start # each side's own server, on a free port
    run: k6 run --quiet --no-usage-report --duration 2s --vus 4 --summary-export results.json -e @VARIABLE@=http://127.0.0.1:$BENCHBOT_PORT @FILE@
    output: results.json
    format: k6
