"""The pipeline: from a saved answer to its result."""
