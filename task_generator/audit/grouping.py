"""Group findings for a reader: by code, with each fault and each fix said once."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.loading.folder import FOLDER_PREFIX
from task_generator.audit.findings import Finding
from task_generator.suite.scenarios import Suite

_LAST_SENTENCE = re.compile(r'(.*[.?]"?) ([A-Z].*)', re.DOTALL)


class Fault(NamedTuple):
    """One thing that is wrong in each of `folders`. Paths in `text` are from such a folder."""

    folders: list[str]
    text: str
    fix: str


class FindingGroup(NamedTuple):
    """`faults` that share a fix are neighbours."""

    severity: str
    code: str
    faults: list[Fault]

    @property
    def size(self) -> int:
        return sum(len(fault.folders) for fault in self.faults)


def grouped(findings: Iterable[Finding], suite: Suite) -> list[FindingGroup]:
    """Errors first, and then the commonest code."""
    real_root = os.path.realpath(suite.root)
    folders: dict[tuple[str, str], dict[str, dict[str, list[str]]]] = {}
    for scenario_id, severity, code, message in findings:
        folder = FOLDER_PREFIX + scenario_id if scenario_id in suite else scenario_id
        for path in f"{real_root}/{folder}", f"{suite.root}/{folder}", str(suite.root / folder):
            message = message.replace(f"{path}/", "").replace(f"{path} ", "the folder ")
        text, fix = _fault_and_fix(message)
        folders.setdefault((severity, code), {}).setdefault(fix, {}).setdefault(text, []).append(folder)
    groups = [
        FindingGroup(*kind, [Fault(names, text, fix) for fix in fixes for text, names in fixes[fix].items()])
        for kind, fixes in folders.items()
    ]
    return sorted(groups, key=lambda group: (group.severity != "error", -group.size))


def with_each_fix_once(messages: Iterable[str], most: int | None = None) -> Iterator[str]:
    """A line for each message, or for the first `most` of those that share a fix. The last has that fix."""
    faults: dict[str, list[str]] = {}
    for message in messages:
        text, fix = _fault_and_fix(message)
        faults.setdefault(fix, []).append(text)
    for fix, texts in faults.items():
        *first, last = shown = texts[:most] if fix else texts
        more = f" And {len(texts) - len(shown):,} more like this." if len(texts) > len(shown) else ""
        yield from first
        yield f"{last}{more} {fix}".rstrip()


def _fault_and_fix(message: str) -> tuple[str, str]:
    """A message's last sentence is its fix, unless it has only one."""
    found = _LAST_SENTENCE.fullmatch(message)
    return (found[1], found[2]) if found else (message, "")
