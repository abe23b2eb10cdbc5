"""The numbers or the letters that a text mentions, and which of them it hedges, denies or uses as names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.answers.equality import comparable
from grader.answers.numbers import CURRENCY, DIGITS, SCALE, SIGN_NAMES
from grader.answers.values import Hedge, Number

# A number takes in all that changes its value, so that `3k`, `3½`, `<3` and `\sqrt{3}` are not read as 3.
_NUMBER = (
    r"(?<![A-Za-z_])[A-Za-z_]+-?\d(?:[\w-]|\.\d)*"  # The digits of `P-101` are passed over.
    r"|((?:\\sqrt\{|√|(?<!<)[<≤≥] ?|(?<= )>)?(?:(?<![\w%°)}])[-+—]|\b(?:minus|[Nn]egative) )?"
    rf"(?:{CURRENCY} ?-?)?(?<![\d.]){DIGITS}(?:\.\d+)*"
    rf"(?:\}}?{SCALE}|[A-Za-zπ½¼¾²³]\w*| ?%| ?{CURRENCY}(?! ?\d)"
    rf"| (?:{'|'.join(SIGN_NAMES)})\b|\\(?:pi|sqrt))?)"
)
_ALPHA = r"[^\W\d_]"
# Not the letter of `f(x)`, `40 °C`, `5 V`, `can't`, `e.g.`, `-v`, `X-ray`, `C++` or `F = ma`.
_LETTER = (
    rf"(?<!\w)(\({_ALPHA}\)|\[{_ALPHA}\])"
    rf"|(?<![\w°\\/^&-])(?<!\w['’.(])(?<![\d°] )({_ALPHA}(?:[-/&]{_ALPHA})*)"
    r"(?![\w+#]|['’/-]\w|\.[a-z]|\.[A-Z]\b| ?=)"
)
# After these, `a` and `I` are letters. After a verb, so is the `A` that opens a sentence.
_AFTER_A_LETTER = r" (?:or|and|to|is|as|with|which|because|since)\b"
_AUXILIARY = r"(?:is|was|has|had|does|did|can|cannot|could|will|would|should|must|may|might)(?:n['’]t)?\b"
_VERB = rf" (?:{_AUXILIARY}|[a-z]{{2,}}[^\Wsui]s\b)"

_AROUND_A_VALUE = r"""\\boxed|(?i:</?(?:final_)?answer>)|[][(){}"'“”‘’*~≈]"""
ROUGHLY = "about|approximately|roughly|around"
_DOUBT = r"(?:maybe|perhaps|possibly|probably)"
_FILLER = rf"(?:,? (?:{_DOUBT}|{ROUGHLY}|even|else|option|choice))*"
_SAID_AGAIN = r"(?: (?:it|(?:the )?answer)(?::| is| (?:could|may|might) be))?"
_UNIT = r" ?(?:°|[^\W\d_])(?:/?[^\W\d_])*"
_OR = (
    r"(?i)(?:°\w?)?(?: [\w/°]+){0,2}"
    rf"(?:[\s,.;?—-]*\b(?:and/)?or|, (?:but )?{_DOUBT}){_FILLER}{_SAID_AGAIN},?\s*|\s{_DOUBT} "
)
_AND = rf"(?ai)(?: ?[,/&]|,? (?:and|to|through)\b){_FILLER},?\s*|[-—]"
_OPERATOR = r" ?(?:[+*×x÷^]|\\times|\\cdot) ?\{?|:|\}\{| ?\\d?frac\{"
# What stands before the last letter in "(A) wear or (B)", "A. Wear or B" and "A (wear) or B".
_OPTION_TEXT = r"(?:\(.\)|.[.)] |. \()(?:(?![Aa]nswer|\. ).)*"
_LONGEST_JOINER = 40

_CLAUSE_END = r"[,.](?!\d)|[;:!?)—\n]| - |\b(?:and|but|so|because|since|therefore|thus|hence)\b|\Z"
_BOX_OR_TAG = r"(?:\\boxed|<(?:final_)?answer>)"
_DENIAL = (
    rf"(?i)(?:\bnot|n['’]t) (?:think|believe)\b.*?(?={_CLAUSE_END})"
    r"|(?:\b(?:not|no|never|neither|nor|cannot|unable|rather than|instead of)|n['’]t)\b"
    # A box is denied in "not \boxed{5}", and offered in "with no discount she pays \boxed{5}".
    rf"(?:(?: be| equal| to)* {_BOX_OR_TAG})?.*?(?={_CLAUSE_END}|\b(?:is|are|answer \w+ be)\b|{_BOX_OR_TAG})"
    r"|\bthan (?:option )?\S|~~[^~\n]+~~"
)
# Words that open a sentence and lead up to a count. They name nothing, though they are capitalised.
_BEFORE_A_COUNT = (
    rf"(?i)\w+[^e]ed|{ROUGHLY}|{_DOUBT}|(?:exact|precise|near|like|current|actual|definite|on)ly|approx|just"
    r"|an?|all|so|thus|then|hence|therefore|either|between|total|count|sum|answer|result|found|got"
)
_NAME_REACH = 60


class Mention(NamedTuple):
    """A value and its place. Several values that are joined are one mention, whose value is a Hedge."""

    value: str
    start: int
    end: int
    is_denied: bool = False


def numbers_in(text: str) -> list[Mention]:
    """The numbers of a text without markup, in order."""
    found = [Mention(_number(match[1]), *match.span()) for match in re.finditer(_NUMBER, text) if match[1]]
    return _with_denials(text, _with_hedges(text, found))


def letters_in(text: str) -> list[Mention]:
    """The letters that stand by themselves in a text without markup, in order."""
    return _with_denials(text, _with_hedges(text, list(_letters(text))))


def is_in_a_name(text: str, number: Mention, *, is_stated: bool) -> bool:
    """Whether a number says which, as in `Chiller 6`, and not how many.

    In a statement, or at a sentence's start, a capitalised word makes a name only if the phrase ends there.
    """
    if not number.value[0].isdigit():
        return False
    before = text[max(0, number.start - _NAME_REACH) : number.start]
    after = text[number.end : number.end + _NAME_REACH]
    is_label = after.startswith(":") or number.value.endswith(("st", "nd", "rd", "th"))
    if not is_stated and (is_label or before.endswith(("#", " ["))):
        return True
    word = re.search(r"(?<![\w'’])(\w+) (?:No\. )?\Z", before)
    if word is None or not word[1][0].isupper() or word[1].lower() in SIGN_NAMES:
        return False
    if not is_stated and not _opens_a_sentence(before, word.start()):
        return True
    return not re.fullmatch(_BEFORE_A_COUNT, word[1]) and not re.match(rf" (?!{_AUXILIARY})\w", after)


def _number(written: str) -> str:
    word, _, rest = written.partition(" ")
    if word.lower() in ("minus", "negative"):
        written = f"-{rest}"
    is_bare = written.isascii() and written.removeprefix("-").replace(".", "", 1).isdigit()
    return Number(written) if is_bare else written


def _letters(text: str) -> Iterator[Mention]:
    for match in re.finditer(_LETTER, text):
        if match[1] or len(match[0]) == 1:
            if not (match[0] in "aAiI" and _is_a_word(text, match.start())):
                yield Mention(match[0], *match.span())
        else:
            yield Mention(Hedge(match[0]), *match.span())


def _is_a_word(text: str, at: int) -> bool:
    """Tell the article `a` and the pronoun `I` from letters."""
    after = text[at + 1 : at + _NAME_REACH]
    if not re.match(r" \w" if text[at] == "a" else " [a-z0-9]", after) or re.match(_AFTER_A_LETTER, after):
        return False
    return text[at] != "A" or (_opens_a_sentence(text, at) and not re.match(_VERB, after))


def _opens_a_sentence(text: str, at: int) -> bool:
    return text[max(0, at - _NAME_REACH) : at].rstrip(" \t\"'“‘(*#>-")[-1:] in ".!?:\n"


def _with_hedges(text: str, mentions: list[Mention]) -> list[Mention]:
    runs: list[list[Mention]] = []
    for mention in mentions:
        if runs and _are_joined(text, runs[-1][-1], mention):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return [run[0] if len(run) == 1 else _as_one(text, run) for run in runs]


def _as_one(text: str, run: list[Mention]) -> Mention:
    start, end = run[0].start, run[-1].end
    # "18, or $18.00" says one value twice.
    is_repeated = len(run) == 2 and " or " in text[start:end] and len({comparable(m.value) for m in run}) == 1
    return Mention(run[0].value if is_repeated else Hedge(text[start:end]), start, end)


def _are_joined(text: str, first: Mention, second: Mention) -> bool:
    gap = text[first.end : second.start]
    are_letters = first.value.strip("([")[0].isalpha()
    if are_letters and gap.endswith(" or ") and re.fullmatch(_OPTION_TEXT, text[first.start : second.start]):
        return True
    if len(gap) > _LONGEST_JOINER:
        return False
    if gap == " ":
        return second.value[0] != "(" and first.value[0] != "("
    if not are_letters and re.fullmatch(_OPERATOR, gap):
        return True
    words = re.sub(_AROUND_A_VALUE, "", gap)
    if re.fullmatch(_OR, words):
        return True
    if "\\boxed" in gap and "}" not in gap:
        return False  # "It rises from 10 to \boxed{15}" hedges nothing.
    unit = re.match(_UNIT, words)
    if unit and text.startswith(unit[0], second.end) and re.fullmatch(_AND, words[unit.end() :]):
        return True  # "5 hours to 6 hours"
    return re.fullmatch(_AND, words) is not None


def _with_denials(text: str, mentions: list[Mention]) -> list[Mention]:
    denials = re.finditer(_DENIAL, text) if mentions else iter(())
    denial = next(denials, None)
    marked = []
    for mention in mentions:
        while denial and denial.end() <= mention.start:
            denial = next(denials, None)
        is_denied = denial is not None and denial.start() < mention.start
        marked.append(mention._replace(is_denied=True) if is_denied else mention)
    return marked
