"""The numbers that the guard decides by."""

FEWEST_PILED_WORDS = 45
FEWEST_SYNONYMS = 5
