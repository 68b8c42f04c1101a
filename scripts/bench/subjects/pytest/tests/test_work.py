import pytest

import work


@pytest.mark.parametrize("size", [200, 800])
def test_hash(benchmark, size):
    benchmark(work.hash_of, size)


def test_churn(benchmark):
    benchmark(work.churn, 200)
