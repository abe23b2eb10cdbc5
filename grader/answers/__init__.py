"""From an answer's text to the value that it offers."""
