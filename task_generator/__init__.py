"""Read and audit a suite of scenarios, and write it out as Harbor tasks."""
