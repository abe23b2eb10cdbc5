"""The number or the letter that a text offers. Each finder also says if it is clearly offered."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable

from grader.answers.equality import comparable
from grader.answers.markup import without_markup
from grader.answers.mentions import ROUGHLY, Mention, is_in_a_name, letters_in, numbers_in
from grader.answers.statements import Statement, from_last_plain_statement, is_doubted, statements
from grader.answers.values import NO_VALUE, Hedge
from grader.answers.visible import without_objects
from grader.text.numbered_lists import without_list_marks

_DECORATION = " \t\r\n*_`~\"'“”‘’()"
_SENTENCE_END = r"(?<!\bapprox)(?<!\bi\.e)[.!?](?!\S)|\n"
_OPENING = rf"""(?ai)(?:[\s*_"'“‘(\[{{~≈→]|(?:{ROUGHLY}|exactly|just|only|option|choice|letter) )*"""
# In "6 x 7 = 42", the value is what the working comes to.
_WORKING = r"\(?[$\d.,]+%? ?[-+*/x×÷][-+*/x×÷^().,$%\d ]+= *"
# In a box, a number beside one of these is part of a formula: `x + 42`, `e^{42}`, `\frac{42}{x}`.
_OPERATORS_BEFORE = ("+ ", "- ", "^", "^{", "frac{", "}{")
_OPERATORS_AFTER = ("+", " +", " - ", "^")
_UNIT_AND_LINE_END = r"(?m)(?: [a-z]+)?[. \r]*$"
_OPTION_LINE = (
    r"(?m)^[ \t*#>•-]*(?:Option )?([(\[][A-Za-z][)\]]|[A-Z](?=:| [-—]|\r?$)|[A-Za-z][.)])[.:]?(?=\s|$)"
)
_CALLED_RIGHT = (
    r"\)? (?:is|must be) the (?:(?:correct|right|best|final) (?:option|choice|answer)|answer)\b(?!\?)"
    r"|(?:(?<=[Oo]ption .)|(?<=[Oo]ption \(.\))) is correct\b"
)


def find_number(text: str) -> tuple[object, bool]:
    """The number that is stated, else the only one, unless it is denied or part of a name."""
    return _find(text, numbers_in, _only_number)


def find_letter(text: str) -> tuple[object, bool]:
    """The letter that is stated, else the one that opens the text as an option does, or that ends it."""
    return _find(text, letters_in, _opening_or_last_letter)


def _find(
    text: str, mentions_in: Callable[[str], list[Mention]], unstated: Callable[[str, list[Mention]], object]
) -> tuple[object, bool]:
    prose = _prose(text)
    if closing := closing_value(prose, mentions_in):
        return closing.value, True
    mentions = mentions_in(prose)
    if offered := offered_value(prose, mentions) or _called_right(prose, mentions):
        return offered.value, True
    return (unstated(prose, mentions) if mentions else NO_VALUE), False


def _prose(text: str) -> str:
    prose = without_markup(without_objects(text))
    return (without_list_marks(prose) if "\n" in prose else prose).strip()


def closing_value(prose: str, mentions_in: Callable[[str], list[Mention]]) -> Mention | None:
    """What `offered_value` gives, without reading the working, where a plain statement follows it."""
    closing = from_last_plain_statement(prose)
    return offered_value(closing, mentions_in(closing))


def offered_value(prose: str, mentions: list[Mention]) -> Mention | None:
    """A last line that is only a value, else the last statement's value."""
    if not mentions:
        return None
    last = mentions[-1]
    line_start = prose.rfind("\n", 0, last.start) + 1
    is_alone = prose[line_start : last.start].strip(_DECORATION) in ("", ">", "##", "###")
    if is_alone and not prose[last.end :].strip(_DECORATION + ".!") and not isinstance(last.value, Hedge):
        return last
    ends = [mention.end for mention in mentions]
    for statement in statements(prose):
        if stated := _stated(prose, statement, mentions, ends):
            return stated
    return None


def _called_right(prose: str, mentions: list[Mention]) -> Mention | None:
    """The one value of which the text says "B is the correct answer", or the like."""
    is_called_right = re.compile(_CALLED_RIGHT).match
    called = [one for one in mentions if not one.is_denied and is_called_right(prose, one.end)]
    called = [one for one in called if not is_doubted(prose, one.start)]
    return called[0] if len({comparable(one.value) for one in called}) == 1 else None


def _stated(prose: str, statement: Statement, mentions: list[Mention], ends: list[int]) -> Mention | None:
    """The value that a statement opens with, else the only one in its sentence."""
    kind, _, start, end, is_on_next_line = statement
    if is_on_next_line and len(re.findall(_OPTION_LINE, "\n".join(prose[start:end].split("\n")[:3]))) > 1:
        return None  # The options are being listed.
    if sentence_end := re.compile(_SENTENCE_END).search(prose, start, end):
        end = sentence_end.start()
    if working := re.compile(_WORKING).match(prose, start, end):
        start = working.end()
    held = mentions[bisect_right(ends, start) : bisect_right(ends, end) + 1]
    held = [mention for mention in held if mention.start < end and not mention.is_denied]
    if kind == "box" and len(held) == 1 and _is_in_a_formula(prose, held[0]):
        return Mention(Hedge(prose[start:end]), start, end)
    if held and re.fullmatch(_OPENING, prose[start : held[0].start]):
        is_heading = kind == "hashes" and not re.compile(_UNIT_AND_LINE_END).match(prose, held[0].end)
        return None if is_heading else held[0]
    held = [one for one in held if not _is_a_variable(one) and not is_in_a_name(prose, one, is_stated=True)]
    return held[0] if kind != "hashes" and len({comparable(one.value) for one in held}) == 1 else None


def _only_number(prose: str, numbers: list[Mention]) -> object:
    first, *others = numbers
    if any(comparable(other.value) != comparable(first.value) for other in others):
        return NO_VALUE
    if any(number.is_denied or is_in_a_name(prose, number, is_stated=False) for number in numbers):
        return NO_VALUE
    return first.value


def _opening_or_last_letter(prose: str, letters: list[Mention]) -> object:
    options = list(re.finditer(_OPTION_LINE, prose))
    # `A:` also opens the answer to a `Q:`.
    opens_as_an_option = len(options) == 1 and options[0].start() == 0 and not prose.startswith("A:")
    if opens_as_an_option and letters[0].start < options[0].end():
        return letters[0].value
    ends_with_an_option = len(options) > 1 and "\n" not in prose[options[-1].end() :]
    return NO_VALUE if ends_with_an_option else _last_letter(prose, letters)


def _last_letter(prose: str, letters: list[Mention]) -> object:
    """The letter that ends the text, in a sentence that names no other."""
    *others, last = letters
    if last.is_denied or prose[last.end :].strip(_DECORATION + ".!"):
        return NO_VALUE
    if prose.endswith(" a"):
        return NO_VALUE  # The text was cut off after an article.
    start = max([end.end() for end in re.finditer(_SENTENCE_END, prose[: last.start + 1])], default=0)
    rivals = {comparable(one.value) for one in others if one.end > start and not _is_a_variable(one)}
    return last.value if rivals <= {comparable(last.value)} else NO_VALUE


def _is_in_a_formula(prose: str, mention: Mention) -> bool:
    is_operand = prose.endswith(_OPERATORS_BEFORE, 0, mention.start) or prose.startswith(
        _OPERATORS_AFTER, mention.end
    )
    return is_operand and mention.value[-1].isdigit()


def _is_a_variable(mention: Mention) -> bool:
    """A small letter with no brackets is more often that than an option."""
    return len(mention.value) == 1 and mention.value.islower()
