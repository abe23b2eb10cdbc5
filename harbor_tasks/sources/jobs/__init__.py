"""Read Harbor's jobs, from 0.20 on: their trials, and which of those are one attempt or one run."""
