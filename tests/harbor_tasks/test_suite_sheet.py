import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import harbor_tasks
from grader import load_scenario
from grader.answers.parsing import whole_value
from grader.answers.values import to_json
from harbor_tasks.sheets import write_sheet
from harbor_tasks.suite_sheet.concept_lines import read_concept_lines, write_concept_lines
from tests.grader.samples import write_files
from tests.harbor_tasks.support import cli, write_lines

EXAMPLES = Path(harbor_tasks.__file__).parent / "examples/suite"
QUESTION, GOLD, RUBRIC, META = (
    "question.txt",
    "groundtruth.txt",
    "groundtruth_eval.json",
    "scenario_meta.json",
)
ROW = {
    "id": "007",
    "question": "Is it hot?",
    "mode": "clarification",
    "gold": 'Which "pump"?',
    "concepts": "machine: pump | blower\nshift",
    "category": "Work orders",
}
FULL_RUBRIC = {
    "$schema": "../rubric.schema.json",
    "mode": "response",
    "required_terms": [
        {"concept": "a: b", "any_of": ["x | y", "06:00", "two\nlines", '"so"', "-5"], "weight": 2.5},
        {"concept": "noted", "any_of": ["pump"], "notes": "Why."},
        {"any_of": ["fan", "blower"]},
        "time: late",
    ],
    "optional_terms": ["84"],
    "forbidden_terms": [{"concept": "a guess", "any_of": ["motor"]}],
    "notes": "=See\nthe log.",
}
AWKWARD_SCENARIOS = {
    "007": {
        GOLD: {"response": "=pump\n'é'"},
        RUBRIC: FULL_RUBRIC,
        META: {"category": "Sécurité", "owner": 1},
    },
    "gate": {GOLD: {"abstain": "No."}, RUBRIC: {"required_terms": [], "notes": ["a", "b"]}},
    "mismatch": {GOLD: {"abstain": " No.\r\n"}, RUBRIC: {"mode": "response", "required_terms": ["no"]}},
    "mode-alone": {GOLD: {"response": {"count": 3}}, RUBRIC: {"mode": "response"}},
    "number": {GOLD: {"Response": 3.5}},
    "nested": {GOLD: {"response": '{"abstain": "x"}'}},
    "keys": {GOLD: {"t": "2024-03-01"}, RUBRIC: {"keys": {"t": {"mode": "timestamp", "tolerance_s": 120}}}},
    "fcc": {GOLD: [-1, 2], META: {"scoring_method": "fcc", "match": "numeric", "numeric_tolerance": 2}},
    "judge": {GOLD: "Prose.", META: {"scoring_method": "llm_judge"}},
}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_import(*rows, options=(), status=0):
    return cli(
        "import", write_lines(Path("sheet.jsonl"), *rows), "-s", "suite", *options, status=status
    ).output


def snapshot(root="suite"):
    return {
        str(path.relative_to(root)): path.read_bytes() for path in Path(root).rglob("*") if path.is_file()
    }


def parsed(name, scenario_id="007", root="suite"):
    return json.loads(Path(root, f"scenario_{scenario_id}", name).read_bytes())


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl"])
def test_a_row_becomes_a_scenario(suffix):
    header = ["ID", "Question", "Mode", "Ground truth", "Concepts", "Category"]
    write_sheet(f"a{suffix}", header, [list(ROW.values()), ["2", "How many?\r\nCount.", "", "027", "", ""]])
    assert "2 scenarios added" in cli("import", f"a{suffix}", "-s", "suite").stdout
    assert parsed(GOLD) == {"clarification": 'Which "pump"?'}
    assert parsed(META) == {"category": "Work orders"}
    assert parsed(RUBRIC) == {
        "mode": "clarification",
        "required_terms": [{"concept": "machine", "any_of": ["pump", "blower"]}, "shift"],
    }
    assert snapshot("suite/scenario_2") == {QUESTION: b"How many?\nCount.\n", GOLD: b"027\n"}
    cli("check", "-s", "suite")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl"])
