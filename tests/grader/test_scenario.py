import json
import re

import pytest

from grader import ScenarioError, grade, load_scenario
from grader.errors import UnsupportedScenarioError
from tests.grader.samples import GOLD, HALF, RUBRIC, write_files

RUBRIC_TEXT = json.dumps(RUBRIC, indent=2)


def load(folder, **files):
    names = {"gold": "groundtruth.txt", "rubric": "groundtruth_eval.json", "meta": "scenario_meta.json"}
    files = {names[role]: content for role, content in {"gold": GOLD, **files}.items()}
    return load_scenario(write_files(folder / "scenario_1", files))


@pytest.mark.parametrize(
    "files",
    [
        {"gold": GOLD.encode("utf-8-sig"), "rubric": RUBRIC_TEXT.encode("utf-8-sig")},
        {"gold": GOLD.encode("utf-16"), "rubric": RUBRIC_TEXT.encode("utf-16-be")},
        {"gold": f"```json\r\n{GOLD}\r\n```\r\n", "rubric": RUBRIC_TEXT.replace("\n", "\r\n")},
        {"gold": GOLD.replace('"', "'"), "rubric": json.dumps(RUBRIC).replace("]}]", "],},]")},
        {"rubric": json.dumps({**RUBRIC, "notes": "x", "$schema": "y", "author": "z", "code": 1})},
        {"rubric": f"```json\n{RUBRIC_TEXT}\n```"},
        {"rubric": RUBRIC_TEXT, "meta": '{"scoring_method": "static_json", "type": "car"}'},
    ],
)
def test_files_as_people_save_them_grade_alike(files, tmp_path):
    clean = load(tmp_path / "clean", rubric=RUBRIC_TEXT)
    assert grade(load(tmp_path, **files), HALF).to_dict() == grade(clean, HALF).to_dict()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"gold": '{"response": "café"}'.encode("cp1252")}, "Save the file as UTF-8"),
        ({"gold": "{“response”: “x”}"}, "straight quotes"),
        ({"gold": '""'}, "is empty"),
        ({"gold": "```\n```"}, "is empty"),
        ({"gold": f"```json\n{GOLD}"}, "code fence"),
        ({"gold": '["a" "b"]'}, "line 1, column 6"),
        ({"gold": "(1, 2"}, "opens like"),
        ({"gold": '{"a": 1, "a": 2}'}, "same key twice"),
        ({"gold": "[" * 101 + "]" * 101}, "levels deep"),
        ({"gold": "x" * (2**20 + 1)}, "limit of 1 MiB"),
        ({"rubric": ""}, "is empty"),
        ({"rubric": "// mine\n{}"}, "no comments"),
        ({"rubric": "[]"}, "one object"),
        ({"rubric": '{"required_terms": ["a" "b"]}'}, "does not parse"),
        ({"rubric": '{"required_terms": null}'}, "required_terms is null"),
        ({"rubric": '{"required_terms": [], "required_terms": []}'}, "twice"),
        ({"rubric": '{"required_terms": [true]}'}, "required_terms[0] is true"),
        ({"rubric": '{"required_terms": [["a"]]}'}, "required_terms[0]"),
        ({"rubric": '{"required_terms": [{}]}'}, "neither"),
        ({"rubric": '{"optional_terms": [{"any_of": ["a", ""]}]}'}, "optional_terms[0].any_of[1]"),
        ({"rubric": '{"Required Terms": ["a"]}'}, "Did you mean required_terms"),
        ({"rubric": '{"required_concepts": ["a"]}'}, "Did you mean required_terms"),
        ({"rubric": '{"terms": ["a"]}'}, "Did you mean required_terms"),
        ({"rubric": '{"required_terms": [], "optinal_terms": []}'}, "Did you mean optional_terms"),
        ({"rubric": '{"required_terms": [{"concept": "a", "any": ["b"]}]}'}, "Did you mean any_of"),
        ({"meta": '{"scoring_metod": "fmea"}'}, "Did you mean scoring_method"),
    ],
)
def test_what_cannot_be_scored_is_refused(files, message, tmp_path):
    with pytest.raises(ScenarioError, match=re.escape(message)) as error:
        load(tmp_path, **files)
    assert str(tmp_path) in str(error.value)
    assert not isinstance(error.value, UnsupportedScenarioError)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"scenario_meta.json": '{"scoring_method": "llm_judge"}'}, "llm_judge"),
        ({"scenario_meta.json": '{"scoring_method": "fmea", "tag": "asset_locations"}'}, "locations"),
        ({"turns/02/question.txt": "?"}, "turns"),
    ],
)
def test_other_scorers_are_named_even_with_no_gold(files, message, tmp_path):
    with pytest.raises(UnsupportedScenarioError, match=message):
        load_scenario(write_files(tmp_path / "scenario_1", files))


def test_a_dangling_link_is_not_an_absent_rubric(tmp_path):
    folder = write_files(tmp_path / "scenario_1", {"groundtruth.txt": GOLD})
    (folder / "groundtruth_eval.json").symlink_to("gone")
    with pytest.raises(ScenarioError, match="not a regular file"):
        load_scenario(folder)


def test_the_digest_follows_the_ground_truth(tmp_path):
    edits = [{}, {"gold": '{"abstain": "x"}'}, {"rubric": '{"required_terms": []}'}, {"rubric": RUBRIC_TEXT}]
    assert len({load(tmp_path / str(index), **files).digest for index, files in enumerate(edits)}) == 4
