import codecs
import os
import stat

import pytest

from grader.errors import InputError
from harbor_tasks.suggest.editing.rubric_file import add_form
from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.ranking.suggestions import Suggestion

RUBRIC = '{"notes": "é", "required_terms": [{"concept": "c", "any_of": ["a"%s]}]}\r\n'


@pytest.fixture
def rubric(tmp_path):
    path = tmp_path / "groundtruth_eval.json"
    path.write_bytes((RUBRIC % "").encode())
    return path


def add(path, form="new", concept="c", position=0):
    add_form(path.parent, Suggestion("1", concept, position, form, Kind.PLURAL, ()))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('["c"]', '[{"concept": "c", "any_of": ["c", "new"]}]'),
        ('[{"concept": "c"}]', '[{"concept": "c", "any_of": ["c", "new"]}]'),
        ('[{"concept": "c", "notes": "]"}]', '[{"concept": "c", "any_of": ["c", "new"], "notes": "]"}]'),
        ('[{\n\t"concept": "c"\n}]', '[{\n\t"concept": "c",\n\t"any_of": ["c", "new"]\n}]'),
        ('[{"any_of":["c",1.50]}]', '[{"any_of":["c",1.50,"new"]}]'),
        ('[{"any_of": [ "c" ]}]', '[{"any_of": [ "c", "new" ]}]'),
        ('[{"any_of": [\n  "c"\n ]}]', '[{"any_of": [\n  "c",\n  "new"\n ]}]'),
        ('[{"any_of": [\r\n  "c",\r\n ]},]', '[{"any_of": [\r\n  "c",\r\n  "new",\r\n ]},]'),
        ("[{'any_of': ('c',)}]", "[{'any_of': ('c', \"new\",)}]"),
        ('[{"any\\u005fof": ["\\u0063"]}]', '[{"any\\u005fof": ["\\u0063", "new"]}]'),
    ],
)
def test_only_the_form_is_added(rubric, before, after):
    around = (
        '\n{"old": {"required_terms": ["c"]}, "optional_terms": ["c"],\n  "required_terms" : %s, "x": 1e3}'
    )
    rubric.write_bytes((around % before).encode())
    add(rubric)
    assert rubric.read_bytes() == (around % after).encode()


def test_a_code_fence_is_kept(rubric):
    rubric.write_bytes(f"```json\n{RUBRIC % ''}```".encode())
    add(rubric)
    assert rubric.read_bytes().decode() == "```json\n" + RUBRIC % ', "new"' + "```"


def test_a_bare_number_keeps_its_spelling(rubric):
    rubric.write_text('{"required_terms": [3.50]}')
    add(rubric, "3.5", "3.50")
    assert rubric.read_text() == '{"required_terms": [{"concept": "3.50", "any_of": [3.50, "3.5"]}]}'


def test_the_position_picks_among_concepts_with_one_name(rubric):
    rubric.write_text('{"required_terms": ["c", {"concept": "c", "any_of": ["b"]}]}')
    add(rubric, position=1)
    assert rubric.read_text() == '{"required_terms": ["c", {"concept": "c", "any_of": ["b", "new"]}]}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_the_encoding_is_kept(rubric, encoding, mark):
    rubric.write_bytes(codecs.encode(mark + RUBRIC % "", encoding))
    add(rubric, "naïve")
    assert rubric.read_bytes() == codecs.encode(mark + RUBRIC % ', "naïve"', encoding)


def test_permissions_and_links_are_kept_and_nothing_is_left_behind(rubric, tmp_path):
    real = rubric.rename(tmp_path / "shared.json")
    real.chmod(0o640)
    rubric.symlink_to(real)
    add(rubric)
    add(rubric)
    assert real.read_bytes() == (RUBRIC % ', "new"').encode()
    assert rubric.is_symlink()
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    assert sorted(tmp_path.iterdir()) == [rubric, real]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"required_terms": ["other"]}', "is no longer 'c'"),
        ('{"required_terms": []}', "is no longer 'c'"),
        ('{"required_terms": ["c"}', "does not parse"),
        ('{"required_terms": [{"any_of": (["c"])}]}', "by hand|must be text"),
        ('{"required_terms": ["c"]}'.ljust(1 << 20), "limit of 1 MiB"),
    ],
    ids=["renamed", "removed", "broken", "bracketed", "full"],
)
def test_a_rubric_that_cannot_take_the_form_is_left_alone(rubric, text, message):
    rubric.write_text(text)
    with pytest.raises(InputError, match=message):
        add(rubric)
    assert (rubric.read_text(), list(rubric.parent.iterdir())) == (text, [rubric])


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, OSError])
@pytest.mark.parametrize("step", [(os, "fsync"), (os, "replace")])
def test_an_interrupted_write_changes_nothing(rubric, monkeypatch, step, interruption):
    def interrupt(*_):
        raise interruption

    monkeypatch.setattr(*step, interrupt)
    with pytest.raises(interruption):
        add(rubric)
    assert (rubric.read_bytes(), list(rubric.parent.iterdir())) == ((RUBRIC % "").encode(), [rubric])
