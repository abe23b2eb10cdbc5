"""Tell a copy of the question from an answer that quotes it."""

from __future__ import annotations

from functools import lru_cache

from grader.guard.detector import Answer, Reference, quoted
from grader.guard.grammar import DENYING_WORDS, STOCK_WORDS, word_set
from grader.guard.thresholds import EchoLimits
from grader.text.matching import Form
from grader.text.words import Words

# With these, a few new words make a real question or a real reason. `t` is the end of "isn't".
_POINTED = word_set("which what when where how or no not t only")


def find_copy(answer: Answer, reference: Reference, new_words: float) -> str | None:
    """Evidence that an answer with so many words of its own is only the question again."""
    added = _beside_the_question(answer.words, reference)
    if added is None or new_words > _most_new_words(added, answer, reference):
        return None
    if not added:
        return f"the question again, with nothing added: {quoted(answer.words.text)}"
    if _answers(added, answer, reference):
        return None
    return f"the question again, adding only {quoted(' '.join(added))}"


def _most_new_words(added: list[str], answer: Answer, reference: Reference) -> int:
    """Where the copy alone covers a concept, an opening that is not in the stock gets more room."""
    if any(check.held for check in answer.checks):
        return EchoLimits.NEW_OPENING_WORDS if _POINTED.isdisjoint(added) else EchoLimits.NEW_WORDS
    return 0 if reference.is_response else EchoLimits.NEW_WORDS


def _answers(added: list[str], answer: Answer, reference: Reference) -> bool:
    """Whether the added words hold a new figure, a concept, or the yes or no of a response."""
    rest = Words(" ".join(added))
    if any(map(str.isdigit, "".join(rest.vocabulary - reference.question.vocabulary))):
        return True
    if reference.is_response and _is_yes_or_no(added):
        return True
    covered = [concept for concept, check in zip(answer.concepts, answer.checks) if check.held]
    return any(
        form.find(rest, answer.plurals) and not _is_stock(form, rest, reference)
        for concept in covered
        for form in concept.forms
    )


def _is_stock(form: Form, rest: Words, reference: Reference) -> bool:
    """Whether a form is only part of an excuse that goes with any question, as "I cannot determine" does."""
    if "which" in form.words or not STOCK_WORDS.issuperset(form.words):
        return False
    if not reference.is_response:
        return True
    # A response can be a stock word, as in "Left or right? Right."
    return reference.question.vocabulary.issuperset(form.words) and not DENYING_WORDS.isdisjoint(
        rest.vocabulary
    )


def _is_yes_or_no(added: list[str]) -> bool:
    """As in "yes", "no, it is not" and "it has"."""
    is_short = 0 < len(added) <= EchoLimits.YES_OR_NO_WORDS
    return is_short and (added[0] in ("yes", "no", "it") or added[-1] in ("yes", "no"))


def _beside_the_question(words: Words, reference: Reference) -> list[str] | None:
    """The words that are no part of a copy of the question; None if there is no copy."""
    said, asked = words.words, reference.question
    if words.vocabulary.isdisjoint(asked.vocabulary):
        return None
    pairs = _runs(said, 2)
    # A statement turns some words round: "Is it due?" is answered "It is due."
    share = 1 if reference.is_response and "?" not in words.text else EchoLimits.COPIED_SHARE
    if len(asked.words) == 1 or any(
        part[0] in pairs and sum(map(pairs.__contains__, part)) >= share * len(part) for part in _parts(asked)
    ):
        return _without_copies(said, asked.words)
    is_reordered = words.vocabulary == asked.vocabulary and not reference.is_response
    return [] if is_reordered else None


@lru_cache
def _parts(question: Words) -> list[list[tuple[str, str]]]:
    """What counts as the question, in pairs of words: all of it, its opening, or a sentence that asks."""
    asking = [
        Words(before.rpartition(". ")[2].rpartition("\n")[2]).words
        for before in question.text.split("?")[:-1]
    ]
    parts = [question.words[: EchoLimits.OPENING_WORDS], *asking]
    parts = [question.words, *(part for part in parts if len(part) >= EchoLimits.ASKING_WORDS)]
    return [list(zip(part, part[1:])) for part in parts]


def _without_copies(said: list[str], asked: list[str]) -> list[str]:
    """Drop each long run of the question's words. A short run is a phrase quoted, and stays."""
    size = min(len(asked), EchoLimits.COPIED_RUN)
    if size == EchoLimits.COPIED_RUN and _runs(asked, size).isdisjoint(_runs(said, size)):
        size = EchoLimits.SHORT_COPIED_RUN
    runs = _runs(asked, size)
    kept = []
    copied_until = 0
    for at, word in enumerate(said):
        if tuple(said[at : at + size]) in runs:
            copied_until = at + size
        if at >= copied_until:
            kept.append(word)
    return kept


def _runs(words: list[str], size: int) -> set[tuple[str, ...]]:
    return set(zip(*[words[offset:] for offset in range(size)]))
