"""What a task's `tests/test.sh` runs, by path, from the task's own copy of this package."""

import os
import sys

if __name__ == "__main__":
    tests_folder = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    sys.path.append(tests_folder)

    from grader.verifier import main

    sys.exit(main(tests_folder, sys.argv[1:]))
