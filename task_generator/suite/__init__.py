"""Read a suite: its scenarios, the files that an agent is given, and the profiles that select from it."""
