"""A run is one agent and model with one set-up. Its label shows no secret."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

_SUFFIX = re.compile(r"\.(?:[ct]sv|xlsx|(?:nd)?jsonl?)(?=$|\[)", re.IGNORECASE)


class Setting(NamedTuple):
    """A part of a set-up. A value that is not to be shown is only compared, and its name stands for it."""

    name: str
    value: str
    is_shown: bool = False


class Run(NamedTuple):
    """`source` is the run's first job or, for records that name no model, their table or folder."""

    model: str = ""
    agent: str = ""
    settings: tuple[Setting, ...] = ()
    source: str = ""

    @property
    def name(self) -> str:
        return self.model or self.agent or _SUFFIX.sub("", os.path.basename(self.source)) or "unnamed"


def label_runs(runs: Iterable[Run]) -> dict[Run, str]:
    """Name each run after its model, plus what tells it from the others of that model, or else its source."""
    details: dict[Run, list[str]] = {}
    namesakes = defaultdict(list)
    for run in dict.fromkeys(runs):
        namesakes[run.name].append(run)
    for group in namesakes.values():
        look_alikes = defaultdict(list)
        for run, differences in _differences(group).items():
            details[run] = differences
            look_alikes[tuple(differences)].append(run)
        for alike in look_alikes.values():
            for run, place in _places(alike).items():
                details[run].append(place)
    labels: dict[str, Run] = {}
    for run, parts in details.items():
        label, number = f"{run.name} ({', '.join(parts)})" if parts else run.name, 1
        while label in labels:
            number += 1
            label = f"{run.name} ({', '.join([*parts, f'#{number}'])})"
        labels[label] = run
    return {run: label for label, run in labels.items()}


def _differences(namesakes: list[Run]) -> dict[Run, list[str]]:
    shared: dict[str, set[Setting]] = {}
    for run in namesakes:
        shared.setdefault(run.agent, set(run.settings)).intersection_update(run.settings)
    differences = {}
    for run in namesakes:
        parts = [run.agent] if len(shared) > 1 and run.agent else []
        differences[run] = parts + _described([one for one in run.settings if one not in shared[run.agent]])
    return differences


def _described(settings: list[Setting]) -> list[str]:
    """A value that is not shown is told by the start of its name, which stands for all under that."""
    starts = {setting: ".".join(setting.name.split(".")[:2]) for setting in settings}
    unshown = {start for setting, start in starts.items() if not setting.is_shown}
    parts = (start if start in unshown else f"{one.name}={one.value}" for one, start in starts.items())
    return list(dict.fromkeys(parts))


def _places(runs: list[Run]) -> dict[Run, str]:
    """As much of the end of each source's path as tells them apart."""
    paths = {run: PurePath(run.source).parts for run in runs}
    distinct, length = set(paths.values()), 1
    if len(distinct) < 2:
        return {}
    while len({parts[-length:] for parts in distinct}) < len(distinct):
        length += 1
    return {run: "/".join(parts[-length:]) for run, parts in paths.items() if parts}
