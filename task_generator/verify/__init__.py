"""Try generated tasks in real containers: build each verifier, hand in answers, judge the rewards."""

from task_generator.verify.run import Verdict, verify_tasks
from task_generator.verify.tasks import find_tasks

__all__ = ["Verdict", "find_tasks", "verify_tasks"]
