"""Read the files of a scenario's folder, and say what is wrong with them."""
