"""Prints the files, among those given, in which pytest collects a test that uses the benchmark fixture."""
import sys

import pytest


class Lister:
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        for item in session.items:
            if "benchmark" in getattr(item, "fixturenames", ()):
                print(f"\nbenchmarks in {item.fspath}")


status = pytest.main(["--collect-only", "-qq", *sys.argv[1:]], plugins=[Lister()])
sys.exit(status not in (pytest.ExitCode.OK, pytest.ExitCode.INTERRUPTED))
