"""Run with `uv run --group benchmarks python -m benchmarks`. docs/performance.md has the method."""
