"""Tell a pile of keywords from prose, from notes and from a table of data."""

from __future__ import annotations

import re
from collections import Counter

from grader.guard import FEWEST_PILED_WORDS
from grader.guard.grammar import CLASH, OTHER, SMALL_WORDS, parts_of_speech
from grader.guard.language import is_english, is_foreign, is_unspaced
from grader.guard.layout import laid_out, quoted
from grader.words import Words

# A longer text keeps under a thousandth of its score for its length alone, unless the gold is as long.
_MOST_CHARACTERS = 30_000
_FEWEST_WORDS_AMID_PROSE = 58
_COUNTER = r"(?m)^[ *-]{0,8}(?:[a-z_]{1,12} ?\d{1,4}(?:\t|: )|\d{1,4}[.):\t](?!\d))"
_STOP = r"[.?!](?=\s|$)|[。？！।؟۔።։]"
_BREAK = rf"{_STOP}|[,:](?!\d)|(?<!\d),|[;|\n\t•·，、；：،]|\s[-–—/]\s"
_ORDERLY = "[pqv][da]|[sw]v|ov"
_MISPLACED_CASE = r"(?:[a-z]{4}\.|\?) [a-z]+ | [a-z]+ (?:What|Which|How|Is|Who) "


def find_pile(value: object, gold: Words) -> str | None:
    """Evidence that an answer, or a stretch of it between two full stops, is a pile."""
    text = re.sub(_COUNTER, "", laid_out(value)[:_MOST_CHARACTERS])
    stretches = re.split(_STOP, text)
    candidates = [(text, FEWEST_PILED_WORDS)]
    if len(stretches) > 1:
        candidates += [(stretch, _FEWEST_WORDS_AMID_PROSE) for stretch in stretches if len(stretch) > 150]
    for candidate, fewest in candidates:
        terms = _terms(candidate)
        if len(terms) >= fewest and (fault := _fault(candidate, terms)):
            from grader.guard.tabular import is_data

            if not is_data(candidate) and not _is_mostly_in(gold, candidate):
                return f"a pile of {len(terms):,} words {fault}: {quoted(candidate)}"
    return None


def _terms(text: str) -> list[str]:
    """Words as a reader counts them: `P-101`, `oil_temp_c` and a clause in Chinese are one each."""
    terms = []
    for term in re.findall(r"\w[^\s,;|/，、；。]*", text.lower()):
        is_chain = len(term) > 40 and term.isascii()
        terms += re.findall(r"[^\W_]+", term) if is_chain else [term.rstrip(".?!:)\"'*")]
    return terms


def _fault(text: str, words: list[str]) -> str | None:
    """What keeps a text from being sentences."""
    phrases = [phrase for piece in re.split(_BREAK, text) if (phrase := _terms(piece))]
    if (
        len(words) <= 3 * len(phrases)
        and len(set(words)) <= 0.2 * len(words)
        and not is_unspaced(text, words)
    ):
        return "that repeat"
    if is_english(words):
        return _fault_in_english(text, words, phrases)
    # Some languages say in two or three words what takes English a clause, but they still end sentences.
    longest_fragment = 2 if is_foreign(words) and len(re.findall(_STOP, text)) > len(words) / 40 else 3
    longest_sentence = 150 if is_foreign(words) else 55
    if len(words) <= longest_fragment * len(phrases) and not is_unspaced(text, words):
        return "in fragments"
    return "with no punctuation" if max(map(len, phrases), default=0) >= longest_sentence else None


def _fault_in_english(text: str, words: list[str], phrases: list[list[str]]) -> str | None:
    # Grammar is read within phrases: a pause excuses a clash, as in "what it is for, and why".
    parts = " ".join(map(parts_of_speech, phrases))
    orderly = len(re.findall(_ORDERLY, parts))
    order = orderly / len(words)
    # Notes come in short sentences too, but each starts with a capital and few are a word or two.
    is_notes = len(re.findall(r"\.\s+[A-Z]", text)) >= 0.7 * len(phrases)
    if len(words) <= (2.75 if is_notes else 3) * len(phrases) and order < 0.06:
        return "in fragments"
    clashes = len(re.findall(CLASH, parts))
    misplaced = len(re.findall(_MISPLACED_CASE, text))
    slips = clashes + (misplaced if clashes or misplaced > 3 else 0)
    if slips >= max(3, orderly / 2) or slips >= max(2, orderly):
        return "in no grammatical order"
    is_bare = (
        parts.count(OTHER) > 0.8 * len(words)
        or not re.search(_STOP, text)
        or len(set(words)) < 0.3 * len(words)
    )
    if is_bare and order < 0.03 and not _has_sentences(text, len(words)):
        return "with no sentence among them"
    is_fluent = not clashes and order >= 0.06 and "v" in parts and len(SMALL_WORDS & words) >= 10
    if max(map(len, phrases)) >= max(FEWEST_PILED_WORDS, 0.7 * len(words)) and not is_fluent:
        return "with no punctuation"
    return None


def _has_sentences(text: str, length: int) -> bool:
    """Even with few small words: clipped notes, or sentences that open as sentences do and go on to list."""
    clipped = 1 + len(re.findall(r"[.?!]\s+[-*A-Z\d]|;\s", text))
    opened = len(re.findall(r"(?:^|[.?!]\s+)(?:The|These|This|There|It|We|I) ", text))
    return length <= 8 * clipped or (opened > 1 and length <= 30 * opened)


def _is_mostly_in(gold: Words, text: str) -> bool:
    said = Words(text).words
    return 2 * sum((Counter(said) & Counter(gold.words)).values()) > len(said)
