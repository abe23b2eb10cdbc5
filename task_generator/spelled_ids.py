"""Refuse a template that spells out one scenario's id: every task would load that scenario's data."""

import re
from collections.abc import Collection
from pathlib import Path

from grader.errors import InputError

_SPELLED = re.compile(
    r"""(?: (?<![a-z]) scenario (?: _ | (?P<loose> [ -] ) )
          | scenario[_-]?(?:id)? ["']? (?: \s*[:=]\s* | (?<=id)\s+ ) ["']?
          | init_data\.py ["',\s]+
          | (?P<script> (?:init|load|seed)[\w-]*\.(?:py|sh) ["',\s]+ )
        ) (?P<id> [a-z0-9]+ (?:[._-]+[a-z0-9]+)* )""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD = re.compile("[A-Za-z0-9]+")


def refuse_spelled_ids(folder: Path, texts: dict[str, str], copies: list[str], ids: Collection[str]) -> None:
    places = [(str(folder / path), path) for path in (*texts, *copies)]
    for path, text in texts.items():
        for number, line in enumerate(text.split("\n"), 1):
            if path.endswith(".md") or not line.lstrip().startswith("#"):
                places.append((f"{folder / path}, line {number}", line))
    known = set(ids)
    for where, text in places:
        for found in _SPELLED.finditer(text):
            # In `scenario_1.json`, the id is a part of what was found.
            starts = [found["id"][: word.end()] for word in _WORD.finditer(found["id"][:100])]
            is_certain = not (found["loose"] or found["script"])
            for start in reversed(starts):
                if start in known or (is_certain and start.isdigit()):
                    before = text[found.start() : found.start("id")]
                    raise InputError(
                        f"{where}: `{before}{start}` spells out one scenario's id, so every task would get "
                        f"that scenario. Write `{before}{{{{ id }}}}` instead."
                    )
