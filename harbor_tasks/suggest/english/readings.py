"""Read a form as its author meant it: whole, with its numbers respelt, and as the parts that stand alone."""

import re
from collections.abc import Iterator
from functools import lru_cache

from harbor_tasks.suggest.english import lexicon
from harbor_tasks.suggest.english.passage import Passage, has_digit, is_number
from harbor_tasks.suggest.english.phrases import Phrase
from harbor_tasks.suggest.kinds import Kind

_MOST_TERMS = 16
_LONGEST_FORM = 300
_ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])-(\d\d)")
_RANGE = re.compile(r"(?<=\d)(?: - | ?– ?)(?=\d)|^(\d+)-(?=\d+(?: |$))")
_MONEY = re.compile(r"([$£€][\d.]+) ?(k|m|bn)\b", re.IGNORECASE)
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_LEAD_IN = re.compile(
    r"""^\W*(?:
        (?i:the|an|he|she|it\ is|it\ was|they\ are|they\ were)
        | a  # A capital A may be a label, as in "A phase".
        | (?:In|At)(?=\ [A-Z][a-z]|\ \d{4}\b)  # Before a place or a year, and not in "in service".
        | (?:Dr|Mrs?|Professor|Sir)\.?(?=(?:\ [A-Z][a-z]+){2})  # Before a full name.
    )\s+""",
    re.VERBOSE,
)
# Without it, "leak in the seal" can turn into "seal leak".
_LINK = re.compile(r" (?:at|in|into) (?=the )")
_ASIDE = re.compile(r"(?:^|(?<=\s))\(([^()]*)\)")
_CODE = re.compile(r"[A-Z]+-?\d+[A-Z]?|[A-Z]{3,6}")
_COMMENT = re.compile(
    r"(?i:,\s+(?:who|which|where|whose|as|in \d{4},?|i\.e\.|e\.g\.)\s)"
    r"|(?<=[a-z)])\.\s+(?:The|It|He|She|They|This)\s"
)
_QUALIFIER = re.compile(r"\s(?=(at|by|from|in|on|(?<=, )of)\s)")
_ALTERNATIVE = re.compile(r",?\s(?:or|aka|also known as|also called)\s", re.IGNORECASE)
_OFFER = re.compile(r"(?:or|(?:also )?accept|aka|also known as|also called)\s", re.IGNORECASE)


@lru_cache(maxsize=1 << 14)
def readings(form: str) -> tuple[Phrase, ...]:
    if len(form) > _LONGEST_FORM:
        return ()
    phrases = {form: Phrase(form)}
    for text in _respelt_numbers(form):
        if text not in phrases:
            phrases[text] = Phrase(text, Kind.NUMBER)
    for part, cut_at in _parts(form):
        text = _LEAD_IN.sub("", part).strip()
        if text not in phrases and not lexicon.SMALL_WORDS.issuperset(Passage(text).terms):
            phrases[text] = Phrase(text, Kind.PART, cut_at)
    for text, phrase in list(phrases.items()):
        if (unlinked := _LINK.sub(" ", text)) not in phrases:
            phrases[unlinked] = Phrase(unlinked, phrase.kind or Kind.BETWEEN, phrase.cut_at)
    return tuple(phrase for phrase in phrases.values() if 0 < len(phrase.terms) <= _MOST_TERMS)


def _respelt_numbers(form: str) -> Iterator[str]:
    if date := _ISO_DATE.fullmatch(form):
        yield f"{int(date[3])} {lexicon.MONTHS[int(date[2]) - 1].title()} {date[1]}"
    yield _RANGE.sub(r"\1 to ", form)
    yield _MONEY.sub(lambda money: f"{money[1]} {_SCALES[money[2].lower()]}", form)


def _parts(form: str) -> Iterator[tuple[str, str]]:
    """Each part that can stand alone, and the word or bracket that began what it lost."""
    yield form, ""
    form = _COMMENT.split(form)[0]
    core, asides = _ASIDE.sub(" ", form), _ASIDE.findall(form)
    if not any(_tells_which(aside, core) for aside in asides):
        for side in _alternatives(core):
            yield side, "(" if any(_is_narrowing(aside) for aside in asides) else ""
            yield from _without_qualifier(side)
    for aside in asides:
        if (offer := _OFFER.match(aside)) and form.rstrip().endswith(f"{aside})"):
            yield from ((side, "") for side in _alternatives(aside[offer.end() :]))
        elif _CODE.fullmatch(aside):
            yield aside, ""


def _is_narrowing(aside: str) -> bool:
    return not (_OFFER.match(aside) or _CODE.fullmatch(aside) or has_digit(aside))


def _tells_which(extra: str, core: str) -> bool:
    """A "pump (P-101)" is not any pump, but "5 m (16 ft)" says one thing twice."""
    terms = Passage(extra).terms
    is_label = any(map(has_digit, terms)) or bool(terms and len(terms[-1]) == 1)
    is_quantity = is_number(Passage(core).term(0)) and bool(terms) and is_number(terms[0])
    return (is_label and not is_quantity) or not (lexicon.NEGATORS | lexicon.SIDED).isdisjoint(terms)


def _alternatives(text: str) -> list[str]:
    """There is no choice in "no flow or pressure" or in "two or more"."""
    sides = _ALTERNATIVE.split(text)
    if len(sides) > 1:
        terms = Passage(text).terms
        if any(is_number(term) or term in lexicon.NEGATORS or term in lexicon.SIDED for term in terms):
            return [text]
    return sides


def _without_qualifier(text: str) -> Iterator[tuple[str, str]]:
    """A long name is clear without its place or its maker."""
    for qualifier in _QUALIFIER.finditer(text):
        head = text[: qualifier.start()]
        words = [term for term in Passage(head).terms if term not in lexicon.SMALL_WORDS]
        if len(words) >= (1 if head.endswith(",") else 3) and not _tells_which(text[qualifier.end() :], head):
            yield head.removesuffix(","), qualifier[1]
            return
