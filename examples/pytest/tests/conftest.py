def pytest_benchmark_generate_machine_info() -> dict[str, str]:
    """Spares every launch pytest-benchmark's probing of the CPU. benchbot describes the machine itself."""
    return {}
