"""A summary, written out: in the terminal, and as files."""
