"""Find the wording that an answer used for a concept that it missed."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from grader.text.matching import Concept, Form
from harbor_tasks.suggest.english.passage import Passage
from harbor_tasks.suggest.english.phrases import Phrase
from harbor_tasks.suggest.english.readings import readings
from harbor_tasks.suggest.english.variants import Vocabulary
from harbor_tasks.suggest.kinds import RANK, Kind
from harbor_tasks.suggest.proposers.acronyms import Abbreviator, Expander
from harbor_tasks.suggest.proposers.alignment import Aligner
from harbor_tasks.suggest.proposers.meaning import Meaning, Paraphraser
from harbor_tasks.suggest.proposers.proposer import Proposer
from harbor_tasks.suggest.proposers.spacing import Respacer
from harbor_tasks.suggest.ranking.vetoes import Vetoes, says_something_else

_PROPOSERS: list[Callable[[Phrase, Vocabulary], Proposer]] = [Aligner, Respacer, Abbreviator, Expander]
_MOST_CANDIDATES = 20
_LONGEST_WORDING = 200
_MARKUP = re.compile(r'[\s*`"“”\[\]{}<>\\]+')


class Wording(NamedTuple):
    """What an answer said for a concept, as a form."""

    form: Form
    kind: Kind
    similarity: float | None


class WordingFinder:
    """Looks for one concept in passages that draw on one vocabulary."""

    def __init__(
        self, concept: Concept, vocabulary: Vocabulary, vetoes: Vetoes, meaning: Meaning | None
    ) -> None:
        self._vetoes = vetoes
        # A new form must not pay for an echo of the question, unless an old one does already.
        self._pays_for_echo = any(map(vetoes.is_in_question, concept.forms))
        phrases = [phrase for form in concept.forms for phrase in readings(form.text)]
        self._readings = {tuple(phrase.passage.words.words) for phrase in phrases}
        self._by_rule = [(phrase, make(phrase, vocabulary)) for phrase in phrases for make in _PROPOSERS]
        self._by_meaning = [(phrase, Paraphraser(phrase, meaning)) for phrase in phrases if meaning]

    def wording(self, passage: Passage) -> Wording | None:
        """The wording closest to one of the concept's forms. The model is asked only if no rule finds one."""
        found = list(self._wordings(self._by_rule, passage)) or [
            # One that spells a reading exactly is one that the rules saw, and vetoed.
            one
            for one in self._wordings(self._by_meaning, passage)
            if one.form.words not in self._readings
        ]
        return min(found, key=_distance, default=None)

    def _wordings(self, proposers: Sequence[tuple[Phrase, Proposer]], passage: Passage) -> Iterator[Wording]:
        for phrase, proposer in proposers:
            for candidate in islice(proposer.candidates(passage), _MOST_CANDIDATES):
                start, end = passage.span(candidate.first, candidate.last)
                if end - start > _LONGEST_WORDING or says_something_else(passage, candidate, phrase):
                    continue
                form = _as_form(passage.text[start:end], phrase)
                if not form or self._vetoes.is_forbidden(form) or self._vetoes.is_denied(passage, start, end):
                    continue
                if self._pays_for_echo or not self._vetoes.is_in_question(form):
                    yield Wording(form, candidate.kind, candidate.similarity)


def _distance(wording: Wording) -> tuple[int, float, int]:
    return RANK[wording.kind], -(wording.similarity or 0), len(wording.form.words)


@lru_cache(maxsize=1 << 12)
def _as_form(wording: str, phrase: Phrase) -> Form | None:
    """A wording as a rubric would have it: no markup, and no capital that only began a sentence."""
    text = _MARKUP.sub(" ", wording).strip()
    if phrase.passage.text.islower() and text[1:].islower():
        text = text.lower()
    return Form(text) if text.isprintable() else None
