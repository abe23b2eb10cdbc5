import csv
import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from harbor_tasks.sheets import Columns, read_sheet, write_sheet

COLUMNS = Columns(["scenario_id", "answer"], ["model"], {"scenario_id": ["id"], "model": ["model_name"]})
SUFFIXES = [".csv", ".tsv", ".xlsx", ".jsonl"]
FORMULAS = ["=1+1", "+1", "-1", "@a", " =1", "\u200b=1", "\ufeff\u2060 @a", "＝1", "\t1", "\r1"]


def read(path, content=None):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_sheet(path, COLUMNS))


def save_workbook(path, **sheets):
    """A cell is a value, or a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for line, row in enumerate(rows, 1):
            for at, cell in enumerate(row, 1):
                value, shape = cell if isinstance(cell, tuple) else (cell, None)
                written = sheet.cell(line, at, value)
                written.number_format = shape or written.number_format
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.csv", 'scenario_id,answer,model\n007,"é, b",m\n', 2),
        ("a.csv", 'Scenario ID, Answer, Model name\r007, "é, b", m\r', 2),
        ("A.CSV", "sep=;\r\nMarch;;\r\n;;\r\nID;ANSWER;Model\r\n\r\n007;é, b;m\r\n;;".encode("utf-16"), 6),
        ("a.csv", "scenario.id|answer|model\n007|é, b|m\n\ufeffscenario.id|answer|model\n", 2),
        ("a.tsv", "scenarioId\tanswer\tmodel\n007\té, b\tm\t\t\n".encode("utf-8-sig"), 2),
        ("a.jsonl", '\n{"Scenario ID": "007", "answer": "é, b", "Model": "m"}\r\n \n'.encode("utf-16"), 2),
    ],
    ids=range(6),
)
def test_a_table_reads_the_same_however_it_was_saved(name, content, line, tmp_path):
    (row,) = read(tmp_path / name, content)
    assert row.cells == {"scenario_id": "007", "answer": "é, b", "model": "m"}
    assert (row.origin, row.fault) == (f"{tmp_path / name}:{line}", None)


def test_an_alias_gives_way_to_the_columns_own_name(tmp_path):
    (row,) = read(tmp_path / "a.csv", "id,scenario_id,answer\n1,2,'tis\n")
    assert row.cells == {"id": "1", "scenario_id": "2", "answer": "'tis"}


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (7, "7"),
        (7.0, "7"),
        ((7, "000"), "007"),
        (0.1 + 0.2, "0.3"),
        ((1234.567, "#,##0.00"), "1234.567"),
        ((0.625, "0.0%"), "62.5%"),
        ((5, '0"%"'), "5"),
        (True, "true"),
        (datetime.date(2024, 3, 1), "2024-03-01"),
        (datetime.datetime(2024, 3, 1, 9, 30), "2024-03-01T09:30:00"),
        (datetime.time(9, 30), "09:30:00"),
        ("a_x000D_\nb", "a\r\nb"),
        ("First_x0020_Name", "First_x0020_Name"),
        (None, ""),
    ],
)
def test_a_workbooks_cell_reads_as_it_was_typed(cell, text, tmp_path):
    (row,) = read(
        save_workbook(tmp_path / "a.xlsx", one=[["Title"], [], [None, "ID", "Answer"], [None, 1, cell]])
    )
    assert (row.line, row.cells["answer"], row.fault) == (4, text, None)


def test_every_visible_worksheet_with_the_header_is_read(tmp_path):
    table = [["id", "answer", "sum"], [1, "x", "=1+1"]]
    path = save_workbook(tmp_path / "a.xlsx", notes=[["Read me"]], a=table, hidden=table, b=table)
    assert [(row.origin, row.fault) for row in read(path)] == [(f"{path}[a]:2", None), (f"{path}[b]:2", None)]


@pytest.mark.parametrize(("cell", "fault"), [("=A1", "B2 is a formula"), ("#NAME?", "B2 holds the error")])
def test_a_cell_with_no_value_is_a_fault(cell, fault, tmp_path):
    assert fault in read(save_workbook(tmp_path / "a.xlsx", one=[["id", "answer"], [1, cell]]))[0].fault


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("1.50", "1.50"),
        ("null", ""),
        ("true", "true"),
        ('{"a": 1, "a": 2}', '{"a": 1, "a": 2}'),
        ("NaN", "NaN"),
    ],
)
def test_a_json_value_reads_as_it_was_typed(value, text, tmp_path):
    assert read(tmp_path / "a.jsonl", f'{{"answer": {value}}}')[0].cells == {"answer": text}


@pytest.mark.parametrize(
    ("name", "bad", "fault"),
    [
        ("a.csv", b'1,"never closed', "does not end"),
        ("a.csv", b"1,2,3", "more cells"),
        ("a.csv", b"1,caf\xe9", "legacy encoding"),
        ("a.jsonl", b"{", "not valid JSON"),
        ("a.jsonl", b"[1]", "not a JSON object"),
        ("a.jsonl", b"[" * 100_000, "too deeply"),
        ("a.jsonl", b'{"answer": 1, "Answer": 2}', "Two fields"),
        ("a.jsonl", b'{"answer": "caf\xe9"}', "legacy encoding"),
    ],
    ids=range(8),
)
def test_a_faulty_row_stops_no_other(name, bad, fault, tmp_path):
    first, last = (b"id,answer", b"2,x") if name == "a.csv" else (b"", b'{"id": 2, "answer": "x"}')
    faulty, sound = read(tmp_path / name, b"\n".join([first, bad, last]))
    assert fault in faulty.fault
    assert (faulty.line, sound.line, sound.cells) == (2, 3, {"scenario_id": "2", "answer": "x"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "no header row"),
        ("a.csv", "Title\nid;reply\n", "Line 2 has id, reply: add answer"),
        ("a.csv", "id,answer,Answer\n", "two columns are answer"),
        ("a.xlsx", "PK", "not a workbook"),
        ("a.ods", "PK", "not a .csv"),
        ("absent.csv", None, "cannot be read"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(name, content, message, tmp_path):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path / name, content)


AWKWARD = [
    *FORMULAS,
    "'",
    "007",
    "#N/A",
    "_x0041_",
    "_x0041",
    "x005F_",
    "\r\n",
    "\x00",
    " ",
    '"',
    ",",
    "\uffff",
]


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=25, deadline=None)
@given(texts=st.lists(st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3)).map("".join)))
def test_a_round_trip_is_exact(suffix, texts, tmp_path_factory):
    path = tmp_path_factory.mktemp("sheet") / f"a{suffix}"
    write_sheet(path, ["scenario_id", "answer"], [["007", text] for text in [*AWKWARD, *texts]])
    assert [row.cells for row in read(path)] == [
        {"scenario_id": "007", "answer": text} for text in [*AWKWARD, *texts]
    ]


def test_no_spreadsheet_would_run_a_cell(tmp_path):
    for name in ("a.csv", "a.xlsx"):
        write_sheet(tmp_path / name, ["answer"], [[text] for text in FORMULAS])
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as file:
        assert [row["answer"] for row in csv.DictReader(file)] == [f"'{text}" for text in FORMULAS]
    assert {cell.data_type for (cell,) in openpyxl.load_workbook(tmp_path / "a.xlsx").active} == {"s"}


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.xlsx", "x" * 32_768), ("a.xlsx", "😀" * 16_384), ("a.xlsx", "\ud800"), ("a.csv", "\ud800")],
    ids=range(4),
)
def test_a_cell_that_the_format_cannot_hold_is_refused(name, text, tmp_path):
    with pytest.raises(InputError, match=r"the answer of scenario_id 7 .*\.jsonl"):
        write_sheet(tmp_path / name, ["scenario_id", "answer"], [["7", text]])
    assert list(tmp_path.iterdir()) == []
    write_sheet(tmp_path / "a.jsonl", ["scenario_id", "answer"], [["7", text]])
    assert read(tmp_path / "a.jsonl")[0].cells["answer"] == text
