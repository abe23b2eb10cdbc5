"""Text: reading it, cutting it into words, matching forms in it and printing it safely."""
