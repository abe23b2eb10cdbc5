"""What a task's `tests/test.sh` runs, by path, from the task's own copy of this package."""

import gc
import os
import sys

if __name__ == "__main__":
    gc.disable()  # Grading makes no cycles, and looking for them slows the start and a large log.
    tests_folder = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    sys.path.append(tests_folder)

    from grader.verifier import main

    status = main(tests_folder, sys.argv[1:])
    gc.freeze()  # Python looks once more as it ends.
    sys.exit(status)
