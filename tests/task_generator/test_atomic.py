import os

import pytest

from grader.errors import InputError
from task_generator.atomic import replacing


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("old")
    return path


def test_a_link_an_owner_and_a_mode_are_kept(old, tmp_path):
    owner = (1234, 5678) if os.getuid() == 0 else (os.getuid(), os.getgid())
    os.chown(old, *owner)
    old.chmod(0o640)
    (link := tmp_path / "link").symlink_to(old)
    with replacing(link) as file:
        file.write(b"new")
        assert old.read_text() == "old"
    status = old.stat()
    assert (old.read_text(), status.st_uid, status.st_gid, status.st_mode & 0o777) == ("new", *owner, 0o640)
    assert sorted(os.listdir(tmp_path)) == ["link", "rows.csv"]


def test_a_draft_that_fails_its_check_changes_nothing(old):
    def refuse(draft):
        raise InputError(draft.read_text())

    with pytest.raises(InputError, match="new"), replacing(old, refuse) as file:
        file.write(b"new")
    assert old.read_text() == "old" and os.listdir(old.parent) == [old.name]


def test_a_place_that_cannot_be_written_is_named(old):
    with pytest.raises(InputError, match=r"rows\.csv/x cannot be written"), replacing(old / "x"):
        pass
