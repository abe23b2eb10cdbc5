"""A review, written out: in the terminal, as Markdown, and as rows in a file."""
