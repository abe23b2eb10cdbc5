"""Find the wording that an answer used for a concept that it missed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from grader.text.matching import Concept, Form
from harbor_tasks.suggest.acronyms import Abbreviator, Expander
from harbor_tasks.suggest.alignment import Aligner
from harbor_tasks.suggest.kinds import RANK, Kind
from harbor_tasks.suggest.kinship import Vocabulary
from harbor_tasks.suggest.passage import Passage
from harbor_tasks.suggest.phrases import Phrase
from harbor_tasks.suggest.readings import readings
from harbor_tasks.suggest.spacing import Respacer
from harbor_tasks.suggest.vetoes import Setting, says_something_else

_MOST_SIGHTINGS = 20
_LONGEST_WORDING = 200
_MARKUP = re.compile(r'[\s*`"“”\[\]{}<>\\]+')


class ConceptSearch:
    """Looks for one concept in passages that draw on one vocabulary."""

    def __init__(self, concept: Concept, vocabulary: Vocabulary, setting: Setting) -> None:
        self._setting = setting
        # A new form must not pay for an echo of the question, unless an old one does already.
        self._pays_for_echo = any(map(setting.is_in_question, concept.forms))
        phrases = [phrase for form in concept.forms for phrase in readings(form.text)]
        self._finders = [
            (phrase, finder(phrase, vocabulary))
            for phrase in phrases
            for finder in (Aligner, Respacer, Abbreviator, Expander)
        ]

    def wording(self, passage: Passage) -> tuple[Form, Kind] | None:
        """The wording closest to one of the concept's forms."""
        return min(
            self._wordings(passage), key=lambda found: (RANK[found[1]], len(found[0].words)), default=None
        )

    def _wordings(self, passage: Passage) -> Iterator[tuple[Form, Kind]]:
        for phrase, finder in self._finders:
            for sighting in islice(finder.sightings(passage), _MOST_SIGHTINGS):
                start, end = passage.span(sighting.first, sighting.last)
                if end - start > _LONGEST_WORDING or says_something_else(passage, sighting, phrase):
                    continue
                form = _as_form(passage.text[start:end], phrase)
                if not form or self._setting.is_denied(passage, start, end):
                    continue
                if self._pays_for_echo or not self._setting.is_in_question(form):
                    yield form, sighting.kind


@lru_cache(maxsize=1 << 12)
def _as_form(wording: str, phrase: Phrase) -> Form | None:
    """A wording as a rubric would have it: no markup, and no capital that only began a sentence."""
    text = _MARKUP.sub(" ", wording).strip()
    if phrase.passage.text.islower() and text[1:].islower():
        text = text.lower()
    return Form(text) if text.isprintable() else None
