import csv
import html
import io
import json
import textwrap
import tracemalloc
import unicodedata

import pytest

from task_generator.audit import file_search as search
from task_generator.audit.file_search import search_file, squeeze

TEXT = 'The café\'s "Süd" pump 🔧 ran at 84 °C; see C:\\new\\log for the 冷却 figures'


def found_in(file, needles):
    [searched] = search_file(file, needles)
    return searched.needles


def as_csv_cell(text):
    csv.writer(out := io.StringIO()).writerow([1, text])
    return out.getvalue()


DISGUISES = {
    "as it is": lambda text: text,
    "upper case": str.upper,
    "wrapped with CRLF": lambda text: "\r\n    ".join(textwrap.wrap(text, 20)),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": lambda text: text.replace("'", "’").replace('"Süd"', "“Süd”"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "JSON": json.dumps,
    "JSON in JSON": lambda text: json.dumps(json.dumps(text.replace(" ", "\n").upper())),
    "Python": repr,
    "CSV": as_csv_cell,
    "XML": lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode(),
    "a comment": lambda text: "\n# ".join(textwrap.wrap(text, 20)),
    "Markdown": lambda text: text.replace("pump", "**pump**\n> "),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_text_is_found_in_any_disguise(tmp_path, disguise, encoding):
    (file := tmp_path / "data").write_bytes(f"Log: {DISGUISES[disguise](TEXT)} end".encode(encoding))
    assert found_in(file, [squeeze(TEXT), squeeze(TEXT.replace("84", "8.4"))]) == {squeeze(TEXT)}


def test_utf16_appended_to_a_utf8_file_is_found(tmp_path):
    (file := tmp_path / "data").write_bytes(b"a,b\n\xff\n" + "The seal has failed".encode("utf-16"))
    assert found_in(file, [squeeze("the seal has failed")])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "disguise", [json.dumps, DISGUISES["XML"], lambda text: text.replace(" ", '</t> <t space="keep">')]
)
def test_a_text_is_found_wherever_a_chunk_ends(tmp_path, monkeypatch, encoding, disguise):
    monkeypatch.setattr(search, "CHUNK", 32)
    needles = {squeeze(TEXT), b"[short]"}
    for padding in range(40):
        (file := tmp_path / "data").write_bytes(
            f"<t>{'x' * padding}{disguise(TEXT)} [short, ]".encode(encoding)
        )
        assert found_in(file, needles) == needles


def test_a_text_is_found_after_binary_data(tmp_path):
    (file := tmp_path / "data").write_bytes(bytes(5000) + TEXT.encode())
    assert found_in(file, [squeeze(TEXT)])


def test_an_empty_file_holds_nothing(tmp_path):
    (file := tmp_path / "data").touch()
    assert found_in(file, [b"pump"]) == set()


def test_memory_does_not_grow_with_the_file(tmp_path):
    (file := tmp_path / "data").write_bytes(
        b"2025-01-01,P-101,4.5\n" * 1_500_000 + TEXT.encode()[:4] + b"seal"
    )
    tracemalloc.start()
    found = found_in(file, [b"theseal"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == {b"theseal"}
    assert peak < file.stat().st_size / 3
