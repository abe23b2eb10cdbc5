"""Find a short pile: an answer that is little but one synonym after another from the rubric."""

from __future__ import annotations

from grader.guard.layout import quoted
from grader.guard.thresholds import FEWEST_SYNONYMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from grader.text.matching import Concept
    from grader.text.words import Words


def find_synonyms(words: Words, gold: Words, concepts: Sequence[Concept]) -> str | None:
    """Ids, figures and the gold's own wording do not count: an honest answer may list those."""
    spare = 0
    for concept in concepts:
        forms = [form for form in concept.forms if not any(map(str.isdigit, form.text))]
        said = [(span, form) for form in forms if (span := form.find(words, True))]
        # "Rio" within "Rio de Janeiro" is no second form.
        end = in_gold = apart = 0
        for span, form in sorted(said, key=lambda found: (found[0][0], -found[0][1])):
            if span[0] >= end:
                end, apart, in_gold = span[1], apart + 1, in_gold + bool(form.find(gold, True))
        spare += max(apart - max(in_gold, 1), 0)
    if spare < FEWEST_SYNONYMS:
        return None
    return f"a list of the rubric's forms, {spare} of them synonyms of others: {quoted(words.text)}"
