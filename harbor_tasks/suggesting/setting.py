"""What a scenario's question and gold say about the wordings that are fair."""

import re

from grader import Scenario
from grader.matching import Form, plural
from grader.words import Words
from harbor_tasks.suggesting import english
from harbor_tasks.suggesting.kinds import Sighting
from harbor_tasks.suggesting.kinship import stem
from harbor_tasks.suggesting.passage import Passage

_ASKS_FOR = re.compile(r" (?:which|what|how many)(?= (\S+)(?: (\S+))?)")


class Setting:
    """`asked_for` has the stem of "bearing" if the question is "Which bearing failed?"."""

    def __init__(self, scenario: Scenario) -> None:
        self._question = Words(scenario.question or "")
        self.asked_for = frozenset(
            stem(word)
            for words in _ASKS_FOR.findall(self._question.joined)
            for word in words
            if english.SMALL_WORDS.isdisjoint({word, words[0]})
        )
        # "No cost field" is a right way to abstain, and "no leak" a right response if the gold denies too.
        self._affirms = scenario.mode == "response" and english.NEGATORS.isdisjoint(
            Passage(scenario.gold_text).vocabulary
        )

    def is_denied(self, passage: Passage, sighting: Sighting) -> bool:
        at = sighting.first - 1
        at -= passage.term(at) in english.FILLERS
        return self._affirms and passage.term(at) in english.NEGATORS and passage.before(at + 1).isspace()

    def is_in_question(self, form: Form) -> bool:
        """Whether an answer could have taken all of a form from the question."""
        asked = self._question.vocabulary
        words = [word for word in form.words if word not in english.FILLERS]
        return all(word in asked or plural(word) in asked for word in words) or bool(
            form.find(self._question, plurals=True)
        )
