"""Inspect, re-score and compare rewards. A name is imported on first use, so `--help` is quick."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from harbor_tasks.api import inspect, rescore

__all__ = ["inspect", "rescore"]
_MODULES = {"inspect": "api", "rescore": "api"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
