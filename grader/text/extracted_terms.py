"""The older rule's terms, taken from the gold's own wording."""

from __future__ import annotations

import re

from grader.text.matching import Concept, Form
from grader.text.words import Words

_VOCABULARY = (
    "air conditioner|cannot determine|date|dataset|exhaust leak|handrail|lately|main unit|pressure vessel|"
    "pump|steering|tag|time|unreliable|usual suspect"
)
_NOT_TERMS = "a an and are as because by do does for has have is it of or the this to what which why with you"
# An apostrophe inside a word neither opens a quote nor closes one.
_QUOTED = r""""([^"]*)"|“([^“”]*)”|(?<!\w)['‘]((?:[^'‘’]|(?<=\w)['’](?=\w))*)['’](?!\w)"""
_TAG_LIKE = r"(?<!\w)[A-Z]{2}[A-Z0-9-]*\w*"


def extracted_concepts(text: str) -> tuple[Concept, ...]:
    gold = Words(text)
    quoted = ["".join(groups) for groups in re.findall(_QUOTED, text)]
    terms = [phrase for phrase in quoted if 2 <= len(phrase) <= 80 and not re.fullmatch("[A-Z]{2,4}", phrase)]
    terms += [tag.rstrip("-") for tag in re.findall(_TAG_LIKE, text) if _is_identifier(tag)]
    terms += [term for term in _VOCABULARY.split("|") if f" {term} " in gold.joined]
    if len(gold.words) > 1 and gold.words[0] in ("yes", "no"):
        terms.append(gold.words[0])
    forms: dict[tuple[str, ...], Form] = {}
    for term in terms:
        form = Form(re.sub(r"(?i)^(?:a|an|the)\s+", "", term.strip()))
        if form.words and " ".join(form.words) not in _NOT_TERMS.split():
            forms.setdefault(form.words, form)
    return tuple([Concept(name=form.text, forms=(form,)) for form in forms.values()])


def _is_identifier(tag: str) -> bool:
    return bool(re.fullmatch("[A-Z0-9-]+", tag) and re.search("[0-9]", tag))
