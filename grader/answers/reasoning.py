"""Set reasoning aside, and find the top-level values in the prose that is left."""

from __future__ import annotations

import re

from grader.answers.parsing import read_json
from grader.answers.values import NO_VALUE, CutOff

# What opens or closes reasoning, by its first character. To gpt-oss, all but the final channel is reasoning.
_MARKERS = {
    "<": r"(?i)<(?P<closes>/)?(?:\w+:)?(?P<name>think|thought|reasoning)(?:(?<=k)ing)?>",
    "[": r"\[(?P<closes>/)?(?P<name>THINK)\]",
    "◁": r"◁(?P<closes>/)?(?P<name>think)▷",
    "<|": r"(?:<\|end\|>\s*)?(?:<\|start\|>assistant)?<\|(?P<name>channel)\|>"
    r"(?P<closes>final[^<]*(?:<\|constrain\|>[^<]*)?<\|message\|>)?",
}
_QUOTES = ('"', "'", "`")


def without_reasoning(text: str) -> str:
    """The parts of a text that are not reasoning, on lines of their own."""
    if not any(map(text.__contains__, ("<", "◁", "THINK]", "analysis", "assistantfinal"))):
        return text
    return "\n".join([text[start:end] for start, end in scan(text)[0]])


def scan(text: str, openers: str = "{[") -> tuple[list[tuple[int, int]], list[tuple[object, int, int]]]:
    """Return the spans that are not reasoning, and their top-level values as (value, start, end)."""
    search = re.compile(f"[<◁{openers}]" if "◁" in text else f"[<{openers}]").search
    read = read_json
    visible: list[tuple[int, int]] = []
    values: list[tuple[object, int, int]] = []
    thinking = ""  # The name of the marker that opened the reasoning.
    nested: set[str] = set()
    position = visible_from = _end_of_unmarked_channels(text)
    cut_off_until = 0
    while found := search(text, position):
        start, position = found.span()
        marker = _marker_at(text, start)
        if marker is None:
            if start < cut_off_until or found[0] not in openers:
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
            continue
        name, position = marker["name"].lower(), marker.end()
        if _is_quoted(text, start, position) and not (thinking and _is_last_closer(marker)):
            continue
        if not marker["closes"]:
            if thinking:
                nested.add(name)
            elif start >= cut_off_until:
                visible.append((visible_from, start))
                thinking, nested = name, set()
        elif not thinking or name == thinking or name not in nested:
            if not thinking:
                visible, values = [], []
            thinking, visible_from, cut_off_until = "", position, 0
    if not thinking:
        visible.append((visible_from, len(text)))
    return visible, values


def _marker_at(text: str, start: int) -> re.Match[str] | None:
    first = "<|" if text.startswith("<|", start) else text[start]
    if first not in _MARKERS or (first == "[" and not text.startswith(("[T", "[/"), start)):
        return None
    return re.compile(_MARKERS[first]).match(text, start)


def _end_of_unmarked_channels(text: str) -> int:
    """Where the answer starts, if a server has left `analysis…assistantfinal…` of gpt-oss's channels."""
    opening = text.lstrip()[:20]
    if not opening.startswith(("analysis", "commentary", "assistant")):
        return 0
    reasoning, final, _ = text.rpartition("assistantfinal")
    is_cut_off = opening.removeprefix("analysis")[:1].isupper() and " " in text.strip()
    return len(reasoning + final) if final or not is_cut_off else len(text)


def _is_quoted(text: str, start: int, end: int) -> bool:
    return (quote := text[start - 1 : start]) in _QUOTES and text.startswith(quote, end)


def _is_last_closer(marker: re.Match[str]) -> bool:
    """The last marker that could end the reasoning does so, between whatever quotes."""
    return bool(marker["closes"]) and marker.string.find(marker[0][:2], marker.end()) < 0
