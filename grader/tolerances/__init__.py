"""Ways for a value to be near enough to the gold's, which the scoring methods share."""
