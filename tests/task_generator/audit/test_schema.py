import json
import re

import pytest
from jsonschema import Draft7Validator

from grader import ScenarioError, load_scenario
from grader.text.words import Words
from task_generator.audit import audit
from task_generator.audit.schema import RUBRIC_SCHEMA
from task_generator.suite.task_inputs import read_task_inputs

SCHEMA = json.loads(RUBRIC_SCHEMA.read_bytes())
VALUES = [
    "pump",
    "泵",
    "",
    " ",
    "??",
    "—",
    5,
    -0.5,
    True,
    None,
    [],
    ["pump"],
    [5],
    [[]],
    {},
    {"any_of": ["a"]},
]
PLACES = {
    "the rubric": lambda value: value,
    "$schema": lambda value: {"$schema": value},
    "mode": lambda value: {"mode": value},
    "notes": lambda value: {"notes": value},
    "an unknown field": lambda value: {"author": value},
    "required_terms": lambda value: {"required_terms": value},
    "optional_terms": lambda value: {"optional_terms": value},
    "an entry": lambda value: {"required_terms": [value]},
    "a concept alone": lambda value: {"required_terms": [{"concept": value}]},
    "a concept with forms": lambda value: {"required_terms": [{"concept": value, "any_of": ["a"]}]},
    "any_of": lambda value: {"required_terms": [{"concept": "a", "any_of": value}]},
    "a form": lambda value: {"optional_terms": [{"any_of": ["a", value], "notes": "b"}]},
}


def loads(suite):
    try:
        load_scenario(suite / "scenario_1")
    except ScenarioError:
        return False
    return True


def test_the_schema_is_well_formed():
    Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("place", PLACES)
def test_the_schema_and_the_loader_agree(add_scenario, place):
    for value in VALUES:
        rubric = PLACES[place](value)
        suite = add_scenario(rubric=None, files={"groundtruth_eval.json": json.dumps(rubric)})
        errors = list(Draft7Validator(SCHEMA).iter_errors(rubric))
        assert loads(suite) == (not errors), rubric
        assert all(error.schema["errorMessage"] for error in errors)


def test_the_schema_refuses_no_character_that_is_a_word():
    pattern = re.compile(SCHEMA["definitions"]["form"]["pattern"])
    refused = [chr(code) for code in range(0x10000) if not pattern.search(chr(code))]
    assert [character for character in refused if Words(character).words] == []


@pytest.mark.parametrize("rubric", [{"required_term": ["pump"]}, {"required_terms": ["🔧"]}])
def test_the_loader_has_the_last_word(add_scenario, rubric):
    assert Draft7Validator(SCHEMA).is_valid(rubric)
    assert [finding.code for finding in audit(read_task_inputs(add_scenario(rubric=rubric)))] == ["invalid"]


def test_every_fault_is_listed_once_with_its_path(add_scenario):
    entries = [{"any_of": []}, "pump", {"any_of": ["a", "??", None]}, {}, {"concept": True}]
    suite = add_scenario(rubric={"required_terms": entries, "optional_terms": "pump"})
    paths = [re.search(r"json: ([^ :]+)", finding.message)[1] for finding in audit(read_task_inputs(suite))]
    assert paths == [
        "required_terms[0].any_of",
        "required_terms[2].any_of[1]",
        "required_terms[2].any_of[2]",
        "required_terms[3]",
        "required_terms[4].concept",
        "optional_terms",
    ]
