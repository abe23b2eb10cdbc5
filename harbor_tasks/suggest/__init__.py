"""Propose the forms that right-mode answers used for the concepts that they missed."""

from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.ranking import Change, Suggestion, suggest

__all__ = ["Change", "Kind", "Suggestion", "suggest"]
