"""Inspect, re-score and compare rewards. A name is imported on first use, so `--help` is quick."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from harbor_tasks.api import inspect, rescore
    from harbor_tasks.training.prompting import prompts
    from harbor_tasks.training.rewards import reward_function

__all__ = ["inspect", "prompts", "rescore", "reward_function"]
_MODULES = {
    "inspect": "api",
    "rescore": "api",
    "prompts": "training.prompting",
    "reward_function": "training.rewards",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
