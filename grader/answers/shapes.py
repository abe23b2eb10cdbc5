"""Find, in an answer's text, a value of the same shape as a structured gold."""

from __future__ import annotations

import re

from grader.answers.equality import as_letter, as_quantity
from grader.answers.objects import find_object, is_template
from grader.answers.parsing import whole_value
from grader.answers.values import NO_VALUE, Number, Object, is_too_deep

_PLAIN_LAST_LINE = r"(?:Final a|Final A|A)nswer: (?:(?P<number>[0-9]+(?:\.[0-9]+)?)|(?P<letter>[A-Z]))"


def find_like(gold: object, answer: str) -> tuple[object, bool]:
    """Find what a text offers as its answer. What it mentions in passing, denies or hedges earns nothing.

    Args:
        gold: A parsed gold, whose shape is looked for: an object, a list, a number, a letter or a text.
        answer: Any text.

    Returns:
        The value, a Hedge or NO_VALUE; and whether the text clearly offers it, as a trajectory's earlier
        message must. A value that is too deep is given whatever its shape, for the caller to refuse.

    Example:
        >>> find_like("B", "Answer: D, not B"), find_like("7", "I count 7.")
        (('D', True), ('7', False))
    """
    whole = whole_value(answer)
    if is_too_deep(whole):
        return whole, False
    if isinstance(gold, Object):
        return _object_like(gold, answer, whole)
    if isinstance(gold, list):
        value = _list(answer) if whole is NO_VALUE else whole
        return (value, not is_template(value)) if isinstance(value, list) else (NO_VALUE, False)
    if isinstance(gold, Number) and isinstance(whole, Number):
        return whole, True  # The usual answer, which so needs no more modules.
    return _scalar_like(gold, answer)


def _object_like(gold: Object, answer: str, whole: object) -> tuple[object, bool]:
    keys = {key for key, _ in gold.pairs}

    def shares_key(candidate: Object) -> bool:
        return not keys or any(key in keys for key, _ in candidate.pairs)

    value = find_object(answer, shares_key) if whole is NO_VALUE else whole
    if not isinstance(value, Object):
        return NO_VALUE, False
    return value, shares_key(value) and not is_template(value)


def _list(answer: str) -> object:
    from grader.answers.lists import find_list
    from grader.answers.visible import visible_text

    return find_list(visible_text(answer))


def _scalar_like(gold: object, answer: str) -> tuple[object, bool]:
    from grader.answers.visible import visible_text

    text = visible_text(answer)
    whole = whole_value(text, join_strings=False)
    if isinstance(whole, Object):
        value = whole.pairs[0][1] if [key.strip().lower() for key, _ in whole.pairs] == ["answer"] else whole
        is_scalar = not isinstance(value, (list, Object))
        return (value, True) if is_scalar else (NO_VALUE, False)
    if isinstance(whole, str):
        text = whole
    quantity = as_quantity(gold)
    is_number = quantity is not None and not quantity.unit
    if not is_number and not as_letter(gold):
        from grader.answers.short_texts import find_text

        return find_text(gold, text)
    # The usual ending. Nothing before it can change it, so the rest is not read.
    plain = re.fullmatch(_PLAIN_LAST_LINE, text.rpartition("\n")[2])
    if plain and plain["number" if is_number else "letter"]:
        return (Number(plain["number"]) if is_number else plain["letter"]), True
    if as_quantity(text) if is_number else as_letter(text):
        return text, True
    from grader.answers.numbers_and_letters import find_letter, find_number

    return find_number(text) if is_number else find_letter(text)
