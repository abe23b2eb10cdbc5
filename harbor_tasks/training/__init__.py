"""A suite for a trainer: its prompts, and a reward function."""
