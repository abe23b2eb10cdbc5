"""Set reasoning aside, and find the top-level values in the prose that is left."""

from __future__ import annotations

import re

from grader.answers.values import NO_VALUE, CutOff, read_json

# What follows the first character of a tag or a value. A pattern that starts with a set is searched fastest.
_REST = r"(?:(?<!<)|(?<=<)(/?)(?i:think(?:ing)?)>)"
_QUOTES = ('"', "'", "`")


def scan(text: str, openers: str = "{[") -> tuple[list[tuple[int, int]], list[tuple[object, int, int]]]:
    """Return the spans that are not reasoning, and their top-level values as (value, start, end)."""
    search = re.compile(f"[<{openers}]{_REST}").search
    read = read_json
    visible: list[tuple[int, int]] = []
    values: list[tuple[object, int, int]] = []
    thinking = False
    position = visible_from = cut_off_until = 0
    while found := search(text, position):
        start, position = found.span()
        if found[1] is None:
            if start < cut_off_until:
                continue
            value, position = read(text, start)
            if value is NO_VALUE and read is read_json:
                from grader.answers.literals import read_literal

                read = read_literal  # From here on, as failures of the quick reader would add up.
                value, position = read(text, start)
            if isinstance(value, CutOff):
                cut_off_until = value  # Only a closing tag counts there: the reasoning may have held a draft.
            elif value is not NO_VALUE and not thinking:
                values.append((value, start, position))
        elif _is_quoted(text, start, position) and not (
            thinking and found[1] and text.find("</", position) < 0
        ):
            continue  # But the last tag that could end the reasoning does, between whatever quotes.
        elif found[1]:
            if not thinking:
                visible, values = [], []
            thinking, visible_from, cut_off_until = False, position, 0
        elif not thinking and start >= cut_off_until:
            visible.append((visible_from, start))
            thinking = True
    if not thinking:
        visible.append((visible_from, len(text)))
    return visible, values


def _is_quoted(text: str, start: int, end: int) -> bool:
    return (quote := text[start - 1 : start]) in _QUOTES and text.startswith(quote, end)
