"""Add an accepted form to its rubric."""
