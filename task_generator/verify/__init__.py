"""Try generated tasks in real containers: start each verifier, hand in answers, judge the rewards."""

from task_generator.verify.task_folders import find_tasks
from task_generator.verify.verification import Verification, verify_tasks

__all__ = ["Verification", "find_tasks", "verify_tasks"]
