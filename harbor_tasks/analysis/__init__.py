"""From results to a summary: counting, scales, statistics and breakdowns."""
