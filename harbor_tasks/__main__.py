"""`python -m harbor_tasks` is the `harbor-tasks` command."""

from harbor_tasks.cli import main

if __name__ == "__main__":
    main(prog_name="harbor-tasks")
