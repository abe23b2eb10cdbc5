"""Read saved answers: Harbor jobs, run records and sheets."""

from harbor_tasks.sources.discovery import discover
from harbor_tasks.sources.reading import Sources
from harbor_tasks.sources.saved import SavedAnswer

__all__ = ["SavedAnswer", "Sources", "discover"]
