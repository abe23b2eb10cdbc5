"""The flag `negated`: a response and its gold take opposite sides on a concept."""

from __future__ import annotations

from grader.grades import Flag
from grader.guard.detector import Answer, Penalty, Reference
from grader.guard.grammar import DENYING_WORDS
from grader.guard.thresholds import EvidenceLimits


def detect(answer: Answer, reference: Reference) -> Penalty | None:
    """The answer loses each such concept. Only a text with one of the `DENYING_WORDS` can deny."""
    if not (reference.is_response and answer.has_gold_mode):
        return None
    if DENYING_WORDS.isdisjoint(answer.words.vocabulary) and DENYING_WORDS.isdisjoint(
        reference.gold.vocabulary
    ):
        return None
    from grader.guard.contradictions import find_contradictions  # Late, as it is much to compile.

    found = find_contradictions(answer, reference)
    if not found:
        return None
    evidence = [said for _, said in found[: EvidenceLimits.EXAMPLES]]
    if more := len(found) - len(evidence):
        evidence.append(f"and {more} more")
    return Penalty((Flag("negated", "; ".join(evidence)),), denied=tuple(check for check, _ in found))
