"""Propose the forms that right-mode answers used for the concepts that they missed."""

from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.ranking.suggestions import Occurrence, Suggestion, suggest

__all__ = ["Kind", "Occurrence", "Suggestion", "suggest"]
