"""Read and audit a suite of scenarios, and write it out as Harbor tasks.

report = generate("suite", "tasks", Options(base_image="python:3.12-slim"))
report.tasks, report.lines()
"""

from task_generator.generation import generate
from task_generator.options import Options
from task_generator.report import Report

__all__ = ["Options", "Report", "generate"]
