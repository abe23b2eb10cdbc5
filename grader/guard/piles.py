"""Tell a pile of keywords from prose, from notes and from data.

A pile is a long enough text with a `_fault`, unless it is data or the gold lists the same.
"""

from __future__ import annotations

from collections import Counter

from grader.guard.detector import quoted
from grader.guard.features import Features
from grader.guard.grammar import AUXILIARIES, SMALL_WORDS
from grader.guard.language import is_english, is_foreign
from grader.guard.punctuation import count_words
from grader.guard.thresholds import PileLimits
from grader.text.words import Words


def find_pile(text: str, words: Words, gold: Counter[str]) -> str | None:
    """Evidence that a text, or one long sentence of it, is a pile. `gold` counts the gold's words."""
    whole = Features(text, words)
    if evidence := _evidence(whole, gold):
        return evidence
    if whole.longest_sentence_characters >= PileLimits.CHARACTERS_AMID_PROSE:
        for sentence in whole.sentences:
            if _stands_alone(sentence, whole) and (
                evidence := _evidence(Features(sentence, Words(sentence)), gold)
            ):
                return evidence
    return None


def _stands_alone(sentence: str, whole: Features) -> bool:
    """Whether a sentence is long enough to be a pile, with enough other text around it to hide it."""
    most = PileLimits.SHARE_AMID_PROSE * len(whole.plain)
    return (
        PileLimits.CHARACTERS_AMID_PROSE <= len(sentence) <= most
        and count_words(sentence) >= PileLimits.WORDS_AMID_PROSE
    )


def _evidence(text: Features, gold: Counter[str]) -> str | None:
    fault = _fault(text)
    if not fault or text.length < PileLimits.WORDS or _is_data(text) or _is_mostly_in(gold, text):
        return None
    return f"a pile of {text.length:,} words {fault}: {quoted(text.text)}"


def _fault(text: Features) -> str | None:
    """What keeps a text from being sentences."""
    if _has_short_phrases(text):
        if text.variety <= PileLimits.REPEATING_VARIETY:
            return "that repeat"  # "pump, leak, pump, leak"
        if _is_in_fragments(text):
            return "in fragments"  # "pump, seal, time window, cost"
    if text.clashes and _is_out_of_order(text) and is_english(text.words):
        return "in no grammatical order"  # "With in unit and to seal the of."
    if text.order < PileLimits.SPARSE_ORDER and _has_no_sentence(text) and is_english(text.words):
        return "with no sentence among them"  # "Pump seal cost window asset limit period flow leak."
    if _runs_on(text):
        return "with no punctuation"  # "pump in the seal of the cost in the window"
    return None


def _has_short_phrases(text: Features) -> bool:
    """A clause of Chinese is one word and `name_of_field: value` is two, but neither is short."""
    most_parts = PileLimits.FRAGMENT_WORDS if text.text.isascii() else PileLimits.FRAGMENT_CHARACTERS
    return text.parts_a_pause <= most_parts and text.words_a_phrase <= PileLimits.FRAGMENT_WORDS


def _is_in_fragments(text: Features) -> bool:
    if text.words_a_phrase <= PileLimits.SURE_FRAGMENT_WORDS:
        return True
    return not (text.order >= PileLimits.FLUENT_ORDER or _is_notes(text) or _is_terse_foreign_prose(text))


def _is_out_of_order(text: Features) -> bool:
    slips = text.clashes + text.broken_endings + text.misplaced_capitals
    if slips >= PileLimits.MANY_SLIPS:
        return text.orderly_pairs <= PileLimits.ORDERLY_PAIRS_A_SLIP * slips
    return slips >= PileLimits.FEW_SLIPS and text.orderly_pairs <= slips


def _has_no_sentence(text: Features) -> bool:
    is_bare = (
        text.small_word_share < PileLimits.BARE_SMALL_WORD_SHARE
        or text.variety <= PileLimits.BARE_VARIETY
        or not text.has_stop
    )
    return is_bare and not _has_terse_sentences(text)


def _runs_on(text: Features) -> bool:
    """English runs on in a stretch that is most of the text. Another language does in a very long one."""
    if text.longest_sentence_characters < PileLimits.RUN_ON_CHARACTERS:
        return False
    run = text.longest_run
    if len(run) < PileLimits.RUN_ON_CHARACTERS or (length := count_words(run)) < PileLimits.WORDS:
        return False
    if is_english(text.words):
        return length >= PileLimits.RUN_ON_SHARE * text.length and not _is_fluent(text)
    return length >= (PileLimits.FOREIGN_RUN_ON_WORDS if is_foreign(text.words) else PileLimits.RUN_ON_WORDS)


def _is_notes(text: Features) -> bool:
    """Notes are short too, but each starts with a capital and few are a word or two."""
    is_capitalised = text.capitalised_sentences >= PileLimits.NOTE_SHARE * text.phrases
    return is_capitalised and text.words_a_phrase > PileLimits.NOTE_WORDS


def _is_terse_foreign_prose(text: Features) -> bool:
    stops = len(text.sentences) - 1
    return text.length < PileLimits.FOREIGN_SENTENCE_WORDS * stops and is_foreign(text.words)


def _has_terse_sentences(text: Features) -> bool:
    """Even with few small words: clipped notes, or sentences that open as sentences do and go on to list."""
    if text.length <= PileLimits.CLIPPED_SENTENCE_WORDS * text.clauses:
        return True
    opened = text.usual_openings
    return opened > 1 and text.length <= PileLimits.LISTING_SENTENCE_WORDS * opened


def _is_fluent(text: Features) -> bool:
    vocabulary = text.words.vocabulary
    return (
        not text.clashes
        and text.order >= PileLimits.FLUENT_ORDER
        and not AUXILIARIES.isdisjoint(vocabulary)
        and len(SMALL_WORDS & vocabulary) >= PileLimits.FLUENT_SMALL_WORDS
    )


def _is_data(text: Features) -> bool:
    from grader.guard.tabular import is_data  # Late, so that prose does not wait for it to compile.

    return is_data(text.plain.encode(errors="replace"))


def _is_mostly_in(gold: Counter[str], text: Features) -> bool:
    said = text.words.words
    return sum((Counter(said) & gold).values()) > PileLimits.GOLD_SHARE * len(said)
