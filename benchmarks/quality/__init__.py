"""How well the guard and `suggest` do on public data. Run `python -m benchmarks.quality DATA_DIR`."""
