"""Find, in an answer's text, a value of the same shape as a structured gold."""

from __future__ import annotations

import re

from grader.answers.equality import comparable
from grader.answers.numbers import DIGITS
from grader.answers.objects import find_object, without_fence
from grader.answers.values import NO_VALUE, Object, is_too_deep, whole_value

NUMBER = f"[-+−]?{DIGITS}"
_LABEL_WORDS = "final answer|answer|result|output|response"
_LABEL = rf"(?im)^[ \t#*_]*(?:(?:{_LABEL_WORDS})[*_]*:(?:\*\*(?=\s)|__(?=\s))?|<answer>)"
# Markdown, brackets and a full stop around a number or a letter.
_DECORATION = " \t\r\n*_`~\"'“”‘’()[]{}$"


def find_like(gold: object, answer: str) -> tuple[object, bool]:
    """Return the answered value or NO_VALUE, and whether the text clearly offers it as an answer."""
    if isinstance(gold, Object):
        keys = {key for key, _ in gold.pairs}

        def shares_key(candidate: Object) -> bool:
            return not keys or any(key in keys for key, _ in candidate.pairs)

        value = find_object(answer, shares_key)
        return value, isinstance(value, Object) and shares_key(value)
    value = whole_value(answer)
    if isinstance(gold, list):
        value = _last_list(answer) if value is NO_VALUE else value
        return value, isinstance(value, list)
    if isinstance(value, Object) or is_too_deep(value):
        return value, False
    if is_number(gold):
        value = _number(_visible(answer, keep_objects=False))
    elif isinstance(gold, str) and len(gold.strip()) == 1 and gold.strip().isalpha():
        value = _letter(_visible(answer, keep_objects=False))
    else:
        return _text(gold, _visible(answer, keep_objects=True)) if value is NO_VALUE else (value, True)
    return value, value is not NO_VALUE


def _last_list(answer: str) -> object:
    from grader.answers.reasoning import scan

    lists = [(value, answer[start]) for value, start, _ in scan(answer, "{[(")[1] if isinstance(value, list)]
    # Prose has asides such as "(3, 4)", so a tuple counts only where there is no list.
    candidates = [value for value, opener in lists if opener == "["] or [value for value, _ in lists if value]
    return candidates[-1] if candidates else NO_VALUE


def _visible(answer: str, keep_objects: bool) -> str:
    """The answer without its reasoning or an enclosing fence."""
    if "<" in answer or ("{" in answer and not keep_objects):
        from grader.answers.reasoning import scan

        spans, values = scan(answer)
        holes = [] if keep_objects else [(start, end) for _, start, end in values if "{" in answer[start:end]]
        edges = sorted(edge for span in (*spans, *holes) for edge in span)
        answer = "\n".join([answer[start:end] for start, end in zip(edges[::2], edges[1::2])])
    if not keep_objects and "{" in answer:
        answer = re.sub(r"""\{\s*["'][^{}]*\}?""", "\n", answer)  # Objects that do not parse.
    return without_fence(answer)


def _after_label(text: str) -> str | None:
    ends = [label.end() for label in re.finditer(_LABEL, text)]
    if not ends:
        return None
    labelled = re.split("(?i)</answer>", text[ends[-1] :], maxsplit=1)[0].strip()
    if labelled.startswith(("```", "~~~")) and (close := labelled.find(labelled[:3], 4)) > 0:
        labelled = labelled[: close + 3]
    return without_fence(labelled)


def _bare(text: str) -> str:
    return text.lstrip(_DECORATION).rstrip(_DECORATION + ".!")


def _numbers(text: str) -> list[str]:
    """Numbers that stand by themselves: not the digits of `P101` or `FAN-01`."""
    found = re.findall(rf"[A-Za-z][\w-]*|(?<![\d.])({NUMBER})|(\d+)", text)
    return [number or digits for number, digits in found if number or digits]


def _number(text: str) -> object:
    last_line = _bare(text).rpartition("\n")[2]
    _, says_so, closing = last_line.lower().rpartition("the answer is")
    for candidate in (_bare(last_line), _bare(closing.lstrip(": ")) if says_so else ""):
        if is_number(candidate):
            return candidate
    labelled = _bare((_after_label(text) or "").partition("\n")[0]).partition("(")[0]
    for stretch in (closing if says_so else "", labelled):
        if len(numbers := _numbers(stretch)) == 1 and _bare(stretch.lstrip(": ")).startswith(numbers[0]):
            return numbers[0]
    numbers = list(dict.fromkeys(_numbers(text)))
    return (
        numbers[0] if numbers and all(comparable(n) == comparable(numbers[0]) for n in numbers) else NO_VALUE
    )


def _letter(text: str) -> object:
    ending = _bare(text)[-3:]
    if ending[-1:].isalpha() and not re.search(r"(?:[^\W_]|\w['’/.-]).$", ending):
        return ending[-1]
    labelled = _bare((_after_label(text) or "").partition("\n")[0])
    return labelled if len(labelled) == 1 and labelled.isalpha() else NO_VALUE


def _text(gold: object, text: str) -> tuple[object, bool]:
    labelled = None if comparable(text) == comparable(gold) else _after_label(text)
    if labelled is not None:
        text = labelled if "\n" in str(gold) else labelled.partition("\n")[0]
    value = whole_value(text)
    # "Done." closes many a trajectory; a bare answer is as long as the gold and no sentence.
    is_bare = len(text.split()) == len(str(gold).split()) and (text[-1:] not in ".!" or str(gold)[-1] in ".!")
    return text if value is NO_VALUE else value, labelled is not None or is_bare


def is_number(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(NUMBER, value.strip()) is not None
