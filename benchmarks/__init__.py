"""Benchmarks and quality measurements. None of this is installed."""
