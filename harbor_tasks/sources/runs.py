"""A run is one agent and model with one set of agent settings. Its label shows no key or token."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from zlib import crc32

_SECRET_NAME = re.compile(r"(?i)key|token|secret|passw|auth|credential|cookie|signature")
_OPAQUE_NAME = re.compile(r"(?i)header|env")
# Only values this plain are shown: `high`, `0.7`, `v1.2`. Keys, URLs and prompts are not.
_PLAIN_VALUE = re.compile(r"[A-Za-z_]{1,16}|v?-?[\d.]{1,12}")


class Run(NamedTuple):
    model: str = ""
    agent: str = ""
    settings: tuple[tuple[str, str], ...] = ()

    @property
    def name(self) -> str:
        return self.model or self.agent or "unnamed"


def safe_settings(kwargs: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
    """Flatten an agent's settings. Secrets are left out: a new key does not make a new run."""
    return tuple(sorted(_flatten("", kwargs)))


def _flatten(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping):
        for key, child in value.items():
            yield from _flatten(f"{name}.{key}" if name else key, child)
    elif isinstance(value, bool | int | float) or (isinstance(value, str) and value.isdecimal()):
        if not _SECRET_NAME.search(name.replace("tokens", "")):
            yield name, str(value)
    elif value is not None and not _SECRET_NAME.search(name):
        is_plain = _PLAIN_VALUE.fullmatch(str(value)) and not _OPAQUE_NAME.search(name)
        yield name, str(value) if is_plain else f"#{crc32(ascii(value).encode()):08x}"


def label_runs(runs: Iterable[Run]) -> dict[Run, str]:
    """Name each run after its model, plus whatever tells it from the others of that model."""
    namesakes = defaultdict(list)
    for run in dict.fromkeys(runs):
        namesakes[run.name].append(run)
    labels: dict[Run, str] = {}
    for name, group in namesakes.items():
        for run in group:
            siblings = [other for other in group if other.agent == run.agent]
            shared = set.intersection(*(set(other.settings) for other in siblings))
            details = [run.agent] if len(siblings) < len(group) and run.agent else []
            details += [f"{key}={value}" for key, value in run.settings if (key, value) not in shared]
            label = f"{name} ({', '.join(details)})" if details else name
            while label in labels.values():
                label += "'"
            labels[run] = label
    return labels
