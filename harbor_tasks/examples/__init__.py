"""A model-written suite about an invented paper mill, and saved answers to it."""

from pathlib import Path

SUITE = Path(__file__).parent / "suite"
ANSWERS = Path(__file__).parent / "answers.jsonl"
