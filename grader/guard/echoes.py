"""Tell the question handed back from an answer that quotes it."""

from __future__ import annotations

from functools import lru_cache

from grader.guard.grammar import SMALL_WORDS
from grader.guard.layout import quoted
from grader.text.words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.guard.detector import Reference
    from grader.text.matching import Concept

# Words that fit around any question: talk about asking, knowing and helping.
_STOCK_WORDS = (
    "able accurate accurately additional advance afraid again am ambiguous answer answered answering "
    "apologies apologize appreciate ask asked asking assist assistant available back based below best bit "
    "cannot certain certainly check clarification clarify clear confirm consider context continue correct "
    "correctly course d data detail details determine didn doesn don elaborate enough exactly explain follow "
    "following further get give given glad go good got great happy hello help here hi hmm impossible info "
    "information insufficient intended interesting just kindly know let like little ll look looking m make "
    "may me mean meant might more need needed now ok okay original please possible precisely proceed prompt "
    "properly provide provided q query question quite re really regard regarding regards repeat rephrase "
    "reply request requested respect respond response restate restating right s said say see seems sorry "
    "specific specifically specify sure t task tell thank thanks think trying unable unclear understand "
    "understanding understood unfortunately up us user ve want wanted well without wonder wondering wrote "
    "yes"
)
_STOCK = frozenset(_STOCK_WORDS.split()).union(SMALL_WORDS)
# With these, a few new words make a real question or a real reason.
_POINTED = frozenset(["which", "what", "when", "where", "how", "or", "no", "not", "t", "only"])
_OPENING_WORDS = 12


def find_echo(words: Words, reference: Reference, covered: list[Concept], plurals: bool) -> str | None:
    """Evidence that an answer is the question, with next to nothing added."""
    asked = reference.question
    added = _beside_the_question(words, reference)
    if added is None or words.words == reference.gold.words:
        return None
    rest = Words(" ".join(added))
    new = rest.vocabulary - _STOCK - asked.vocabulary
    if any(character.isdigit() for word in new for character in word):
        return None
    for concept in covered:
        for form in concept.forms:
            # "I cannot determine" goes with any question, even where a rubric pays for it.
            is_stock = (
                _STOCK.issuperset(form.words) and "which" not in form.words and not reference.is_response
            )
            if not is_stock and form.find(rest, plurals):
                return None
    if reference.is_response and _is_verdict(added):
        return None
    # What is covered now is covered by the copy alone, so an unknown opening gets more room.
    most_new = (
        5 if covered and _POINTED.isdisjoint(added) else int(bool(covered) or not reference.is_response)
    )
    # A Chinese character is about half a word.
    if sum(min(len(word), 2) for word in new) > 2 * most_new:
        return None
    if not added:
        return f"the question again, with nothing added: {quoted(words.text)}"
    return f"the question again, adding only {quoted(rest.text)}"


def _is_verdict(added: list[str]) -> bool:
    """A bare "yes", "no, it is not" or "it has" answers a question."""
    return 0 < len(added) <= 4 and (added[0] in ("yes", "no", "it") or added[-1] in ("yes", "no"))


def _beside_the_question(words: Words, reference: Reference) -> list[str] | None:
    """The words that are no part of a copy of the question; None if there is no copy."""
    said, asked = words.words, reference.question
    pairs = set(zip(said, said[1:]))
    if len(asked.words) == 1:
        return [word for word in said if word != asked.words[0]]
    # A statement turns some words round: "Is it due?" is answered "It is due."
    least = 1 if reference.is_response and "?" not in words.text else 0.8
    if any(
        passage[0] in pairs and sum(map(pairs.__contains__, passage)) >= least * len(passage)
        for passage in _passages(asked)
    ):
        return _without_copies(said, asked.words)
    is_reordered = words.vocabulary == asked.vocabulary and not reference.is_response
    return [] if is_reordered else None


@lru_cache(maxsize=1 << 10)
def _passages(question: Words) -> list[list[tuple[str, str]]]:
    """What counts as the question, in pairs of words: all of it, its opening, or a sentence that asks."""
    asking = [
        Words(before.rpartition(". ")[2].rpartition("\n")[2]).words
        for before in question.text.split("?")[:-1]
    ]
    parts = [question.words[:_OPENING_WORDS], *asking]
    return [list(zip(part, part[1:])) for part in [question.words, *(p for p in parts if len(p) >= 4)]]


def _without_copies(said: list[str], asked: list[str]) -> list[str]:
    """Drop each long run of the question's words. A short run is a phrase quoted, and stays."""
    size = min(len(asked), 5)
    runs = set(zip(*[asked[offset:] for offset in range(size)]))
    if size == 5 and runs.isdisjoint(zip(*[said[offset:] for offset in range(size)])):
        size, runs = 3, set(zip(asked, asked[1:], asked[2:]))
    kept = []
    copied_until = 0
    for at, word in enumerate(said):
        if tuple(said[at : at + size]) in runs:
            copied_until = at + size
        if at >= copied_until:
            kept.append(word)
    return kept
