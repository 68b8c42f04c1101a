window.BENCHMARK_DATA = {
  "lastUpdate": 1700000300000,
  "repoUrl": "https://example.com/octo/demo",
  "entries": {
    "C++": [
      {
        "commit": {"id": "1111111111111111111111111111111111111111", "message": "Subject\n\nBody", "url": "https://example.com/octo/demo/commit/1111111"},
        "date": 1700000000123,
        "tool": "googlecpp",
        "benches": [
          {"name": "BM_repeated", "value": 1, "unit": "us/iter"},
          {"name": "BM_repeated", "value": 3, "unit": "us/iter"},
          {"name": "BM_repeated_median", "value": 2, "unit": "us/iter"},
          {"name": "BM_repeated_stddev", "value": 1.4, "unit": "us/iter"},
          {"name": "BM_summed_mean", "value": 6, "unit": "ns/iter"},
          {"name": "BM_summed_median", "value": 5, "unit": "ns/iter"},
          {"name": "BM_summed_stddev", "value": 1, "unit": "ns/iter"},
          {"name": "BM_running_mean", "value": 7, "unit": "ns/iter"}
        ]
      }
    ],
    "Go": [
      {
        "commit": {"id": "1111111111111111111111111111111111111111"},
        "date": 1700000100000,
        "tool": "go",
        "benches": [
          {"name": "BenchmarkFib", "value": 450, "unit": "ns/op\t      16 B/op"},
          {"name": "BenchmarkFib - ns/op", "value": 450, "unit": "ns/op"},
          {"name": "BenchmarkFib - B/op", "value": 16, "unit": "B/op"}
        ]
      }
    ],
    "Python": [
      {
        "commit": {"id": "2222222222222222222222222222222222222222"},
        "date": 1700000200000,
        "tool": "pytest",
        "benches": [{"name": "bench.py::test_fib", "value": 500, "unit": "iter/sec", "range": "stddev: 0.0001"}]
      }
    ],
    "Java": [
      {
        "commit": {"id": "2222222222222222222222222222222222222222"},
        "date": 1700000200000,
        "tool": "jmh",
        "benches": [{"name": "demo.Sort.run ( {\"size\":\"10\"} )", "value": 12, "unit": "ops/s"}]
      }
    ],
    "Custom": [
      {
        "commit": {"id": "2222222222222222222222222222222222222222"},
        "date": 1700000300000,
        "tool": "customBiggerIsBetter",
        "benches": [{"name": "score", "value": "88", "unit": "points", "range": "± 2"}, {"name": "lost", "value": null, "unit": "points"}]
      }
    ]
  }
}
