"""The list that a text offers."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from grader.answers.objects import is_template
from grader.answers.reasoning import scan
from grader.answers.statements import statements
from grader.answers.values import NO_VALUE

_MARKUP = r"(?:[ \t\r*_`$.]|\\[()\[\]])*"


def find_list(text: str) -> object:
    """The last list that is set off from the prose, else the last of all; or NO_VALUE."""
    found = [
        (value, start, end)
        for value, start, end in scan(text, "{[(")[1]
        if isinstance(value, list) and (value or _is_an_empty_list(text, start))
    ]
    found = [entry for entry in found if not is_template(entry[0])] or found
    if len(found) < 2:
        return found[0][0] if found else NO_VALUE
    stated = _stated_starts(text, [start for _, start, _ in found])
    fences = [fence.start() for fence in re.finditer("`{3,}|~{3,}", text)]
    line_starts = {line.end() for line in re.finditer(f"(?m)^{_MARKUP}", text)}
    ends_line = re.compile(f"(?m){_MARKUP}$").match

    def rank(entry: tuple[object, int, int]) -> tuple[bool, bool, int]:
        _, start, end = entry
        is_fenced = bisect_right(fences, start) % 2 == 1
        is_set_off = start in stated or is_fenced or (start in line_starts and bool(ends_line(text, end)))
        # Prose has asides such as "(3, 4)", so a list beats a tuple.
        return is_set_off, text[start] == "[", start

    return max(found, key=rank)[0]


def _is_an_empty_list(text: str, start: int) -> bool:
    """Neither `()` nor the box of "- [ ] to do" is one."""
    is_a_box = text.startswith("[ ] ", start) and text.endswith(("- ", "* ", ". "), 0, start)
    return text[start] == "[" and not is_a_box


def _stated_starts(text: str, starts: list[int]) -> set[int]:
    """Where the first list of each statement's sentence starts."""
    stated = set()
    for statement in statements(text):
        first = bisect_left(starts, statement.start)
        if first < len(starts) and starts[first] < statement.end and statement.kind != "hashes":
            lead_in = text[statement.start : starts[first]].strip("*_ \t\r\n")
            if "\n" not in lead_in and ". " not in f"{lead_in} ":
                stated.add(starts[first])
    return stated
