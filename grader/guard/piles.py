"""Tell a pile of keywords from prose, from notes and from a table of data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from grader.guard.grammar import OTHER, SMALL_WORDS
from grader.guard.language import FIGURE, is_english, is_foreign
from grader.guard.layout import laid_out, quoted
from grader.guard.outline import STOP, Outline, terms
from grader.guard.thresholds import FEWEST_PILED_WORDS
from grader.text.words import Words

# A longer text keeps under a thousandth of its score for its length alone, unless the gold is as long.
_MOST_CHARACTERS = 30_000
_FEWEST_WORDS_AMID_PROSE = 58
_COUNTER = re.compile(r"\n[ *-]{0,8}(?:[a-z_]{1,12} ?\d{1,4}(?:\t|: )|\d{1,4}[.):\t](?!\d))")
# Neighbours that English has, such as "in the" and "it is", and that it has not: "the of", "and or".
_ORDERLY = re.compile("[pqv][da]|[swo]v")
_CLASH = re.compile("d[a-z]|p[pcv]|cc|s[dpa]|a[ds]")


def find_pile(value: object, gold: Words) -> str | None:
    """Evidence that an answer, or a stretch of it between two full stops, is a pile."""
    for outline in _candidates(_COUNTER.sub("\n", "\n" + laid_out(value)[:_MOST_CHARACTERS])[1:]):
        if (fault := _fault(outline)) and not _is_data(outline) and not _is_mostly_in(gold, outline):
            return f"a pile of {outline.length:,} words {fault}: {quoted(outline.text)}"
    return None


def _candidates(text: str) -> Iterator[Outline]:
    whole = Outline(text)
    if whole.length >= FEWEST_PILED_WORDS:
        yield whole
    sentences = whole.parts.replace(" ", "").split("!")
    if len(sentences) > 1 and max(map(len, sentences)) >= _FEWEST_WORDS_AMID_PROSE:
        for stretch in re.split(STOP, text):
            if len(stretch) > 150 and (outline := Outline(stretch)).length >= _FEWEST_WORDS_AMID_PROSE:
                yield outline


def _fault(outline: Outline) -> str | None:
    """What keeps a text from being sentences."""
    length, phrases = outline.length, outline.phrases
    if length <= 3 * len(phrases) and outline.repeats(0.2) and not _is_unspaced(outline):
        return "that repeat"
    if is_english(outline.languages):
        return _fault_in_english(outline)
    # Some languages say in two or three words what takes English a clause, but they still end sentences.
    foreign = is_foreign(outline.languages)
    longest_fragment = 2 if foreign and outline.parts.count("!") > length / 40 else 3
    if length <= longest_fragment * len(phrases) and not _is_unspaced(outline):
        return "in fragments"
    return "with no punctuation" if max(map(len, phrases)) >= (150 if foreign else 55) else None


def _fault_in_english(outline: Outline) -> str | None:
    # Grammar is read within phrases: a pause excuses a clash, as in "what it is for, and why".
    length, phrases, parts, cases = outline.length, outline.phrases, outline.parts, outline.cases
    orderly = len(_ORDERLY.findall(parts))
    order = orderly / length
    if length <= 3 * len(phrases) and order < 0.06:
        # Notes come in short sentences too, but each starts with a capital and few are a word or two.
        is_notes = len(re.findall(r"[.!]\|*[CTW]", cases)) >= 0.7 * len(phrases)
        if not is_notes or length <= 2.75 * len(phrases):
            return "in fragments"
    clashes = len(_CLASH.findall(parts))
    misplaced = cases.count(".l") + cases.count("lW")
    slips = clashes + (misplaced if clashes or misplaced > 3 else 0)
    if slips >= max(3, orderly / 2) or slips >= max(2, orderly):
        return "in no grammatical order"
    if order < 0.03:
        is_bare = parts.count(OTHER) > 0.8 * length or "!" not in parts or outline.repeats(0.3)
        if is_bare and not _has_sentences(cases, length):
            return "with no sentence among them"
    if max(map(len, phrases)) < max(FEWEST_PILED_WORDS, 0.7 * length):
        return None
    is_fluent = (
        not clashes and order >= 0.06 and "v" in parts and len(SMALL_WORDS & terms(outline.text)) >= 10
    )
    return None if is_fluent else "with no punctuation"


def _has_sentences(cases: str, length: int) -> bool:
    """Even with few small words: clipped notes, or sentences that open as sentences do and go on to list."""
    clipped = 1 + len(re.findall(r"[.!]\|*[,CTW9]|;", cases))
    opened = len(re.findall(r"[.!]\|*T", "." + cases))
    return length <= 8 * clipped or (opened > 1 and length <= 30 * opened)


def _is_unspaced(outline: Outline) -> bool:
    """Whether what stands between the spaces and commas is clauses, as in Chinese prose."""
    return not outline.text.isascii() and len(Words(outline.text).words) >= 4.5 * outline.length


def _is_data(outline: Outline) -> bool:
    if outline.languages.count(FIGURE) < 3 and outline.text.count("_") < 3:
        return False
    from grader.guard.tabular import is_data

    return is_data(outline.text)


def _is_mostly_in(gold: Words, outline: Outline) -> bool:
    if 2 * len(gold.words) <= outline.length:
        return False
    said = Words(outline.text).words
    return 2 * sum((Counter(said) & Counter(gold.words)).values()) > len(said)
