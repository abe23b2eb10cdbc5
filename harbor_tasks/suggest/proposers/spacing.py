"""Find a phrase with its spaces elsewhere: "timeframe" for "time frame", "re-aligned" for "realign"."""

from collections.abc import Iterator

from harbor_tasks.suggest.english import lexicon
from harbor_tasks.suggest.english.passage import Passage, has_digit
from harbor_tasks.suggest.english.phrases import Phrase
from harbor_tasks.suggest.english.variants import Vocabulary, stem, variant_kind
from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.proposers.proposer import Candidate

# With one of these, a space changes the sense: "in active", "not able", "a part".
_WORDS_OF_THEIR_OWN = (lexicon.FILLERS | lexicon.NEGATORS | {"as", "at", "i", "in", "it", "to"}) - {
    "non",
    "s",
}


class Respacer:
    """Looks for one phrase in passages that draw on one vocabulary."""

    def __init__(self, phrase: Phrase, vocabulary: Vocabulary) -> None:
        self._phrase = phrase
        self._terms = phrase.passage.terms
        self._letters = letters = "".join(self._terms)
        # All but the ending, which may vary.
        self._root = letters[: max(len(stem(letters)) - 1, 3)]
        self._openers: set[str] = set()
        if len(letters) > 3 and not has_digit(letters):
            cuts = {self._root[:length] for length in range(1, len(self._root))}
            self._openers = (cuts & vocabulary.words).union(vocabulary.starting(self._root))

    def candidates(self, passage: Passage) -> Iterator[Candidate]:
        if passage.vocabulary.isdisjoint(self._openers) or self._root not in passage.letters:
            return
        terms = passage.terms
        for first in passage.places(self._openers):
            letters = ""
            for last in range(first, min(first + len(self._terms) + 2, len(terms))):
                letters += terms[last]
                if not self._root.startswith(letters[: len(self._root)]):
                    break
                if self._is_respaced(letters, passage, first, last):
                    yield Candidate(first, last, self._phrase.kind or Kind.SPACING)
                    break

    def _is_respaced(self, letters: str, passage: Passage, first: int, last: int) -> bool:
        used = passage.terms[first : last + 1]
        if used[:-1] == self._terms[:-1] or used[:-1] == self._terms:
            return False
        if letters != self._letters and (
            len(used[-1]) < 3 or variant_kind(self._letters, letters) not in (Kind.PLURAL, Kind.INFLECTION)
        ):
            return False
        apart = [passage.terms[at] for at in range(first, last + 1) if "-" not in _beside(passage, at)]
        wanted = self._phrase.passage
        wanted_apart = [term for at, term in enumerate(self._terms) if "-" not in _beside(wanted, at)]
        changed = set(apart).difference(self._terms) | set(wanted_apart).difference(used)
        return _WORDS_OF_THEIR_OWN.isdisjoint(changed)


def _beside(passage: Passage, at: int) -> tuple[str, str]:
    return passage.before(at), passage.before(at + 1)
