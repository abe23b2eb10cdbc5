"""Look for many texts in a file at once, however they are spaced, cased, quoted, escaped or encoded."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from os import PathLike
from unicodedata import normalize

CHUNK = 1 << 20
_ESCAPE = re.compile(r"\\(?:u([0-9a-f]{4})|[nrt])", re.IGNORECASE)
_LONGEST_ESCAPE = len(r"\u0000")
_IGNORED_ASCII = bytes(range(0x21)) + b"\"'`\\"
# Other spaces and quotes; bytes that did not decode; and emoji, which JSON escapes in halves.
_IGNORED = re.compile(
    "[\x85\xad\u200b-\u200f\u2018-\u201f\u2028\u2029\ufeff\ufffd\ud800-\udfff\U00010000-\U0010ffff]"
)
_BLOCK = 8
# With fewer texts than this, it is quicker to look for each in turn.
_MANY = 32


def squeeze(text: str) -> bytes:
    """What is left of a text without its escapes, case, spaces and quotes."""
    if "\\" in text:
        text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else "", text)
    if not text.isascii():
        text = normalize("NFKD", _IGNORED.sub("", text)).casefold()
    return text.encode().lower().translate(None, _IGNORED_ASCII)


def search_file(path: str | PathLike[str], needles: Iterable[bytes]) -> set[bytes]:
    """Those of the squeezed texts that a file holds. It is read once, a chunk at a time."""
    wanted = set(needles)
    overlap = max(map(len, wanted))
    index = None
    found: set[bytes] = set()
    window = b""
    for chunk in _squeezed_chunks(path):
        window = window[-overlap:] + chunk
        if len(wanted) >= _MANY and len(window) >= CHUNK // 8:
            index = index or _BlockIndex(wanted)
        candidates = index.candidates(window) if index else wanted
        found.update([needle for needle in candidates - found if needle in window])
    return found


def _squeezed_chunks(path: str | PathLike[str]) -> Iterator[bytes]:
    with open(path, "rb", buffering=0) as file:
        data = file.read(CHUNK)
        decoder = codecs.getincrementaldecoder(json.detect_encoding(data))("replace")
        held = ""
        while data:
            text, held = held + decoder.decode(data), ""
            data = file.read(CHUNK)
            if data and (cut := text.rfind("\\", 1 - _LONGEST_ESCAPE)) >= 0:
                text, held = text[:cut], text[cut:]
            yield squeeze(text)


class _BlockIndex:
    """Narrows down many needles in one pass over a window, which it reads as 8-byte numbers.

    Wherever a needle lies, one of its eight ways of being cut into blocks lines up with the window's.
    """

    def __init__(self, needles: set[bytes]) -> None:
        self.short = {needle for needle in needles if len(needle) < 2 * _BLOCK}
        self.cuts: dict[int, list[tuple[bytes, memoryview]]] = {}
        self.blocks: set[int] = set()
        for needle in needles - self.short:
            for offset in range(_BLOCK):
                blocks = _blocks(needle[offset : offset + 32 * _BLOCK])
                self.cuts.setdefault(blocks[0], []).append((needle, blocks))
                self.blocks.update(blocks)

    def candidates(self, window: bytes) -> set[bytes]:
        present = self.blocks.intersection(_blocks(window))
        return self.short | {
            needle
            for first in present
            for needle, blocks in self.cuts.get(first, ())
            if present.issuperset(blocks)
        }


def _blocks(data: bytes) -> memoryview:
    return memoryview(data)[: len(data) - len(data) % _BLOCK].cast("Q")
