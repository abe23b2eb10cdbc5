"""Read and audit a suite of scenarios, and write it out as Harbor tasks.

report = generate("suite", "tasks", Options(base_image="python:3.12-slim"))
report.tasks, report.lines()
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["GenerationReport", "Options", "generate"]

if TYPE_CHECKING:
    from task_generator.generation import generate
    from task_generator.generation_options import Options
    from task_generator.sync.generation_report import GenerationReport
else:

    def __getattr__(name: str) -> object:
        """Loaded on first use, so that `check`, `verify` and `rescore` start without them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("task_generator.generation"), name)
