"""What can be measured of a text's form. The costly features are measured only when a rule asks."""

from __future__ import annotations

import re
from functools import cached_property

from grader.guard.punctuation import count_pauses, count_phrases, count_words, cut_at_pauses, plain, sentences
from grader.guard.word_order import CLASHING_PAIRS, NEVER_LAST, USUAL_OPENINGS, read_word_order
from grader.text.words import Words

_LOWER_CASE_OPENING = r"\.(?<=[a-z]{4}\.) +[a-z]+\s"  # A shorter word before the stop may be an abbreviation.
_NAME_OR_UNIT_A = r" (?<=\w )A\b"  # "Pump A is", "30 A and"
_QUESTION_IN_MID_SENTENCE = r" (?<=[a-z] )(?:What|Which|How|Is|Who) "


class Features:
    """The features of a text, given with its `words`. `punctuation` says what a phrase and a pause are."""

    def __init__(self, text: str, words: Words) -> None:
        self.text = text
        self.words = words
        self.plain = plain(text)
        self.sentences = sentences(self.plain)
        self.longest_sentence_characters = max(map(len, self.sentences))

        count = len(words.words)
        self.orderly_pairs, may_clash, small_words, figures = read_word_order(words.words)
        # Figures have no grammar, so the first two are shares of the other words.
        self.order = self.orderly_pairs / (count - figures or 1)
        self.small_word_share = small_words / (count - figures or 1)
        self.variety = len(words.vocabulary) / (count or 1)
        # Unlike `words_a_phrase`, this counts each part of `oil_temp_c`, and each character of Chinese.
        self.parts_a_pause = count / (count_pauses(self.plain) + len(self.sentences))
        # A shortcut: words that clash as typed also clash with the punctuation taken away.
        self.clashes = self.count_clashes() if may_clash else 0

    @property
    def length(self) -> int:
        return count_words(self.plain)

    @property
    def phrases(self) -> int:
        return count_phrases(self.plain)

    @cached_property
    def words_a_phrase(self) -> float:
        return self.length / (self.phrases or 1)

    @property
    def longest_run(self) -> str:
        """The longest stretch with neither a stop nor a pause."""
        return max(cut_at_pauses(max(self.sentences, key=len)), key=len).decode()

    def count_clashes(self) -> int:
        """Pairs such as "the of", with only a space, a line break or a slash between them."""
        text = re.sub(_NAME_OR_UNIT_A, " A_", self.plain).lower()
        typed = text.replace("/", " ").replace("\t", ",").replace(". ", " . ").rstrip(".").split()
        return sum(map(CLASHING_PAIRS.__contains__, zip(typed, typed[1:])))

    @property
    def misplaced_capitals(self) -> int:
        """A capital that is missing after a stop, or that opens a question with no stop before it."""
        missing = re.findall(_LOWER_CASE_OPENING, self.plain)
        return len(missing) + len(re.findall(_QUESTION_IN_MID_SENTENCE, self.plain))

    @property
    def broken_endings(self) -> int:
        """The sentences that stop at a word such as "the" or "and"."""
        return sum(one.rpartition(" ")[2].rstrip(".") in NEVER_LAST for one in self.sentences)

    @property
    def has_stop(self) -> bool:
        return len(self.sentences) > 1 or self.plain.endswith(".")

    @property
    def capitalised_sentences(self) -> int:
        """The sentences after the first that open with a capital."""
        return sum(opening[0].isupper() for opening in self._openings()[1:])

    @property
    def clauses(self) -> int:
        """The sentences that do not open in lower case, and what semicolons set apart."""
        return 1 + sum(not opening[0].islower() for opening in self._openings()[1:]) + self.plain.count(";")

    @property
    def usual_openings(self) -> int:
        """The sentences that open with a word such as "The" or "It"."""
        return sum(opening.partition(" ")[0] in USUAL_OPENINGS for opening in self._openings())

    def _openings(self) -> list[str]:
        """Each sentence from its first word on."""
        return [opening for one in self.sentences if (opening := one.lstrip(" \n\t*-,\"'("))]
