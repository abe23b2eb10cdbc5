"""The `harbor-tasks` command: inspect, re-score and compare rewards."""
