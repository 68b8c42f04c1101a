    build: dotnet build --configuration Release
    # Main must hand its arguments to BenchmarkSwitcher.
    run: >-
      set -f; dotnet run --configuration Release --no-build -- --filter ${BENCHBOT_FILTER:-*}
      --job short --inProcess --iterationTime 100 --exporters fulljson
    output: BenchmarkDotNet.Artifacts/results/*-report-full*.json
    format: benchmarkdotnet
