import builtins
import json
import subprocess
import sys

import pytest

from task_generator.audit import audit
from task_generator.audit.forms import loses_symbols
from tests.grader.samples import GOLD, RUBRIC, cases, write_files
from tests.task_generator.support import read_task_inputs

LONG = "Which pump do you mean, and over what time range?"
LONG_GOLD = json.dumps({"clarification": LONG})
TAGS = '["P-101", "P-102", "P-103", "P-210"]'


def terms(*concepts):
    return {"required_terms": [{"any_of": forms.split("|")} for forms in concepts]}


def codes(suite, **settings):
    return [finding.code for finding in audit(read_task_inputs(suite), **settings)]


CASES = {
    "sound": ({}, []),
    "sound and structured": ({"gold": TAGS, "rubric": None}, []),
    "a concept the gold lacks": ({"rubric": terms("pump", "valve")}, ["gold-misses-concept"]),
    "an optional concept the gold lacks": ({"rubric": {**RUBRIC, "optional_terms": ["valve"]}}, []),
    "a concept only in the gold's key": ({"rubric": terms("pump", "clarification")}, ["gold-misses-concept"]),
    "a gold with reasoning": ({"gold": "<think>a</think>b", "rubric": None}, ["gold-misses-concept"]),
    "another mode": ({"rubric": {**RUBRIC, "mode": "abstain"}}, ["mode-mismatch"]),
    "the same mode in capitals": ({"rubric": {**RUBRIC, "mode": " Clarification"}}, []),
    "a misspelt gold key": (
        {"gold": '{"abstian": "x"}', "rubric": {"mode": "abstain"}},
        ["misspelt-mode", "mode-mismatch"],
    ),
    "an unknown field": ({"rubric": RUBRIC | {"author": "x"}}, ["unknown-field"]),
    "an unknown field in a concept": (
        {"rubric": {"required_terms": [{"concept": "pump", "synonyms": ["fan"], "notes": ""}]}},
        ["unknown-field"],
    ),
    "fields for people": ({"rubric": RUBRIC | dict.fromkeys(["notes", "description", "$id", "_by"])}, []),
    "the question holds half": ({"question": "Are the pumps hot?"}, ["echo-passes"]),
    "the question holds a third": ({"question": "Pump hot?", "rubric": terms("pump", "time", "range")}, []),
    "the question holds one concept twice": (
        {"question": "Pump or fan?", "rubric": terms("pump|fan", "time", "range")},
        [],
    ),
    "a stock question": ({"rubric": terms("pump", "range|more information")}, ["generic-passes"]),
    "a stock refusal": ({"rubric": terms("pump", "range|data")}, ["generic-passes"]),
    "one form twice": ({"rubric": terms("pump|fan", "range|Fan")}, ["shared-form"]),
    "a form and its plural": ({"rubric": terms("pump|fans", "range|fan")}, ["shared-form"]),
    "a plural and its form": ({"rubric": terms("pump|fan", "range|fans")}, ["shared-form"]),
    "a form in a phrase": ({"rubric": terms("pump", "range|the main pump seal")}, ["shared-form"]),
    "one tag in two spellings": ({"rubric": terms("pump|P-7", "range|P7")}, ["shared-form"]),
    "phrases that only overlap": ({"rubric": terms("pump|fan belt", "range|fan blade")}, []),
    "a compound and its words": ({"rubric": terms("pump|timeframe", "range|time frame")}, []),
    "a form twice in one concept": ({"rubric": terms("pump|pumps|main pump", "range")}, []),
    "a symbol": ({"rubric": terms("pump|C++", "range")}, ["symbols-dropped"]),
    "an empty list": ({"rubric": terms()}, ["no-concepts"]),
    "no rubric": ({"rubric": None}, ["no-concepts"]),
    "no rubric, and an echo": ({"rubric": None, "question": "Pump time?"}, ["no-concepts", "echo-passes"]),
    "no question": ({"question": " "}, ["invalid"]),
    "another scorer": ({"files": {"scenario_meta.json": '{"scoring_method": "llm_judge"}'}}, ["unsupported"]),
    "the gold in the question": ({"gold": LONG_GOLD, "question": LONG}, ["answer-leak", "echo-passes"]),
    "the gold in a file": (
        {"gold": LONG_GOLD, "files": {"data/a/b.txt": LONG[:-1].upper()}},
        ["answer-leak"],
    ),
    "the gold as Excel saves it": (
        {
            "gold": f"84 °C, café’s {LONG}",
            "rubric": None,
            "files": {"data/a.csv": f"84 °C, café’s {LONG}".encode("cp1252")},
        },
        ["answer-leak"],
    ),
    "the gold in a withheld file": ({"gold": LONG_GOLD, "files": {"NOTES.md": LONG}}, []),
    "part of the gold in a file": ({"gold": LONG_GOLD, "files": {"data/log.txt": LONG[:35]}}, []),
    "a gold of 29 characters": ({"gold": "ab " * 9 + "cd", "rubric": None, "question": "ab " * 9 + "cd"}, []),
    "a gold of 30 characters": (
        {"gold": "ab " * 9 + "cde", "rubric": None, "question": "ab " * 9 + "cde"},
        ["answer-leak"],
    ),
    "a short value in a file": (
        {"gold": '{"clarification": "Pump, shift?"}', "files": {"data/log.txt": "7: Pump, shift?"}},
        [],
    ),
    "a short value with its key": (
        {
            "gold": '{"clarification": "Pump, shift?"}',
            "files": {"data/a.py": "{'clarification':'Pump, shift?'}"},
        },
        ["answer-leak"],
    ),
    "a list laid out anew": (
        {
            "gold": TAGS,
            "rubric": None,
            "files": {"data/a.json": json.dumps({"x": json.loads(TAGS)}, indent=2)},
        },
        ["answer-leak"],
    ),
    "a list's items in a column": (
        {"gold": TAGS, "rubric": None, "files": {"data/a.csv": "\n".join(["tag", *json.loads(TAGS)])}},
        [],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_findings(add_scenario, name):
    changes, expected = CASES[name]
    assert codes(add_scenario(**changes)) == expected


@pytest.mark.parametrize(
    ("changes", "settings", "expected"),
    [
        ({"question": "Is the pump hot?"}, {"threshold": 0.6}, []),
        ({"question": "Is the pump hot?"}, {"rule": "f1"}, []),
        ({"question": "Pump hot this shift?"}, {"rule": "f1"}, ["echo-passes"]),
        ({"question": "Pump time?"}, {"rule": "extracted"}, ["echo-passes"]),
        ({"gold": GOLD.replace("pump", "pumps")}, {"rule": "f1"}, ["gold-misses-concept"]),
        ({"gold": '{"abstain": "Blower shift"}'}, {"rule": "extracted"}, ["no-concepts"]),
        ({}, {"threshold": 0}, ["echo-passes", "generic-passes"]),
    ],
)
def test_findings_follow_the_rule_and_the_threshold(add_scenario, changes, settings, expected):
    assert codes(add_scenario(**changes), **settings) == expected


@pytest.mark.parametrize(
    "key",
    [
        "clarify",
        "Clarifying question",
        "needs_clarification",
        "abstention",
        "respond",
        "reponse",
        "responses",
    ],
)
def test_a_golds_one_key_is_close_to_a_mode(add_scenario, key):
    assert codes(add_scenario(json.dumps({key: "Which?"}), None)) == ["misspelt-mode"]


@pytest.mark.parametrize(
    "gold",
    [
        *[{key: "x"} for key in ("classification", "response_time", "responsible", "abstract", "answer")],
        {"responses": 3},
        {"clarify": "x", "pump": "y"},
    ],
)
def test_a_golds_key_is_a_word_of_its_own(add_scenario, gold):
    assert codes(add_scenario(json.dumps(gold), None)) == []


@pytest.mark.parametrize("form", ["C++", "C#", ".NET", ">5", "x<5", "50%", "$100", "±2", "°C", "5°", "≥ 3"])
def test_symbols_that_carry_meaning(form):
    assert loses_symbols(form)


@pytest.mark.parametrize(
    "form", ["P-101", "doesn’t", "kg/h", "R&D", "3.5", "−5", "80 °C", "CO₂", "(a)", "a.csv", "why?", "हिन्दी"]
)
def test_punctuation_that_only_separates(form):
    assert not loses_symbols(form)


@pytest.mark.parametrize("case", cases("invalid-scenarios.jsonl"))
def test_a_refused_scenario_is_one_error_that_names_the_cause(tmp_path, case):
    write_files(tmp_path / "scenario_1", case["files"])
    [finding] = audit(read_task_inputs(tmp_path))
    assert finding.severity == "error"
    assert case["message_names"] in finding.message


def test_a_shared_file_is_read_once_and_leaks_only_to_whose_gold_it_holds(add_scenario, monkeypatch):
    for number in range(3):
        gold = json.dumps({"clarification": f"{number}: {LONG}"})
        suite = add_scenario(gold, files={"manifest.json": '{"a": "shared/log.txt"}'}, scenario_id=number)
    write_files(suite, {"shared/log.txt": f"1: {LONG}".encode("utf-16")})
    sources = read_task_inputs(suite)
    opened, real_open = [], open
    with monkeypatch.context() as patch:
        patch.setattr(builtins, "open", lambda path, *a, **k: opened.append(path) or real_open(path, *a, **k))
        [leak] = audit(sources)
    assert (leak.scenario_id, leak.code) == ("1", "answer-leak")
    assert opened == [str(suite / "shared/log.txt")]


def test_a_file_that_cannot_be_read_is_not_taken_for_clean(add_scenario):
    suite = add_scenario(files={"data/log.txt": "x"})
    sources = read_task_inputs(suite)
    (suite / "scenario_1/data/log.txt").unlink()
    [finding] = audit(sources)
    assert finding.code == "invalid"
    assert "log.txt cannot be read" in finding.message


def test_a_sound_suite_does_not_load_jsonschema(add_scenario):
    script = (
        "import sys; from task_generator.audit.suite_check import Settings, Suite, check_suite;"
        "print(check_suite(Suite(sys.argv[1]), Settings()).findings, 'jsonschema' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, add_scenario()], text=True) == "[] False\n"
