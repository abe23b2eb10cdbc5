"""From the candidates in many answers to a list of suggestions, the most useful first."""
