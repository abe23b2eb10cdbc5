"""From result rows to totals: counting, scales, statistics and breakdowns."""
