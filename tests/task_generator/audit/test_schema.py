import itertools
import json
import re

import pytest
from jsonschema import Draft7Validator

from grader import ScenarioError, load_scenario
from grader.methods.table import METHODS
from grader.scenario import method_named
from grader.text.words import Words
from task_generator.audit import audit
from task_generator.audit.schema import META_SCHEMA, RUBRIC_SCHEMA
from tests.task_generator.support import read_task_inputs

SCHEMA = json.loads(RUBRIC_SCHEMA.read_bytes())
META = json.loads(META_SCHEMA.read_bytes())
VALUES = [
    "pump",
    "泵",
    "",
    " ",
    "??",
    "—",
    5,
    -0.5,
    0,
    0.5,
    1,
    1e101,
    "0.5",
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
    "forbidden_terms": lambda value: {"forbidden_terms": value},
    "a weight": lambda value: {"required_terms": [{"concept": "a", "weight": value}]},
    "an unknown field": lambda value: {"author": value},
    "required_terms": lambda value: {"required_terms": value},
    "optional_terms": lambda value: {"optional_terms": value},
    "an entry": lambda value: {"required_terms": [value]},
    "a concept alone": lambda value: {"required_terms": [{"concept": value}]},
    "a concept with forms": lambda value: {"required_terms": [{"concept": value, "any_of": ["a"]}]},
    "any_of": lambda value: {"required_terms": [{"concept": "a", "any_of": value}]},
    "a form": lambda value: {"optional_terms": [{"any_of": ["a", value], "notes": "b"}]},
}


def fits(schema, value):
    errors = list(Draft7Validator(schema).iter_errors(value))
    assert all(error.schema["errorMessage"] for error in errors)
    return not errors


def loads(suite):
    try:
        load_scenario(suite / "scenario_1")
    except ScenarioError:
        return False
    return True


@pytest.mark.parametrize("schema", [SCHEMA, META])
def test_a_schema_is_well_formed(schema):
    Draft7Validator.check_schema(schema)


@pytest.mark.parametrize("place", PLACES)
def test_the_schema_and_the_loader_agree(add_scenario, place):
    for value in VALUES:
        rubric = PLACES[place](value)
        suite = add_scenario(rubric=None, files={"groundtruth_eval.json": json.dumps(rubric)})
        assert loads(suite) == fits(SCHEMA, rubric), rubric


@pytest.mark.parametrize("mode", ["timestamp", " Measure", "set_contained", "SET_MATCH", "other"])
def test_the_schema_and_the_loader_agree_on_keys(add_scenario, mode):
    items = [{"pump": number, "": number} for number in range(5)] if "set" in mode.lower() else 7
    rules = [{"mode": mode, name: value} for name in ("tolerance_s", "n", "match_on") for value in VALUES]
    for keys in [*VALUES, *[{"k": rule} for rule in VALUES + rules]]:
        suite = add_scenario(json.dumps({"k": items}), {"keys": keys})
        assert loads(suite) == fits(SCHEMA, {"keys": keys}), keys


@pytest.mark.parametrize("method", [None, "Static_JSON ", "fmea", "FCC"])
@pytest.mark.parametrize("match", [..., None, "numeric", " Set_F1", "exact", 1])
def test_the_meta_schema_and_the_loader_agree(add_scenario, method, match):
    gold = '{"hours": 1}' if method == "fmea" else "[1]"
    names = ("numeric_tolerance", "relative_tolerance", "f1_pass_threshold", "category")
    for name, value in itertools.product(names, [..., None, 0, 0.5, 2, -1, 1e101, "0.5", True, []]):
        fields = {"scoring_method": method, "match": match, name: value}
        meta = {field: given for field, given in fields.items() if given is not ...}
        [read] = read_task_inputs(add_scenario(gold, None, files={"scenario_meta.json": json.dumps(meta)}))
        assert (read.error is None) == fits(META, meta), meta


def test_the_schemas_know_every_setting_that_a_method_reads():
    read = {name for names in METHODS.values() for method in names for name in method_named(method).reads}
    assert read <= SCHEMA["properties"].keys() | META["properties"].keys()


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


def test_every_fault_in_a_methods_settings_is_listed_once(add_scenario):
    keys = {
        "a": {"mode": "timestamp", "tolerance_s": "2"},
        "b c": {"mode": "set_match", "match_on": "x"},
        "d": 1,
    }
    meta = {"scenario_meta.json": '{"relative_tolerance": -1, "category": []}'}
    add_scenario('{"a": 1, "b c": [], "d": 1}', {"keys": keys}, files=meta)
    suite = add_scenario('{"a": 1, "b c": [], "d": 1}', {"keys": keys}, scenario_id=2)
    faults = [
        (each.scenario_id, re.search("json: (.+?) is ", each.message)[1])
        for each in audit(read_task_inputs(suite))
    ]
    assert sorted(faults) == [
        *[("1", name) for name in ("category", "keys.a.tolerance_s", "keys.b c.match_on", "keys.d")],
        *[("1", name) for name in ("match", "relative_tolerance")],
        *[("2", name) for name in ("keys.a: tolerance_s", "keys.b c.match_on", "keys.d")],
    ]
