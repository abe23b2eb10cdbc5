"""Reasons not to propose a wording, however close it is to a form."""

import re

from grader import Scenario
from grader.guard.denial import DENIED, stance
from grader.text.matching import Form, plural
from grader.text.words import Words
from harbor_tasks.suggest.english import lexicon
from harbor_tasks.suggest.english.passage import CLAUSE_BREAK, Passage, has_digit, is_number
from harbor_tasks.suggest.english.phrases import Phrase
from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.proposers.proposer import Candidate

_ITEM_NUMBER = re.compile(r"\s\(?\d+[.)]")
_JOINERS = ("-", "/", ":", "_", "")


class Vetoes:
    """What a scenario's question, gold and forbidden terms rule out."""

    def __init__(self, scenario: Scenario) -> None:
        self._question = Words(scenario.question or "")
        self._forbidden = [form for term in scenario.forbidden for form in term.forms]
        # "No cost field" is a right way to abstain, and "no leak" a right response if the gold denies too.
        self._affirms = scenario.mode == "response" and lexicon.NEGATORS.isdisjoint(
            Passage(scenario.gold_text).vocabulary
        )

    def is_denied(self, passage: Passage, start: int, end: int) -> bool:
        return self._affirms and stance(passage.text, start, end) == DENIED

    def is_forbidden(self, form: Form) -> bool:
        """Whether it holds a forbidden term, or is the singular of one."""
        texts = Words(form.text), Words(plural(" ".join(form.words)))
        return any(term.find(text, plurals=True) for term in self._forbidden for text in texts)

    def is_in_question(self, form: Form) -> bool:
        """Whether an answer that only repeats the question would have this form."""
        return bool(form.find(self._question, plurals=True))


def says_something_else(passage: Passage, candidate: Candidate, phrase: Phrase) -> bool:
    """Whether the candidate's terms belong to two clauses, to an opposite, or to a longer tag or number."""
    first, last, kind, _ = candidate
    breaks = {mark[0] for mark in CLAUSE_BREAK.findall(passage.source(first, last))}
    if len(phrase.items) > 1:
        allowed = ",.()\n" if _ITEM_NUMBER.search(passage.source(first, last)) else ","
    else:
        allowed = "," if kind is Kind.ABBREVIATION and "and" in passage.terms[first:last] else ""
    if breaks.difference(phrase.passage.text, allowed):
        return True
    before, after = passage.term(first - 1), passage.term(last + 1)
    left, right = passage.before(first), passage.before(last + 1)
    if phrase.cut_at and (after == phrase.cut_at or phrase.cut_at == right.strip() == "("):
        return True  # The answer has a tail of its own, and it is not the form's.
    if before == "non" or (left == "-" and before in lexicon.REVERSING_PREFIXES):
        return True
    if right == "-" and after in lexicon.REVERSING_SUFFIXES:
        return True
    if has_digit(passage.terms[first]) and (left in _JOINERS or (left == " " and is_number(before))):
        return True
    if not has_digit(passage.terms[last]):
        return right in ("-", "_") and has_digit(after) and kind is not Kind.ABBREVIATION
    if after in lexicon.UNITS and len(phrase.terms) == 1:
        return False
    return (right in _JOINERS and not (after.isalpha() and len(after) > 3)) or (
        right == " " and is_number(after)
    )
