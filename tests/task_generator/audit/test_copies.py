import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest
import yaml
from openpyxl import Workbook

from task_generator.audit import archives, audit
from tests.grader.samples import GOLD, RUBRIC
from tests.task_generator.support import read_task_inputs

LONG = "Pump P-7 & its <spare> both ran dry at 84 °C"
OBJECT = '{"pump": "P-7", "hours": [2.5, 3], "cause": null}'


def zipped(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return out.getvalue()


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.fixture
def errors(add_scenario):
    def of(content, gold=GOLD, rubric=None):
        suite = add_scenario(gold, rubric, files={"data/file.dat": content})
        return [each for each in audit(read_task_inputs(suite)) if each.severity == "error"]

    return of


@pytest.mark.parametrize(
    ("gold", "content"),
    [
        ("27", "27"),
        ("27", " 27.0\r\n".encode("utf-16")),
        ("27", "```\n27\n```"),
        ("27", "The answer is **27**."),
        ("27", '{"answer": "27"}'),
        ("27", "print(27)"),
        ("-2.5", "-2.50"),
        ("1200", "1,200"),
        ("B", "(b)"),
        ("[]", "[ ]"),
        ("Café", "café".encode("cp1252")),
        ("冷却", json.dumps("冷却")),
        ("[1,200]", "- 1\n- 200\n"),
        ('{"abstain": "No"}', "no\n"),
        ('{"abstain": "No"}', "import sys\nsys.stdout.write(str({'abstain': 'no'}))"),
        ('{"b": 1, "a": true}', "{'a': True, 'b': 1.0}"),
        ('{"b": 1, "c": 2, "a": 3}', '{"c": 2, "a": 3, "b": 1}'),
        (OBJECT, yaml.dump(json.loads(OBJECT))),
        (OBJECT, "import os\nX = {\n 'cause': None,\n 'hours': [2.5, 3],\n 'pump': 'P-7',\n}"),
        ('{"a": 1, "b": 2.5}', "---\nb: 2.50\na: 1\n"),
        ('{"a": 1, "b": 2}', "a,b\n1,2\n"),
        ('{"a": 1, "b": 2}', workbook(["a", "b"], [1, 2])),
        ('["P-1", "P-2"]', "1. P-1\n2. P-2\n"),
        ("27", "Count the rows. " * 20 + "\n**Final answer:**\n27\n\nCheck it twice."),
        ("27", "import csv\nANSWER = 27\nprint(ANSWER)"),
        ("[1, 2]", json.dumps({"id": 7, "expected_answer": [1, 2], "by": "x"}, indent=2)),
        (LONG, f"import os\nx = {LONG!a}"),
        (LONG, yaml.dump({"id": 1, "remark": LONG}, width=20)),
        (LONG + " \U0001f525 today", yaml.dump({"id": 1, "remark": LONG + " \U0001f525 today"})),
        (LONG, "Log: " + LONG.replace("-", "\u2011")),
        ("27", workbook([27])),
        ("pump", workbook(["Answer", "Pump"])),
        (LONG, workbook(["id", "remark"], [1, LONG])),
        (LONG, "<w><t>Pump P-7 &amp; its &lt;spare&gt; both</t><t> ran dry at 84 &#176;C</t><t>So.</t></w>"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_copy_of_the_gold_is_a_leak_at_any_length_and_in_any_formatting(errors, gold, content):
    [leak] = errors(content, gold)
    assert leak.code == "answer-leak" and "copy of groundtruth.txt" in leak.message


@pytest.mark.parametrize(
    ("gold", "content"),
    [
        ("27", "count\n27\n"),
        ("27", "26\n27\n"),
        ("27", '{"count": 27}'),
        ("27", "-27"),
        ("27", "2.7"),
        ("27", "270"),
        ("2.5", "2.05"),
        ("<5", ">5"),
        ("0", ""),
        ("[1, 2, 3]", "[3, 1, 2]"),
        ("[1, 2]", '{"pairs": [[1, 2], [3, 4]]}'),
        ('{"a": 1, "b": 2}', '{"a": 2, "b": 1}'),
        ('{"a": 1}', '[{"a": 1}, {"a": 2}]'),
        ('{"response": "P-7"}', "pump,state\nP-7,hot\n"),
        ('{"a": 1, "b": 2}', "b: 1\na: 2\n"),
        ('{"a": 1, "b": 2}', "a,b\n1,2\n3,4\n"),
        ("yes", "- id: 1\n  answer: yes\n- id: 2\n  answer: no\n"),
        ("27", "The answer is 27 or 28, so count."),
        ("27", "id,answer\n1,27\n"),
        ("27", zipped({"a.csv": "count\n27\n"})),
        ("pump", workbook(["pump"], [1], [2])),
        ("0", workbook(["pump"])),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_short_gold_among_the_data_is_no_leak(errors, gold, content):
    assert errors(content, gold) == []


def test_an_example_of_the_format_in_a_shared_file_is_no_leak(add_scenario):
    suite = add_scenario("B", None, files={"manifest.json": '{"guide": "guide.md"}'})
    (suite / "guide.md").write_text("Choose a letter, and end like this:\nAnswer: B\n")
    [given] = read_task_inputs(suite)
    assert given.files and audit([given]) == []


@pytest.mark.parametrize("rubric", [RUBRIC, {"required_terms": ["pump"]}, {"mode": "clarification"}])
@pytest.mark.parametrize(
    "form", [json.dumps, repr, yaml.dump, lambda rubric: json.dumps(rubric, indent=8, sort_keys=True)]
)
def test_a_copy_of_the_rubric_is_a_leak(errors, rubric, form):
    [leak] = errors(form(rubric), rubric=rubric)
    assert "copy of groundtruth_eval.json" in leak.message


def test_a_rubrics_concepts_are_a_leak_inside_a_file_and_its_words_are_not(errors):
    assert errors(json.dumps({"id": 1, "marks": RUBRIC}, sort_keys=True), rubric=RUBRIC | {"notes": "x"})
    assert errors(yaml.dump({"id": 1, "marks": RUBRIC}), rubric=RUBRIC | {"notes": "x"})
    assert errors(json.dumps({"required_terms": RUBRIC["required_terms"][:1]}), rubric=RUBRIC)
    assert not errors('{"tags": ["a"], "id": 1}', rubric=RUBRIC | {"tags": ["a"]})
    assert not errors('["pump", "blower"]', rubric={"required_terms": ["pump", "blower"]})


PACKINGS = {
    "zip": lambda content: zipped({"a.csv": b"x", "in/b": content}),
    "tar": lambda content: tarred({"a.csv": b"x", "in/b": content}),
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
}


@pytest.mark.parametrize("outer", PACKINGS)
@pytest.mark.parametrize("inner", PACKINGS)
def test_a_copy_is_found_in_any_nesting(errors, outer, inner):
    def packed(text):
        return PACKINGS[outer](PACKINGS[inner](text.encode()))

    assert [each.code for each in errors(packed("27\n"), "27")] == ["answer-leak"]
    assert [each.code for each in errors(packed("log " * 5000 + LONG), LONG)] == ["answer-leak"]
    assert errors(packed("count\n27\n"), "27") == []


def test_a_file_of_answers_cannot_be_left_out_of_an_archive_so_it_is_a_leak(errors):
    [leak] = errors(zipped({"old.tar": tarred({"scenario_9/groundtruth.txt": b"An earlier gold"})}))
    assert 'in "old.tar/scenario_9/groundtruth.txt"' in leak.message


def nested(depth):
    return gzip.compress(nested(depth - 1)) if depth else b"x"


def locked():
    archive = bytearray(zipped({"a": "x"}))
    archive[archive.index(b"PK\x01\x02") + 8] |= 1
    return bytes(archive)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        *[(pack(bytes(40_000)), "more than the limit") for pack in PACKINGS.values()],
        (zipped({name: gzip.compress(bytes(9000)) for name in "abcd"}), "more than the limit"),
        (zipped(dict.fromkeys("abcdef", "")), "limit of 5 files"),
        (nested(9), "more than 8 deep"),
        (locked(), "needs a password"),
        *[(pack(bytes(range(256)) * 9)[:-9], "damaged") for pack in (PACKINGS["zip"], bz2.compress)],
        (gzip.compress(b"x" * 99)[:-4] + bytes(4), "damaged"),
        (PACKINGS["tar"](b"x" * 9000)[:5000], "damaged"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_an_archive_that_cannot_be_searched_is_refused(errors, monkeypatch, content, says):
    monkeypatch.setattr(archives, "MOST_BYTES", 30_000)
    monkeypatch.setattr(archives, "MOST_FILES", 5)
    [refusal] = errors(content)
    assert refusal.code == "invalid" and "file.dat" in refusal.message and says in refusal.message
