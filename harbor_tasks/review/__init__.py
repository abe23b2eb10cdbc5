"""The `review` command: choose answers, and ask people about them in a terminal or a sheet."""
