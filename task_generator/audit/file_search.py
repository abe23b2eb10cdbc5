"""Look for many texts in a file at once, however they are spaced, cased, escaped, encoded or packed."""

import codecs
import html
import json
import re
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import IO, NamedTuple
from unicodedata import normalize

from ahocorasick_rs import BytesAhoCorasick, Implementation

from task_generator.audit.archive_kinds import HEAD_SIZE, archive_kind

CHUNK = 1 << 20
_ESCAPE = re.compile(r"\\(?:(x[0-9a-f]{2}|(?-i:U)000[0-9a-f]{5}|u[0-9a-f]{4})|[nrt])", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")
_MARKUP = re.compile(r"\s*<[?!a-zA-Z]")
_TAG = re.compile(r"<[^<>]*>")
# What the end of a chunk may cut in two: an escape, an entity, a tag, or a comma and its bracket.
_UNFINISHED = re.compile(r"(?:\\\w{0,8}|&#?\w{0,8}|<[^<>]*|,\s*)\Z")
_LONGEST_UNFINISHED = 500
# Spaces, quotes, and the marks of Markdown and of comments.
_IGNORED_ASCII = bytes(range(0x21)) + b"\"'`\\*#>"
# Other spaces and quotes; bytes that did not decode; and emoji, which JSON escapes in halves.
_IGNORED = re.compile(
    "[\x85\xad\u200b-\u200f\u2018-\u201f\u2028\u2029\ufeff\ufffd\ud800-\udfff\U00010000-\U0010ffff]"
)
_DASH = re.compile("[\u2010-\u2015\u2212]")
_OFFICE_PART = re.compile(r"(.*?)(?:^|/)(?:xl|docProps)/(.*\.xml)", re.DOTALL)
# A cell of type `s` holds only the number of a shared string.
_STRING_NUMBER = re.compile(r'<c [^<>]*t="s"[^<>]*>\s*<v>\d+')


class Searched(NamedTuple):
    """One file. `member` is its path inside an archive, or empty. `text` is all of it, if it is short."""

    member: str
    needles: set[bytes]
    text: str | None


def folded(text: str) -> str:
    """A text without its case or the escapes of JSON, YAML, Python and XML. Accents and dashes read alike."""
    if "\\" in text:
        text = _ESCAPE.sub(lambda escape: chr(int(escape[1][1:], 16)) if escape[1] else " ", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if text.isascii():
        return text.lower()
    return _DASH.sub("-", normalize("NFKD", _IGNORED.sub("", text))).casefold()


def squeeze(text: str) -> bytes:
    """What is left of a text without its escapes, case, spaces, quotes and trailing commas."""
    return folded(text).encode().translate(None, _IGNORED_ASCII).replace(b",]", b"]").replace(b",}", b"}")


def search_file(path: str | PathLike[str], needles: Iterable[bytes]) -> Iterator[Searched]:
    """Search a file for squeezed texts, or each file in it if it is an archive. Memory does not grow with it.

    Raises:
        ArchiveError: An archive is damaged, locked or past a limit.
    """
    search = _Search(needles)
    with open(path, "rb") as file:
        if kind := archive_kind(file.peek(HEAD_SIZE)):
            from task_generator.audit.archives import unpacked

            yield from _with_whole_workbooks(search.run(*member) for member in unpacked(file, kind))
        else:
            yield _without_tags(search.run("", file))


def _with_whole_workbooks(members: Iterable[Searched]) -> Iterator[Searched]:
    """A workbook spreads its cells over several files, so its text is that of them all."""
    workbooks: dict[str, str | None] = {}
    for searched in members:
        part = _OFFICE_PART.fullmatch(searched.member)
        if part and part[2].startswith(("sharedStrings", "worksheets/")):
            cells = workbooks.get(part[1], "")
            if cells is None or searched.text is None or len(cells) > CHUNK:
                workbooks[part[1]] = None
            else:
                workbooks[part[1]] = cells + _TAG.sub(" ", _STRING_NUMBER.sub("", searched.text))
        yield searched._replace(text=None) if part else _without_tags(searched)
    yield from (Searched(member, set(), text) for member, text in workbooks.items())


def _without_tags(searched: Searched) -> Searched:
    is_markup = searched.text and _MARKUP.match(searched.text)
    return searched._replace(text=_TAG.sub(" ", searched.text or "")) if is_markup else searched


class _Search:
    def __init__(self, needles: Iterable[bytes]) -> None:
        self._needles = list(set(needles))
        self._overlap = max(map(len, self._needles), default=0)
        self._automaton = BytesAhoCorasick(self._needles, implementation=Implementation.ContiguousNFA)

    def run(self, member: str, file: IO[bytes]) -> Searched:
        data = file.read(CHUNK)
        encoding = json.detect_encoding(data)
        start = data.decode(encoding, "ignore")
        text = start if len(data) < CHUNK else None
        readings = [_Reading(encoding)]
        if not encoding.startswith("utf-8"):  # Binary data can open as UTF-16 does.
            readings.append(_Reading("utf-8"))
        if _MARKUP.match(start):
            readings.append(_Reading(encoding, drops_tags=True))
        found: set[int] = set()
        while data and self._needles:
            following = file.read(CHUNK)
            for reading in readings:
                window = reading.advance(data, self._overlap, is_last=not following)
                matches = self._automaton.find_matches_as_indexes(window, overlapping=True)
                found.update(index for index, _, _ in matches)
            data = following
        return Searched(member, {self._needles[index] for index in found}, text)


class _Reading:
    """One way to read a stream of bytes as squeezed text."""

    def __init__(self, encoding: str, drops_tags: bool = False) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
        self._drops_tags = drops_tags
        self._held = ""
        self._window = b""

    def advance(self, data: bytes, overlap: int, is_last: bool) -> bytes:
        """The next chunk, after the last `overlap` bytes of those before."""
        text, self._held = self._held + self._decoder.decode(data), ""
        if not is_last and (cut := _UNFINISHED.search(text, max(len(text) - _LONGEST_UNFINISHED, 0))):
            text, self._held = text[: cut.start()], cut[0]
        self._window = self._window[-overlap:] + squeeze(_TAG.sub("", text) if self._drops_tags else text)
        return self._window