def test_a_round_trip_loses_nothing(suffix):
    for name, files in AWKWARD_SCENARIOS.items():
        texts = {file: json.dumps(value) for file, value in files.items()}
        write_files(Path("old", f"scenario_{name}"), {QUESTION: "  - Why?\n\n", **texts})
    before = snapshot("old")
    cli("export", "-s", "old", "-o", f"a{suffix}")
    cli("import", f"a{suffix}", "-s", "suite")
    assert snapshot().keys() == before.keys()
    for name, files in AWKWARD_SCENARIOS.items():
        assert {file: parsed(file, name) for file in files} == files
        assert Path("suite", f"scenario_{name}", QUESTION).read_text() == "  - Why?\n\n"
    assert "0 changed, 9 unchanged" in cli("import", f"a{suffix}", "-s", "old").stdout
    assert snapshot("old") == before


def test_the_example_suite_is_scored_alike_after_a_round_trip():
    assert "no data files" in cli("export", "-s", EXAMPLES, "-o", "a.csv").stdout
    cli("import", "a.csv", "-s", "suite")
    for folder in EXAMPLES.glob("scenario_*"):
        old, new = load_scenario(folder), load_scenario(Path("suite", folder.name))
        assert (new.digest, new.question) == (old.digest, old.question)


@pytest.mark.parametrize(
    ("cell", "entries"),
    [
        ("machine:pump|blower|", [{"concept": "machine", "any_of": ["pump", "blower"]}]),
        ("pump | blower\n\n 06:00 ", [{"any_of": ["pump", "blower"]}, "06:00"]),
        ("start: 06:00 | at: six", [{"concept": "start", "any_of": ["06:00", "at: six"]}]),
        ("unit 1: 6:30", [{"concept": "unit 1", "any_of": ["6:30"]}]),
        ('"a: b": "x | y" | 6" pipe', [{"concept": "a: b", "any_of": ["x | y", '6" pipe']}]),
        ("a: b (weight 2)", [{"concept": "a", "any_of": ["b"], "weight": 2}]),
        ("a (Weight: 0.5): b", [{"concept": "a", "any_of": ["b"], "weight": 0.5}]),
        ('["a: b", {"concept": "c"}]', [{"concept": "a", "any_of": ["b"]}, {"concept": "c"}]),
        ("[]", []),
    ],
)
def test_concepts_are_read_as_people_type_them(cell, entries):
    assert json.loads(to_json(read_concept_lines(cell))) == entries


PIECES = st.sampled_from([*"a1 :|;\"\\\n\r[]{}'\u2028", "(weight 2)", "//", '{"'])
TEXTS = st.lists(PIECES, min_size=1, max_size=5).map("".join)
NAMED = st.fixed_dictionaries(
    {"concept": TEXTS, "any_of": st.lists(TEXTS, min_size=1, max_size=3)}, optional={"weight": st.just(2)}
)


@given(st.lists(TEXTS | NAMED, max_size=3))
def test_any_concepts_are_read_back_as_they_were_written(entries):
    cell = write_concept_lines(whole_value(json.dumps(entries)))
    assert json.loads(to_json(read_concept_lines(cell.strip()))) == entries


FAULTS = [
    ({"id": ""}, "no id"),
    ({"id": "../x"}, "makes no task name"),
    ({"id": "007"}, "sheet.jsonl:1 has this id too"),
    ({"question": " "}, "no question"),
    ({"gold": None}, "no gold"),
    ({"question": "a\0"}, "NUL"),
    ({"mode": "clarify"}, 'mode is "clarify"'),
    ({"mode": ""}, "count only under a mode"),
    ({"gold": {"abstain": "x"}}, "gold has the key abstain"),
    ({"mode": "", "concepts": "", "gold": "{'a': "}, "gold opens like an object"),
    ({"concepts": "machine:"}, "has no form"),
    ({"concepts": "a: pump; b: shift"}, "two concepts"),
    ({"concepts": "a: ???"}, "concepts[0].any_of[0]"),
    ({"concepts": "a (weight high)"}, "gives no number"),
    ({"category": "../x"}, "makes no task name"),
    ({"scoring_method": "fmae"}, "Choose from: static_json"),
    ({"settings": "match=numeric"}, "not a JSON object"),
    ({"rubric": {"required_terms": []}}, "already gives"),
]


