"""Count the forms of a concept that an answer has no need of."""

from __future__ import annotations

from grader.text.matching import Concept
from grader.text.words import Words


def spare_forms(concept: Concept, words: Words, gold: Words) -> int:
    """Ids, figures and the gold's own wording are not spare: an honest answer may list those."""
    forms = [form for form in concept.forms if not any(map(str.isdigit, form.text))]
    said = [(span, form) for form in forms if (span := form.find(words, True))]
    end = in_gold = apart = 0
    # "Rio" within "Rio de Janeiro" is no second form.
    for span, form in sorted(said, key=lambda found: (found[0][0], -found[0][1])):
        if span[0] >= end:
            end = span[1]
            apart += 1
            in_gold += bool(form.find(gold, True))
    return max(apart - max(in_gold, 1), 0)
