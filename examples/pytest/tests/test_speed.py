import pytest

from slugs import distinct, slug


def test_slug(benchmark):
    assert benchmark(slug, "Hello, World!") == "hello-world"


@pytest.mark.parametrize("count", [10, 500])
def test_distinct(benchmark, count):
    slugs = [f"post-{number}" for number in range(count)]
    assert benchmark(distinct, slugs * 2) == slugs
