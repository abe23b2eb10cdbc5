"""Refuse a template that spells out one scenario's id: every task would load that scenario's data."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.errors import InputError

_SPELLED = re.compile(
    r"""(?: scenario[ _-]?id ["']? [\s:=]+ ["']?
          | (?<![a-z]) scenario_
          | init_data\.py ["',\s]+
          # After these, only one of the suite's own ids counts.
          | (?P<loose> (?<![a-z]) (?<!per.) scenario (?: ["']? \s*[:=]\s* ["']? | [ -] )
                     | (?:init|load|seed)[\w-]*\.(?:py|sh) ["',\s]+ )
        ) (?P<id> [a-z0-9]+ (?:[._-]+[a-z0-9]+)* ) (?! (?<=\s[12]) > )  # Not the 2 of `init.sh 2>&1`.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MOST_SHOWN = 20
_WORD = re.compile("[A-Za-z0-9]+")


def refuse_spelled_ids(folder: Path, texts: dict[str, str], copies: list[str], ids: Collection[str]) -> None:
    places = [(str(folder / path), path) for path in (*texts, *copies)]
    for path, text in texts.items():
        for number, line in enumerate(text.split("\n"), 1):
            if path.endswith(".md") or not line.lstrip().startswith("#"):
                places.append((f"{folder / path}, line {number}", line))
    known = set(ids)
    fixes = [
        f"  {where}: write `{before}{{{{ id }}}}` in place of `{before}{spelled}`."
        for where, text in places
        for before, spelled in _spelled(text, known)
    ]
    if fixes:
        heading = "The template spells out one scenario's id, so every task would get that scenario:"
        raise InputError("\n".join([heading, *fixes[:_MOST_SHOWN]]))


def _spelled(text: str, known: set[str]) -> Iterator[tuple[str, str]]:
    """Each id in `text`, after the words that show it to be one."""
    for found in _SPELLED.finditer(text):
        # In `scenario_1.json`, the id is a part of what was found.
        starts = [found["id"][: word.end()] for word in _WORD.finditer(found["id"][:100])]
        if ids := [start for start in starts if start in known or (start.isdigit() and not found["loose"])]:
            yield text[found.start() : found.start("id")], ids[-1]