def test_every_faulty_row_is_listed_before_anything_is_written():
    rows = [ROW | {"id": f"x{index}"} | cells for index, (cells, _) in enumerate(FAULTS)]
    lines = run_import(ROW, *rows, status=1).splitlines()
    assert f"{len(FAULTS)} faulty rows" in lines[0]
    for number, (line, (_, message)) in enumerate(zip(lines[1:], FAULTS, strict=True), 2):
        assert line.startswith(f"sheet.jsonl:{number}")
        assert message in line
    assert not Path("suite").exists()


def test_a_change_is_listed_with_each_lost_form_and_needs_overwrite():
    run_import(
        ROW | {"concepts": "machine: pump | blower | fan\nwhen: shift | night\nplace: hall (weight 2)"}
    )
    write_files(
        Path("suite/scenario_007"), {"data/a.csv": "1", "NOTES.md": "Mine.", GOLD: f"{parsed(GOLD)!r}"}
    )
    before = snapshot()
    rows = ROW | {"concepts": "machine: pump\ntime: shift | night | fan"}, ROW | {"id": "8"}
    listed = [
        "scenario_007: concepts",
        '  concepts: "machine" loses blower | fan',
        '  concepts: "place" loses hall | (weight 2)',
    ]
    assert run_import(*rows, status=1).splitlines()[:3] == listed
    assert snapshot() == before
    assert run_import(*rows, options=["--overwrite"]).splitlines()[:3] == listed
    after = snapshot()
    assert [name for name in before if before[name] != after[name]] == [f"scenario_007/{RUBRIC}"]


def test_a_column_that_the_sheet_lacks_is_kept_and_a_blank_cell_is_not():
    run_import(ROW | {"optional_terms": "84", "notes": "Why.", "settings": {"owner": "me"}})
    rubric = parsed(RUBRIC)
    assert "1 unchanged" in run_import(
        ROW | {"id": "scenario_007", "concepts": "machine:pump|blower\r\nshift"}
    )
    run_import({"id": "007", "concepts": "fan", "category": "x"}, options=["--overwrite"])
    assert (parsed(RUBRIC), parsed(META)) == (
        rubric | {"required_terms": ["fan"]},
        {"category": "x", "owner": "me"},
    )
    assert "category (removed), settings (removed)" in run_import(
        {"id": "007", "category": "", "settings": ""}, options=["--overwrite"]
    )
    assert not Path("suite/scenario_007", META).exists()


@pytest.mark.parametrize(("present", "typed"), [("007", "7"), ("7", "7.0"), ("a", "A")])
def test_an_id_that_a_spreadsheet_changed_makes_no_second_scenario(present, typed):
    run_import(ROW | {"id": present})
    assert f"has the id {present}" in run_import(ROW | {"id": typed}, status=1)


def test_scenario_chooses_rows():
    rows = ROW, ROW | {"id": "8", "mode": "wrong"}
    assert "no row with the id 9" in run_import(*rows, options=["--scenario", "9"], status=1)
    run_import(*rows, options=["--scenario", "007"])
    assert [path.name for path in Path("suite").iterdir()] == ["scenario_007"]


def test_an_unknown_column_is_named_and_a_misspelt_one_refused():
    assert "Did you mean notes?" in run_import(ROW | {"Note": "x"}, status=1)
    assert "not read: Author" in run_import(ROW | {"Author": "x"})


def test_export_names_every_file_that_it_cannot_read():
    write_files(Path("suite"), {f"scenario_1/{RUBRIC}": "{", f"scenario_2/{META}": "[]"})
    output = cli("export", "-s", "suite", "-o", "a.csv", status=1).output
    assert (RUBRIC in output, META in output, Path("a.csv").exists()) == (True, True, False)
