"""Read the concepts of a rubric."""

from __future__ import annotations

from grader.answers.values import Number, Object
from grader.errors import ScenarioError
from grader.loading.fields import named_fields, shown
from grader.text.matching import Concept, Form

_HEAVIEST = 1e100


def read_concepts(rubric: dict[str, object], field: str, path: str) -> tuple[Concept, ...]:
    entries = rubric.get(field, [])
    if not isinstance(entries, list):
        raise ScenarioError(f'{path}: {field} is {shown(entries)}. Make it a list, such as ["pump"].')
    return tuple([_concept(entry, f"{path}: {field}[{index}]") for index, entry in enumerate(entries)])


def _concept(entry: object, where: str) -> Concept:
    if not isinstance(entry, Object):
        form = _form(entry, where)
        return Concept(name=form.text, forms=(form,))
    fields = named_fields(entry, ("concept", "any_of", "weight"), f"{where}:")
    weight = _weight(fields, where)
    name = fields.get("concept", "")
    if not isinstance(name, str):
        raise ScenarioError(f"{where}.concept is {shown(name)}. Make it text.")
    if "any_of" not in fields:
        if not name:
            raise ScenarioError(f"{where} has neither concept nor any_of. Add one of them.")
        return Concept(name=str(name), forms=(_form(name, f"{where}.concept"),), weight=weight)
    any_of = fields["any_of"]
    if not isinstance(any_of, list) or not any_of:
        raise ScenarioError(f"{where}.any_of is {shown(any_of)}. Make it a list of one or more forms.")
    forms = tuple([_form(form, f"{where}.any_of[{index}]") for index, form in enumerate(any_of)])
    return Concept(name=str(name) or forms[0].text, forms=forms, weight=weight)


def _weight(fields: dict[str, object], where: str) -> float:
    weight = fields.get("weight")
    if weight is None:
        return 1
    if not isinstance(weight, Number) or not 0 < float(weight) <= _HEAVIEST:
        raise ScenarioError(f"{where}.weight is {shown(weight)}. Make it a number above 0, with no quotes.")
    return float(weight)


def _form(value: object, where: str) -> Form:
    if not isinstance(value, str):
        raise ScenarioError(f"{where} is {shown(value)}. A form must be text or a number.")
    form = Form(str(value))
    if not form.words:
        raise ScenarioError(f"{where}: {shown(value)} has no word in it, so nothing can match it. Remove it.")
    return form
