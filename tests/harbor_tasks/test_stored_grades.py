"""Grades as JSON: what we write reads back the same, and so does what the first release wrote."""

import json
from pathlib import Path

import pytest

from grader.grades import Check, Flag, Grade, LeftOut
from grader.signature import Signature
from harbor_tasks.schemas import generated_schemas
from harbor_tasks.sources.grade_json import read_grade
from tests.harbor_tasks.support import rows_of, summary_of, valid

RELEASED = Path(__file__).parents[1] / "released/0.1.0-rows"
EVERYTHING = Grade(
    *("7", "toy", 0.5, False, "its_own_reason", 0.25, Signature("toy", 0.8), "0abc"),
    checks=(
        Check("pump", True, "required", None, "pumps", (0, 5), 2.5),
        Check("fan", False, "optional"),
        Check("guess", False, "forbidden", None, "maybe", (6, 11)),
        Check("excuse", True, "forbidden"),
        Check("a[0]", False, "value", 3, [4], note="off by 1"),
    ),
    flags=(Flag("echo", "pumps"),),
    text="pumps maybe",
    left_out=LeftOut(1, 2),
)


def test_a_grade_of_any_method_reads_back_the_same():
    document = valid(json.loads(json.dumps(EVERYTHING.to_dict())), "grade")
    grade, stored = read_grade(document)
    assert grade == EVERYTHING
    assert document.keys() <= set(stored.__struct_fields__)


@pytest.mark.parametrize("whole_number", [float, str])
def test_a_grade_opens_however_its_numbers_were_saved(whole_number):
    document = EVERYTHING.to_dict() | {"format": whole_number(1), "score": "0.5"}
    document["concepts"][0]["span"] = [whole_number(0), whole_number(5)]
    assert read_grade(document)[0] == EVERYTHING


@pytest.mark.parametrize("field", ["left_out", "flags", "car_score", "fields", "mode_spec_matches_gold"])
def test_a_grade_that_lacks_a_field_opens_with_its_concepts(field):
    document = EVERYTHING.to_dict() | {"from_a_later_release": 1}
    del document[field]
    assert read_grade(document)[0].checks[:4] == EVERYTHING.checks[:4]


def test_the_first_releases_rows_open_whole(tmp_path):
    stored = [json.loads(line) for line in (RELEASED / "rows.jsonl").read_bytes().splitlines()]
    for old, new in zip(stored, rows_of(tmp_path, "inspect", RELEASED / "rows.jsonl"), strict=True):
        del valid(old, "row")["origin"]
        if old["score"] is not None:
            assert {name: new[name] for name in old} == old


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_the_first_releases_rows_give_its_totals(name):
    stored = valid(json.loads((RELEASED / "summary.json").read_bytes()), "summary")
    summary = summary_of("inspect", RELEASED / name)
    assert summary["signatures"] == stored["signatures"]
    for figure in ("answers", "unscored", "pass_rate", "mean_score", "mean_guarded"):
        assert summary["pooled"][figure] == pytest.approx(stored["pooled"][figure])


@pytest.mark.parametrize(
    ("path", "text"), list(generated_schemas()), ids=[path.name for path, _ in generated_schemas()]
)
def test_the_schemas_are_those_of_the_types(path, text):
    assert json.loads(path.read_text("utf-8")) == json.loads(text), "Run python -m harbor_tasks.schemas"
