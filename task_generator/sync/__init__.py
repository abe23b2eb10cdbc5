"""Compare the tasks with the output folder, and bring it up to date."""
