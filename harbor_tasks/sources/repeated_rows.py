"""Know a row that `-o` wrote for a repeat, where its source or another row of the same answer is read too.

A row names its origin. Since a file may since have been replaced, a row from a file must also agree with
what is there now. Likeness alone never makes a repeat.
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from hashlib import blake2b
from pathlib import Path

import msgspec

from harbor_tasks.sheets.json_lines import parse_json
from harbor_tasks.sources.jobs.attempts import Lineage, Trial
from harbor_tasks.sources.records.record import stated_origin
from harbor_tasks.sources.saved import SavedAnswer

_WORKSHEET = re.compile(r"\[[^\[]*\]$")


class _Row(msgspec.Struct):
    origin: object = None
    run: object = None
    scenario_id: object = None
    answer: object = None


_decode_row = msgspec.json.Decoder(_Row).decode


class _DigestSet:
    """A set that takes about 10 bytes for each member, where Python's would take 100."""

    def __init__(self) -> None:
        self._buckets: dict[int, bytearray] = defaultdict(bytearray)

    def __contains__(self, member: str) -> bool:
        bucket, digest = self._place_of(member)
        return digest in bucket

    def add(self, member: str) -> bool:
        """Whether it is new."""
        bucket, digest = self._place_of(member)
        if is_new := digest not in bucket:
            bucket += digest
        return is_new

    def _place_of(self, member: str) -> tuple[bytearray, bytes]:
        digest = blake2b(member.encode("utf-8", "replace"), digest_size=10).digest()
        return self._buckets[digest[0] * 64 + digest[1] % 64], digest[2:]


class RepeatedRows:
    """Serves one pass over the sources, and counts the repeats that it finds.

    Args:
        trials: The folders of all the trials among the sources.
        files: For each other source, by its path, a function that reads it.
    """

    def __init__(self, trials: list[str], files: Mapping[str, Callable[[], Iterable[SavedAnswer]]]) -> None:
        self.count = 0
        self._trials, self._files = trials, files
        self._is_alone = not trials and len(files) < 2
        self._seen = _DigestSet()
        self._has_unnamed = False
        self._found: dict[tuple[str, str], str | None] = {}
        self._lineage: Lineage | None = None

    @cached_property
    def _unread(self) -> dict[str, Callable[[], Iterable[SavedAnswer]]]:
        return {os.path.realpath(path): read for path, read in self._files.items()}

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {os.path.basename(path): os.path.realpath(path) for path in self._files}

    def holds_line(self, table: str, line: str) -> bool:
        try:
            return self._holds(table, _decode_row(line))
        except (ValueError, RecursionError):
            try:
                return self._holds(table, msgspec.convert(parse_json(line), _Row))
            except ValueError:
                return False

    def holds_cells(self, table: str, cells: dict[str, str]) -> bool:
        return self._holds(table, _Row(*map(cells.get, _Row.__struct_fields__)))

    def key_of(self, saved: SavedAnswer, group: str) -> str:
        """What an answer that was read from `group` shares with its repeats."""
        path, place = _split(saved.origin)
        if not _is_of_a_file(path, place):
            return os.path.basename(path)
        table = "" if saved.origin.startswith(group) else group
        key = _key(self._real_path(table, path), place, saved.scenario_id, saved.text)
        return key + _model(saved.run.name)

    def _holds(self, table: str, row: _Row) -> bool:
        origin = stated_origin(row.origin, row.run)
        if origin is None:
            return False
        path, place = _split(origin)
        if _is_of_a_file(path, place):
            key = _key(self._file_at(table, path), place, row.scenario_id, row.answer)
            is_repeat = (self._has_unnamed and key in self._seen) or not self._seen.add(key + _model(row.run))
        else:
            is_repeat = not self._seen.add(self._attempt_at(table, path))
        self.count += is_repeat
        return is_repeat

    def _file_at(self, table: str, path: str) -> str:
        """The file's real path. If it is among the sources, its own answers count, wherever it was named."""
        if self._is_alone:
            return path
        real = self._real_path(table, path)
        if real in self._unread and real != self._find("", table):
            for saved in self._unread.pop(real)():
                own_path, place = _split(saved.origin)
                if self._find("", own_path) == real:
                    self._has_unnamed |= not saved.run.model
                    self._seen.add(_key(real, place, saved.scenario_id, saved.text) + _model(saved.run.model))
        return real

    def _real_path(self, table: str, path: str) -> str:
        return self._find(table, path) or self._by_name.get(os.path.basename(path), path)

    def _attempt_at(self, table: str, folder: str) -> str:
        """The attempt's id or, if the trial has moved, its folder's name, which has a random part."""
        if self._is_alone:
            return folder
        if self._lineage is None:
            trials = list(map(Trial, self._trials))
            self._lineage = Lineage(trials)
            for trial in trials:
                self._seen.add(self._lineage.attempt(trial))
                self._seen.add(os.path.basename(trial.folder))
                if trial.source and trial.source.path:
                    self._seen.add(os.path.basename(trial.source.path))
        job, name = os.path.split(folder)
        real = self._find(table, job)
        if real and os.path.isdir(f"{real}/{name}"):
            return self._lineage.attempt(Trial(f"{real}/{name}"))
        return name

    def _find(self, table: str, path: str) -> str | None:
        """An origin is relative to where its command ran: most likely at or above its table, or else here."""
        if (table, path) not in self._found:
            here = Path.cwd()
            above = Path(os.path.abspath(table)).parents
            bases = [*(folder for folder in above if not here.is_relative_to(folder)), here]
            existing = (base / path for base in bases if os.path.exists(base / path))
            self._found[table, path] = next(map(os.path.realpath, existing), None)
        return self._found[table, path]


def _split(origin: str) -> tuple[str, str]:
    """A file, and the place in it: `:12`, `[Sheet]:12` or `#12`. A trial or a lone record has no place."""
    path = origin.rstrip("0123456789")
    if path == origin or not path.endswith((":", "#")):
        return origin, ""
    path = _WORKSHEET.sub("", path[:-1]) if path.endswith("]:") else path[:-1]
    return path, origin[len(path) :]


def _is_of_a_file(path: str, place: str) -> bool:
    return bool(place) or path.lower().endswith(".json")


def _key(path: str, place: str, scenario_id: object, answer: object) -> str:
    """A spreadsheet may have trimmed the answer, or changed its line ends."""
    text = str(answer or "").strip().replace("\r", "")
    return f"{path}{place}\0{scenario_id}\0{text}\0"


def _model(label: object) -> str:
    """A label, less what told its run from others."""
    return str(label).partition(" (")[0].partition(" [")[0]
