"""Reduce a text to a few characters a word, so that questions about its form are counts in short strings."""

from __future__ import annotations

import re
from operator import itemgetter

from grader.guard.grammar import OTHER, PARTS
from grader.guard.language import language_of

STOP = r"[.?!。？！।؟۔።։](?!(?<=[.?!])\S)"
_PAUSE = r"[,:](?!\d)|(?<!\d),|[;|•·，、；：،]|^[-–—/]$"
_cut = re.compile(f"({STOP})|({_PAUSE})").split
_find_terms = re.compile(r"\w[^\s,;|/，、；。]*").findall
_OPENERS = ("The", "These", "This", "There", "It", "We", "I")
_ASKERS = ("What", "Which", "How", "Is", "Who")
_LONGEST_REMEMBERED = 40
_MOST_REMEMBERED = 50_000


class Outline:
    """Three strings, with a character for each word, pause and full stop.

    `parts` has each word's part of speech, a space for a pause and `!` for a stop. `languages` has what
    `language_of` says. `cases` has `l` for a bare word in lower case, `W` for a capitalised asking word, `T`
    for a usual opening, `C` for other capitals, `9` for a figure, `;` for a semicolon, `|` for a line's end,
    `.` for a sure stop and `!` for one that may end an abbreviation.
    """

    __slots__ = ("cases", "languages", "length", "parts", "phrases", "runs", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.runs = text.replace("\n", " | ").replace("\t", " | ").split()
        codes = "".join(itemgetter("", *self.runs)(_codes))
        self.parts, self.languages, self.cases = codes[::3], codes[1::3], codes[2::3]
        self.phrases = self.parts.replace("!", " ").split()
        self.length = len(self.parts) - self.languages.count(" ")

    def repeats(self, share: float) -> bool:
        """Whether at most this share of the words are different. Counting runs first saves cutting them."""
        most = share * self.length
        return len(set(self.runs)) <= 2 * most and len(set(terms(self.text))) <= most


def terms(text: str) -> list[str]:
    """Words as a reader counts them: `P-101`, `oil_temp_c` and a clause in Chinese are one each."""
    found = []
    for term in _find_terms(text.lower()):
        is_chain = len(term) > 40 and term.isascii()
        found += re.findall(r"[^\W_]+", term) if is_chain else [term.rstrip(".?!:)\"'*")]
    return found


class _Codes(dict[str, str]):
    """The three characters for each thing in a run of text without spaces. Most runs come again and again."""

    def __missing__(self, run: str) -> str:
        codes = _word_codes(run) if run.isalnum() else _run_codes(run)
        if len(run) <= _LONGEST_REMEMBERED:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[run] = codes
        return codes


_codes = _Codes()


def _run_codes(run: str) -> str:
    codes = []
    pieces = _cut(run)
    for piece, stop, pause in zip(pieces[::3], [*pieces[1::3], None], [*pieces[2::3], None]):
        for word in terms(piece) if piece else ():
            codes.append(_word_codes(word)[:2])
            codes.append("C" if piece[0].isupper() else "9" if piece[0].isdigit() else "-")
        if stop:
            is_sure = stop == "?" or (len(piece) > 3 and piece[-4:].isalpha() and piece[-4:].islower())
            codes.append("! ." if is_sure else "! !")
        elif pause:
            codes.append(f"  {pause if pause in ';|' else ','}")
    return "".join(codes)


def _word_codes(word: str) -> str:
    folded = word.lower()
    if word[0].isdigit() or not word.isascii():
        case = "9" if word[0].isdigit() else "C" if word[0].isupper() else "-"
    else:
        case = "l" if word == folded else "T" if word in _OPENERS else "W" if word in _ASKERS else "C"
    return PARTS.get(folded, OTHER) + language_of(folded) + case
