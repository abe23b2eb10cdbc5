"""The first few results that will be shown, cut to a size that memory can hold."""

import dataclasses
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from harbor_tasks.results.result import Result
from harbor_tasks.sources.saved import BareGrade

MOST_CHANGES = 1000
MOST_UNSCORED = 20
_LONGEST_TEXT = 20_000
_MOST_CHARACTERS = 100_000_000
_CHARACTERS_PER_CHECK = 200


class Excerpt(NamedTuple):
    """A result to show. `is_cut` says that a text was shortened. `run` is its label, once that is known."""

    result: Result
    is_cut: bool = False
    run: str = ""


@dataclass
class Excerpts:
    """Each list keeps the first results that it has room for, in input order."""

    most_answers: int
    most_changes: int = MOST_CHANGES
    most_unscored: int = MOST_UNSCORED
    answers: list[Excerpt] = field(default_factory=list)
    changes: list[Result] = field(default_factory=list)
    unscored: list[Result] = field(default_factory=list)
    _characters: int = 0

    def add(self, result: Result) -> None:
        if len(self.answers) < self.most_answers:
            self.answers.append(_shortened(result))
        if result.change and len(self.changes) < self.most_changes:
            self.changes.append(_without_texts(result))
        if result.scored is None and len(self.unscored) < self.most_unscored:
            self.unscored.append(_without_texts(result))

    def for_later_results(self) -> "Excerpts":
        """An empty one with the room that is left, to be filled elsewhere and merged."""
        return Excerpts(
            self.most_answers - len(self.answers),
            self.most_changes - len(self.changes),
            self.most_unscored - len(self.unscored),
        )

    def merge(self, later: "Excerpts") -> None:
        self.changes += later.changes[: self.most_changes - len(self.changes)]
        self.unscored += later.unscored[: self.most_unscored - len(self.unscored)]
        for excerpt in later.answers[: self.most_answers - len(self.answers)]:
            result = excerpt.result
            self._characters += 2 * len(result.saved.text or "") + _CHARACTERS_PER_CHECK * len(result.checks)
            if self._characters > _MOST_CHARACTERS:
                self.most_answers = len(self.answers)
                break
            self.answers.append(excerpt)


def _shortened(result: Result) -> Excerpt:
    answer, grade = result.saved.text, result.grade
    is_cut = len(answer or "") > _LONGEST_TEXT
    saved = dataclasses.replace(result.saved, text=answer and answer[:_LONGEST_TEXT], recorded=None)
    if grade and grade.text and len(grade.text) > _LONGEST_TEXT:
        is_cut, grade = True, grade._replace(text=grade.text[:_LONGEST_TEXT])
    return Excerpt(replace(result, saved=saved, scored=grade or result.scored), is_cut)


def _without_texts(result: Result) -> Result:
    grade = result.scored
    bare = (
        BareGrade(grade.score, grade.passed, grade.guarded, grade.signature, grade.rubric) if grade else None
    )
    return replace(result, saved=dataclasses.replace(result.saved, text=None, recorded=None), scored=bare)
