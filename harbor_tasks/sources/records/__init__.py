"""Read run records: in JSON files, and as the rows of a sheet."""
